"""The rule that stops an entry: its variances, its false stops and its power."""

from dataclasses import replace

import numpy as np
import pytest
from races import CLOSE, SPREAD, Case, rates
from scipy import stats

from missmark.api.evidence import BLOCKS, disagreement, jackknife, residual_products, row_blocks
from missmark.api.schedule import schedule
from missmark.data.table import Column, Table
from missmark.leaderboard.stats.stopping import Evidence, gaps_at_a_look


def table(rows, **keys):
    return replace(Table("t", np.zeros((rows, 1)), np.arange(rows) / 1, (Column("x"),)), **keys)


def looks(table, splits=10):
    return schedule(table, 0, splits, stops=True, budgeted=False).looks


def one_split(y, predicted, weights, blocks):
    errors = jackknife("mae", y, predicted, weights, blocks)[None]
    evidence = Evidence(errors[:, 0], errors[:, 1:], np.zeros((2, 2)), baseline=1.0)
    gap, low, high = np.log1p(gaps_at_a_look(evidence, entries=2, looks=1))[:, 0, 1]
    return gap, (high - low) / 2


@pytest.mark.parametrize(
    "case", [Case(2_500, CLOSE, heavy_tails=True), Case(5_000, CLOSE, fixed_test=True)]
)
def test_the_best_is_seldom_stopped(case):
    found = rates(case, 150)
    assert found["best stopped"] <= 0.05
    assert found["choice beyond the margin"] <= found["the same with every cell"] + 0.02


def test_clear_losers_are_stopped():
    found = rates(Case(5_000, SPREAD), 50)
    assert found["cells run"] < 0.55
    assert found["best called worse"] == 0


def test_with_a_row_in_each_block_the_interval_is_the_paired_t_interval():
    rng = np.random.default_rng(0)
    first = 100 + rng.normal(size=BLOCKS)
    second = first + np.resize([-1.0, 1.0], BLOCKS)
    _, reach = one_split(0 * first, np.stack([first, second]), 1 + 0 * first, np.arange(BLOCKS))
    low, high = stats.ttest_rel(first, second).confidence_interval()
    assert reach == pytest.approx((high - low) / 2 / first.mean(), rel=1e-6)


def test_copies_in_a_group_are_no_more_evidence_and_count_as_a_weight_does():
    rng = np.random.default_rng(0)
    predicted, copies = rng.normal(size=(2, 500)), rng.integers(1, 9, 500)
    weighed = one_split(np.zeros(500), predicted, copies, row_blocks(table(500)))
    groups = np.repeat(np.arange(500), copies)
    blocks = row_blocks(table(len(groups), groups=groups))
    assert one_split(0 * groups, predicted[:, groups], 1 + 0 * groups, blocks) == pytest.approx(
        weighed
    )


@pytest.mark.parametrize("classes", [0, 3])
def test_disagreement_is_the_distance_of_the_predictions_over_their_errors(classes):
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=50)
    predicted = rng.random((2, 50, 3) if classes else (2, 50))
    errors = np.square(predicted - (np.eye(3)[y] if classes else y)).sum()
    apart = np.square(predicted[0] - predicted[1]).sum() / errors
    found = disagreement(residual_products(y, predicted, np.ones(50)))
    np.testing.assert_allclose(found, [[0, apart], [apart, 0]], atol=1e-12)


def test_a_look_waits_for_enough_evidence():
    rows = np.arange(5_000)
    assert looks(table(5_000)) == [1, 2, 4, 7]
    assert looks(table(5_000), splits=4) == [1, 2]
    assert looks(table(2_500)) == [2, 4, 7]
    assert looks(table(300), splits=100) == []
    assert looks(table(5_000, groups=rows // 50)) == [4, 7]
    assert looks(table(5_000, y=(rows < 70).astype(int), classes=("no", "yes"))) == [7]
    assert looks(table(5_000, weights=np.where(rows % 100, 1.0, 1e6))) == []
    assert looks(table(5_000, test_rows=300)) == []
    assert looks(table(5_000, times=rows / 1)) == [5]
