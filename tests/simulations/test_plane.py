import numpy as np
import pytest
from scipy.special import i0e
from scipy.stats import ks_2samp, norm
from sklearn.datasets import make_circles, make_moons

from missmark.data.masks.mcar import NoHoles

# Accuracy and log p(y | x) of the Bayes rule: with x2 missing, and on complete rows.
BEST_SCORES = {
    "half-moons": [(0.785, -0.374), (0.999, -0.002)],
    "circles": [(0.772, -0.463), (0.994, -0.018)],
    "burger": [(0.667, -0.637), (0.970, -0.081)],
    "pinwheel": [(0.769, -0.488), (0.999, -0.003)],
}


@pytest.mark.parametrize("kind", BEST_SCORES)
def test_bayes_scores(kind, simulate, masked_test_rows):
    sample = simulate(kind, test_rows=24_000)[0].sample(0, 0)
    x, y, bayes = masked_test_rows(sample, mechanism="mcar", rate=0.5, columns="x2")
    shares, incomplete = bayes(x), np.isnan(x[:, 1])
    for rows, best in zip((incomplete, ~incomplete), BEST_SCORES[kind], strict=True):
        p = shares[rows]
        realised = (p.argmax(axis=1) == y[rows]).mean(), np.log(p[range(len(p)), y[rows]]).mean()
        expected = p.max(axis=1).mean(), (p * np.log(p + 1e-300)).sum(axis=1).mean()
        assert realised == pytest.approx(best, abs=0.015)
        assert expected == pytest.approx(best, abs=0.008)


@pytest.mark.parametrize("kind", BEST_SCORES)
@pytest.mark.parametrize("name", ["mcar", "self-mask-gaussian"])
def test_probabilities_are_calibrated_on_every_pattern(kind, name, simulate, masked_test_rows):
    sample = simulate(kind, test_rows=6000)[0].sample(0, 0)
    x, y, bayes = masked_test_rows(sample, mechanism=name, rate=0.5)
    shares, patterns = bayes(x), np.isnan(x) @ [1, 2]
    assert shares.sum(axis=1) == pytest.approx(1)
    for pattern in range(4):
        p, hit = shares[patterns == pattern, 0], y[patterns == pattern] == 0
        for rows in (p < 0.5, p >= 0.5):
            assert abs((hit - p)[rows].sum()) < 1 + 4 * np.sqrt((p * (1 - p))[rows].sum())


def test_circles_and_burger_match_their_closed_forms(simulate):
    x = np.column_stack([np.linspace(-0.7, 0.7, 50), np.linspace(0.3, 1.1, 50)])
    radius = np.hypot(*x.T)
    outer, inner = (norm.pdf(radius, r, 0.1) * i0e(radius * r / 0.01) for r in (1, 0.5))
    circles = simulate("circles")[0].sample(0, 0).bayes(NoHoles())
    assert circles(x)[:, 1] == pytest.approx(inner / (inner + outer), abs=1e-9)

    burger = simulate("burger")[0].sample(0, 0).bayes(NoHoles())
    low, middle, high = (norm.pdf(x[:, 1], centre, 0.5) for centre in (-2, 0, 2))
    assert burger(x)[:, 0] == pytest.approx(middle / (low + middle + high))
    assert burger(np.array([[1.5, np.nan]]))[0] == pytest.approx([1 / 3, 2 / 3])


def published_pinwheel(n, rng):
    labels = np.arange(n) % 4
    r, g = 1 + 0.3 * rng.standard_normal(n), 0.05 * rng.standard_normal(n)
    a = labels * np.pi / 2 + 0.25 * np.exp(r)
    return 10 * np.c_[r * np.cos(a) + g * np.sin(a), -r * np.sin(a) + g * np.cos(a)], labels


@pytest.mark.parametrize("kind", ["half-moons", "circles", "pinwheel"])
def test_rows_are_distributed_like_the_published_ones(kind, simulate):
    x, y = {
        "half-moons": make_moons(5000, noise=0.1, random_state=0),
        "circles": make_circles(5000, noise=0.1, factor=0.5, random_state=0),
        "pinwheel": published_pinwheel(5000, np.random.default_rng(0)),
    }[kind]
    sample = simulate(kind)[0].sample(0, 0)
    assert [column.name for column in sample.columns] == ["x1", "x2"]
    assert [len(sample.train), len(sample.validation), len(sample.test)] == [3000, 1000, 1000]
    for label in np.unique(y):
        for direction in ([1, 0], [0, 1], [1, 1]):
            ours, theirs = sample.x[sample.y == label] @ direction, x[y == label] @ direction
            assert ks_2samp(ours, theirs, method="asymp").pvalue > 0.001
