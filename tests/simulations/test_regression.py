from itertools import product

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import norm
from sklearn.metrics import r2_score

from missmark.core.gaussian import Readings
from missmark.data.simulations import links
from missmark.data.simulations.factor_gaussian import FactorGaussian
from missmark.data.simulations.regression import Bowl, GaussianLinear

TARGETS = {
    "bowl": lambda t: (t - 1) ** 2,
    "step": lambda t: t + 3 * (t > 1),
    "wave": lambda t: (
        t - 1 + norm.cdf(20 * np.sqrt(np.pi / 8) * (t - np.array([0.8, 1, 1.2]))) @ [2, -4, 2]
    ),
}


def test_the_worked_example():
    covariance = np.array([[1, 0.5, 0.3], [0.5, 2, -0.4], [0.3, -0.4, 1.5]])
    mean, x = np.array([1, -1, 0.5]), np.array([[2, np.nan, np.nan]])
    gaussian = FactorGaussian(np.linalg.cholesky(covariance), np.zeros(3), mean)
    assert np.ravel(gaussian.row_sums(x)) == pytest.approx([3.3 - 1, 2.06])
    variances = np.diag(covariance)
    readings = Readings(mean + 2 * np.sqrt(variances), 1 / (2.725335 * variances))
    assert np.ravel(gaussian.row_sums(x, readings)) == pytest.approx([4.093980 - 1, 1.694026])


def population_r2(split):
    population = GaussianLinear(paper_draws=True).population(None, split)
    patterns = np.array(list(product([0, np.nan], repeat=10)))
    risk = population.noise_variance + population.covariates.row_sums(patterns)[1].mean()
    return 1 - risk / (11 * population.noise_variance)


def test_the_papers_parameter_draws():
    first = GaussianLinear(paper_draws=True).population(None, 0)
    assert first.covariates.covariance.sum() == pytest.approx(53.0348, abs=1e-4)
    assert first.noise_variance == pytest.approx(5.30348, abs=1e-5)
    assert population_r2(0) == pytest.approx(0.82096, abs=1e-5)
    assert np.median([population_r2(split) for split in range(20)]) == pytest.approx(0.779, 0.01)


def test_bayes_attains_the_population_r2(simulate, masked_test_rows):
    sample = simulate("gaussian-linear", paper_draws=True, test_rows=40_000)[0].sample(0, 0)
    x, y, bayes = masked_test_rows(sample, mechanism="mcar", rate=0.5)
    assert r2_score(y, bayes(x)) == pytest.approx(0.82096, abs=0.006)


@pytest.mark.parametrize("kind", TARGETS)
def test_links_are_gaussian_means_of_their_targets(kind):
    link, f = getattr(links, kind), TARGETS[kind]
    for t, sd in [(0.9, 0.1), (1.0, 0.7), (-0.5, 2)]:
        mean = quad(
            lambda s, t, sd: f(s) * norm.pdf(s, t, sd), t - 8 * sd, t + 8 * sd, (t, sd), points=[1]
        )
        assert link(np.array(t), sd**2) == pytest.approx(mean[0], abs=1e-6)
        assert link(np.array(t), 0.0) == pytest.approx(f(t))


def test_curved_targets_have_a_unit_variance_index():
    population = Bowl().population(np.random.default_rng(0), 0)
    assert population.covariates.loadings.shape == (50, 15)
    assert population.beta**2 * population.covariates.covariance.sum() == pytest.approx(1)


@pytest.mark.parametrize("kind", ["gaussian-linear", *TARGETS])
def test_signal_to_noise(kind, simulate, masked_test_rows):
    sample = simulate(kind, features=4, rows=10, test_rows=40_000)[0].sample(0, 0)
    x, y, bayes = masked_test_rows(sample, mechanism="none")
    assert bayes(x).var() / (y - bayes(x)).var() == pytest.approx(10, rel=0.06)
    quiet = simulate(kind, features=4, rows=10, snr=None)[0].sample(0, 0)
    x, y, bayes = masked_test_rows(quiet, mechanism="none")
    assert np.allclose(bayes(x), y)


def test_the_mixture_has_the_published_components(simulate):
    (data,) = simulate("pattern-mixture", features=4)
    mixture = data.simulation.population(np.random.default_rng(0), 0)
    gap = 2 * np.mean([np.trace(one.covariance) / 4 for one in mixture.components])
    assert np.allclose([one.mean for one in mixture.components], gap * np.eye(3, 4, k=-1))
    assert sorted(np.bincount(mixture.owners)) == [5, 5, 6]
    drawn = mixture.draw(30_000, np.random.default_rng(1))
    owners = mixture.owners[drawn.missing @ [1, 2, 4, 8]]
    assert np.bincount(owners) == pytest.approx(10_000, rel=0.03)
    for number, one in enumerate(mixture.components):
        assert np.cov(drawn.complete[owners == number].T) == pytest.approx(one.covariance, abs=0.3)
