"""Intervals for a fixed test set and for windows in time."""

import json

import numpy as np
import pytest
from coverage_by_split import rates
from scipy import stats

from missmark import InputError
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.comparison import compare_entries
from missmark.leaderboard.fixed_test import moves_of


@pytest.mark.parametrize("case", ["the same, in 20 groups", "windows of 400 rows"])
def test_intervals_cover_the_truth_and_find_a_worse_entry(case):
    (coverage, _), (power, _) = rates(case, 160)
    assert coverage >= stats.binom.ppf(0.01, 160, 0.95) / 160
    assert power >= 0.2


@pytest.mark.parametrize("repeats", [1, 2, 3, 5, 10])
def test_the_moves_of_a_mean_are_its_blocks_own_deviations(repeats):
    blocks = np.random.default_rng(0).normal(size=10)
    moves = moves_of((blocks.sum() - blocks)[None] / 9, repeats)
    assert moves.sum() == pytest.approx(0, abs=1e-12)
    if 10 % repeats == 0:
        np.testing.assert_allclose(
            moves, blocks.reshape(-1, repeats).mean(axis=0) - blocks.mean(), atol=1e-12
        )


def test_the_windows_of_a_period_are_one_repeat(make_results):
    results = make_results(("a", "b"), splits=10, step=0.01)
    cells = prepare(results, [{"datasets": [{"name": "wine", "repeats": 5}]}])
    periods = results.groupby(["strategy", results["split"] % 5])["rmse"].mean()
    expected = stats.ttest_rel(periods["a"], periods["b"]).pvalue
    assert compare_entries(cells, "a", "b").on_these_tables.p == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("text", ["{", "[]", json.dumps({"rmse": ["x"]})])
def test_a_damaged_jackknife_is_refused(make_results, text):
    with pytest.raises(InputError, match="jackknife"):
        prepare(make_results().assign(jackknife=text), [])
