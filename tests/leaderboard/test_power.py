"""The true best stays in the set, worse entries leave it, and intervals cover the truth."""

import numpy as np
import pytest
from power import CASES, Case, rates, simulated_errors
from scipy import stats

from missmark.leaderboard.stats import elo, scores
from missmark.leaderboard.stats.blocks import LEVEL, Design
from missmark.leaderboard.stats.gaps import gaps

EXPERIMENTS = 300
QUICK_CASES = [case for case in CASES if case.tables * case.splits <= 40]
MOST_BY_CHANCE = stats.binom.ppf(0.99, EXPERIMENTS, LEVEL) / EXPERIMENTS


@pytest.mark.parametrize("entries", [2, 11])
@pytest.mark.parametrize("case", QUICK_CASES, ids=lambda case: case.name)
def test_the_best_is_kept_and_worse_entries_are_dropped(case, entries):
    best_dropped, _, worse_dropped = rates(case, entries, EXPERIMENTS)
    assert best_dropped <= MOST_BY_CHANCE
    if case.tables * case.splits > 4:
        assert worse_dropped >= (0.65 if entries == 2 else 0.3 if case.overlap else 0.45)


def layout(case):
    sources, splits = np.divmod(np.arange(case.tables * case.splits), case.splits)
    return Design(sources, splits, np.full(len(sources), case.overlap))


@pytest.mark.parametrize(
    "case",
    [
        Case("one table", 1, 10, 20, "erratic"),
        Case("three tables", 3, 3, 20),
        Case("real folds", 1, 10, 0.3, "folds"),
        Case("new tables", 8, 3, 20, taste=5),
    ],
    ids=lambda case: case.name,
)
def test_the_interval_covers_the_true_gap(case):
    rng, design = np.random.default_rng(0), layout(case)
    draws = [simulated_errors(rng, case, np.array([0, case.step])) for _ in range(2000)]
    best, worse = np.log(design.by_dataset(np.mean(draws, axis=0))).mean(axis=0)
    covered = []
    for errors in draws[:EXPERIMENTS]:
        found = gaps(errors, errors, np.full(len(errors), 2.0), design)[bool(case.taste)]
        covered.append(found.low[1, 0] <= np.expm1(worse - best) <= found.high[1, 0])
    assert np.mean(covered) >= 1 - MOST_BY_CHANCE


@pytest.mark.parametrize(
    "case", [Case("", 1, 10, 0), Case("", 1, 3, 0), Case("", 8, 3, 0, taste=2)]
)
def test_the_interval_covers_the_true_rating(case):
    rng, design = np.random.default_rng(0), layout(case)
    covered = []
    for _ in range(EXPERIMENTS):
        errors = simulated_errors(rng, case, np.zeros(5))
        wins = scores.wins(errors, errors)
        margins = elo.margins(wins, design)[bool(case.taste)]
        covered.append(abs(elo.fit(wins.mean(axis=0), len(wins))) <= margins)
    assert np.mean(covered) >= 0.94
