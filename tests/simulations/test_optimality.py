"""A Bayes predictor is offered only where nothing can beat it."""

import numpy as np
import pytest

from missmark.core.errors import Unsupported
from missmark.data.masks.mcar import MCAR


def worst_bias(x, y, predictions):
    """Residuals of a conditional mean are orthogonal to any function of the row: the worst t."""
    patterns = np.isnan(x) @ 2 ** np.arange(x.shape[1])
    worst = 0
    for pattern in np.flatnonzero(np.bincount(patterns) > 300):
        rows = patterns == pattern
        probes = np.c_[np.ones(rows.sum()), np.nan_to_num(x[rows]), predictions[rows]]
        terms = (y - predictions)[rows, None] * probes
        worst = max(worst, *np.abs(terms.sum(axis=0)) / np.sqrt((terms**2).sum(axis=0) + 1e-9))
    return worst


@pytest.mark.parametrize("kind", ["gaussian-linear", "bowl", "wave", "step"])
@pytest.mark.parametrize(
    "entry",
    [
        {"mechanism": "mcar", "keep_one": True},
        {"mechanism": "blocks", "size": 2},
        {"mechanism": "mar-logistic"},
        {"mechanism": "self-mask-gaussian"},
        {"mechanism": "self-mask-gaussian", "keep_one": True, "rate": 0.8},
        {"mechanism": "self-mask-gaussian", "columns": ["x1", "x3"], "centre": -1},
        {"mechanism": "censor", "test": "self-mask-gaussian"},
    ],
)
def test_bayes_leaves_nothing_to_learn(kind, entry, simulate, masked_test_rows):
    (data,) = simulate(kind, features=3, rank=0.7, rows=500, test_rows=20_000)
    sample = data.sample(0, 0)
    x, y, bayes = masked_test_rows(sample, **{"rate": 0.5} | entry)
    assert worst_bias(x, y, bayes(x)) < 4
    if kind == "gaussian-linear" and "self-mask-gaussian" in entry.values():
        assert worst_bias(x, y, sample.bayes(MCAR())(x)) > 6


@pytest.mark.parametrize("kind", ["gaussian-linear", "burger", "pattern-mixture"])
@pytest.mark.parametrize("name", ["mnar-logistic", "censor", "self-mask-probit", "outcome"])
def test_no_predictor_is_offered_without_a_closed_form(kind, name, simulate, masked_test_rows):
    sample = simulate(kind, rows=50, validation_rows=10, test_rows=10)[0].sample(0, 0)
    with pytest.raises(Unsupported, match="no closed form"):
        masked_test_rows(sample, mechanism=name, rate=0.3)


def test_a_plugin_is_not_trusted_to_be_like_its_parent(simulate):
    with pytest.raises(Unsupported, match="plugin"):
        simulate("burger")[0].sample(0, 0).bayes(type("Mine", (MCAR,), {})())


@pytest.mark.parametrize(
    ("components", "entry"),
    [(3, {"mechanism": "none"}), (1, {"mechanism": "mar-logistic", "rate": 0.3})],
)
def test_mixture_bayes_leaves_nothing_to_learn(components, entry, simulate, masked_test_rows):
    (data,) = simulate("pattern-mixture", features=4, components=components, test_rows=30_000)
    sample = data.sample(0, 0)
    assert (sample.x == sample.complete)[~np.isnan(sample.x)].all()
    assert np.allclose(sample.y, 1 + sample.complete.sum(axis=1))
    x, y, bayes = masked_test_rows(sample, **entry)
    assert worst_bias(x, y, bayes(x)) < 4


@pytest.mark.parametrize(("components", "name"), [(3, "mcar"), (1, "self-mask-gaussian")])
def test_added_holes_leave_the_mixture_without_bayes(components, name, simulate, masked_test_rows):
    sample = simulate("pattern-mixture", rows=100, components=components)[0].sample(0, 0)
    with pytest.raises(Unsupported, match="own holes only"):
        masked_test_rows(sample, mechanism=name, rate=0.3)
