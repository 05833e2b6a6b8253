"""The t-test of paired differences, on these data sets and on new ones."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from missmark.leaderboard.stats.blocks import LEVEL, NO_SPREAD, Design, Strata

OUTLIER = 3
"""A difference is an outlier beyond this many times the median size of the differences."""


@dataclass(frozen=True)
class Differences:
    """(entries, opponents) arrays. All but `mean` are NaN where there are too few repeats."""

    mean: np.ndarray  # positive where the entry is worse
    low: np.ndarray  # the 95% interval
    high: np.ndarray
    p_worse: np.ndarray  # one-sided and unadjusted


def paired(
    by_split: np.ndarray, design: Design, *, ranks: bool = False
) -> tuple[Differences, Differences]:
    """On these data sets, and on new ones, from (blocks, entries, opponents) differences."""
    by_dataset = design.datasets.means(by_split)
    mean = by_dataset.mean(axis=0)
    these = new = Differences(mean, *[np.full_like(mean, np.nan)] * 3)
    test = _test_ranks if ranks else _test_errors
    if design.over_datasets:
        # The spread between data sets includes that between splits, so it can stand in for it.
        these = new = test(by_dataset, design.over_datasets)
    if design.over_splits:
        these = test(by_split, design.over_splits)
    # No more can be known of new data sets than of these, even if these agree by chance.
    low, high = np.minimum(new.low, these.low), np.maximum(new.high, these.high)
    return these, Differences(mean, low, high, np.maximum(new.p_worse, these.p_worse))


def _test_ranks(repeats: np.ndarray, strata: Strata) -> Differences:
    # Ranks are whole numbers, so a few repeats can agree exactly by chance.
    least_spread = np.minimum(np.abs(strata.groups.means(repeats)), 1) / 2
    return _t_test(repeats, strata, least_spread)


def _test_errors(repeats: np.ndarray, strata: Strata) -> Differences:
    """One fit that blows up inflates the variance, and so would hide that its entry is worse.

    The bounds are therefore also taken with such outliers cut down, each on the side where that
    moves the mean towards it. Without outliers, this is the plain t-test.
    """
    plain = _t_test(repeats, strata)
    if len(strata.groups) > 1:
        return plain
    limit = OUTLIER * np.median(np.abs(repeats), axis=0)
    lowered = _t_test(np.minimum(repeats, limit), strata)
    raised = _t_test(np.maximum(repeats, -limit), strata)
    # Where most differences are zero, all the others would count as outliers.
    usable = limit > NO_SPREAD
    return Differences(
        plain.mean,
        np.maximum(plain.low, lowered.low, out=plain.low, where=usable),
        np.minimum(plain.high, raised.high, out=plain.high, where=usable),
        np.minimum(plain.p_worse, lowered.p_worse, out=plain.p_worse, where=usable),
    )


def _t_test(
    repeats: np.ndarray, strata: Strata, least_spread: np.ndarray | float = 0.0
) -> Differences:
    mean = strata.groups.means(repeats).mean(axis=0)
    error, freedom = strata.standard_error(repeats, least_spread)
    p = stdtr(freedom, -mean / np.maximum(error, NO_SPREAD))
    # Identical differences, as accuracy gives on few rows, are only as telling as their signs.
    signs = np.where(mean > NO_SPREAD, 0.5 ** (repeats > NO_SPREAD).sum(axis=0), 1.0)
    margin = stdtrit(freedom, 1 - LEVEL / 2) * error
    return Differences(mean, mean - margin, mean + margin, np.where(error < NO_SPREAD, signs, p))
