import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from missmark.core import gaussian
from missmark.core.gaussian import IncompleteRows, Readings, condition


def problem(seed, d, n=120):
    rng = np.random.default_rng(seed)
    factors = rng.standard_normal((d, max(d // 2, 1)))
    mean, covariance = rng.standard_normal(d), factors @ factors.T + 0.05 * np.eye(d)
    x = rng.multivariate_normal(mean, covariance, n)
    x[rng.random(x.shape) < np.linspace(0, 1, n)[:, None]] = np.nan  # from full rows to empty ones
    return x, mean, covariance


def textbook(row, mean, covariance):
    m, o = np.isnan(row), ~np.isnan(row)
    seen = covariance[np.ix_(o, o)]
    gain = np.linalg.solve(seen, covariance[np.ix_(o, m)]).T
    completed, spread = row.copy(), np.zeros_like(covariance)
    completed[m] = mean[m] + gain @ (row[o] - mean[o])
    spread[np.ix_(m, m)] = covariance[np.ix_(m, m)] - gain @ covariance[np.ix_(o, m)]
    return completed, spread, multivariate_normal(mean[o], seen).logpdf(row[o]) if o.any() else 0


@pytest.mark.parametrize("d", [1, 3, 10, 70])
@pytest.mark.parametrize("cells", [40, 2**18])
def test_agrees_with_the_formula_row_by_row(d, cells, monkeypatch):
    monkeypatch.setattr(gaussian, "CELLS_AT_ONCE", cells)
    x, mean, covariance = problem(d, d)
    direction = np.linspace(-1, 2, d)
    found = IncompleteRows(x).condition(mean, covariance, direction)
    completed, spreads, densities = zip(*(textbook(r, mean, covariance) for r in x), strict=True)
    assert_allclose(found.completed, completed, atol=1e-8)
    assert_allclose(found.covariance_sum, sum(spreads), atol=1e-7)
    assert_allclose(found.log_likelihoods, densities, atol=1e-8)
    assert_allclose(found.log_likelihood, sum(densities))
    assert_allclose(found.variances, [direction @ s @ direction for s in spreads], atol=1e-8)
    assert (found.completed == x)[~np.isnan(x)].all()


def test_a_reading_is_a_noisy_copy_of_its_column():
    x, mean, covariance = problem(0, 4)
    values, noise = np.array([1.0, -2, 0.5, 9]), np.array([0.5, 2, 7])
    readings = Readings(values, np.r_[1 / noise, 0])
    found = IncompleteRows(x).condition(mean, covariance, readings=readings)

    copies = [0, 1, 2, 3, 0, 1, 2]
    wide = np.hstack([x, np.where(np.isnan(x), values, np.nan)[:, :3]])
    joint = covariance[np.ix_(copies, copies)] + np.diag(np.r_[np.zeros(4), noise])
    expected = condition(wide, mean[copies], joint)
    assert_allclose(found.completed, expected.completed[:, :4], atol=1e-9)
    assert_allclose(found.covariance_sum, expected.covariance_sum[:4, :4], atol=1e-8)
    assert_allclose(found.log_likelihoods, expected.log_likelihoods, atol=1e-9)


def test_em_never_lowers_the_likelihood_and_finds_the_parameters():
    x, true_mean, true_covariance = problem(1, 4, n=8000)
    rows, mean, covariance, path = IncompleteRows(x), np.zeros(4), np.eye(4), []
    for _ in range(40):
        step = rows.condition(mean, covariance)
        path.append(step.log_likelihood)
        mean = step.completed.mean(axis=0)
        covariance = np.cov(step.completed.T, bias=True) + step.covariance_sum / len(x)
    assert (np.diff(path) > -1e-7).all()
    assert_allclose(mean, true_mean, atol=0.06)
    assert_allclose(covariance, true_covariance, atol=0.12)


def test_units_do_not_matter():
    x, mean, covariance = problem(2, 5)
    units = 10.0 ** np.array([-9, -3, 0, 4, 12])
    scaled = condition(x * units, mean * units, covariance * np.outer(units, units))
    assert_allclose(scaled.completed / units, condition(x, mean, covariance).completed, atol=1e-9)


def test_copied_and_constant_columns_are_filled_exactly():
    covariance = np.array([[4.0, 4, 0], [4, 4, 0], [0, 0, 0]])
    x = np.array([[3, np.nan, np.nan], [np.nan, np.nan, 7]])
    found = condition(x, np.array([1.0, 1, 7]), covariance)
    assert_allclose(found.completed, [[3, 3, 7], [1, 1, 7]], atol=1e-6)
    assert_allclose(found.covariance_sum, covariance, atol=1e-5)


def test_no_rows():
    found = condition(np.empty((0, 2)), np.zeros(2), np.eye(2))
    assert found.completed.shape == (0, 2)
    assert found.log_likelihood == 0
