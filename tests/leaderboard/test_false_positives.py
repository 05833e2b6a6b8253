"""Equal strategies must be declared different in at most 5% of experiments.

Run this file with `pytest -s` to print the rates.
"""

import numpy as np
import pytest
from scipy import stats

from missmark.leaderboard.stats import elo, scores, ties
from missmark.leaderboard.stats.blocks import LEVEL, design_of

EXPERIMENTS = 1000
MOST_BY_CHANCE = stats.binom.ppf(0.99, EXPERIMENTS, LEVEL) / EXPERIMENTS


def layout(datasets, splits, overlap):
    sources = np.repeat(np.arange(datasets), splits)
    return design_of(sources, np.tile(np.arange(splits), datasets), np.full(len(sources), overlap))


def any_difference(errors, design):
    ranks = -scores.wins(errors, errors).sum(axis=2)
    _, p = ties.paired_tests(ranks, scores.gaps(errors, errors.min(axis=1)), design)
    return (ties.holm(p) < LEVEL).any()


def equal_strategies(rng, datasets, splits, entries, taste):
    """Data sets differ in their noise, and each has its own `taste` in strategies."""
    noise = rng.normal(size=(datasets, splits, entries))
    noise += taste * rng.normal(size=(datasets, 1, entries))
    scale = 0.05 / (1 + np.arange(datasets)[:, None, None] % 3) ** 2
    return np.exp(scale * noise).reshape(-1, entries)


@pytest.mark.parametrize("entries", [2, 3, 11])
@pytest.mark.parametrize(
    ("datasets", "splits", "taste"), [(1, 10, 0), (3, 3, 0), (8, 3, 5), (20, 2, 1)]
)
def test_equal_strategies_are_rarely_told_apart(datasets, splits, entries, taste):
    rng, design = np.random.default_rng(0), layout(datasets, splits, 0)
    errors = (equal_strategies(rng, datasets, splits, entries, taste) for _ in range(EXPERIMENTS))
    rate = np.mean([any_difference(each, design) for each in errors])
    print(f"\n{datasets} data sets, {splits} splits, {entries} entries: {rate:.1%}")
    assert rate <= MOST_BY_CHANCE


def cross_validated(rng, entries=3, rows=100):
    """Least squares on equally useful blocks of columns, over the ten folds of one table."""
    x = rng.normal(size=(entries, rows, 10))
    y = 0.3 * x.sum(axis=(0, 2)) + rng.normal(size=rows)
    errors = []
    for fold in range(10):
        test = np.arange(rows) % 10 == fold
        seen = x[:, ~test].transpose(0, 2, 1)
        weights = np.linalg.solve(seen @ x[:, ~test], (seen @ y[~test])[..., None])
        errors.append(np.sqrt((((x[:, test] @ weights)[..., 0] - y[test]) ** 2).mean(axis=1)))
    return np.array(errors)


def test_overlapping_folds_are_corrected_for():
    rng = np.random.default_rng(0)
    tables = [cross_validated(rng) for _ in range(EXPERIMENTS)]
    corrected, naive = (
        np.mean([any_difference(errors, design) for errors in tables])
        for design in (layout(1, 10, 1 / 9), layout(1, 10, 0))
    )
    print(f"\nfolds of one table: {corrected:.1%}, and {naive:.1%} without the correction")
    assert corrected < min(LEVEL, naive)


@pytest.mark.parametrize(("datasets", "splits", "taste"), [(1, 10, 0), (1, 3, 0), (8, 3, 2)])
def test_intervals_cover_the_true_rating(datasets, splits, taste):
    rng, design = np.random.default_rng(0), layout(datasets, splits, 0)
    covered = []
    for _ in range(300):
        errors = equal_strategies(rng, datasets, splits, 5, taste)
        wins = scores.wins(errors, errors)
        covered.append(abs(elo.fit(wins.mean(axis=0), len(wins))) <= elo.margins(wins, design))
    print(f"\n{datasets} data sets, {splits} splits: {np.mean(covered):.1%} covered")
    assert np.mean(covered) >= 0.94
