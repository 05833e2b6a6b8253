"""The t-test of paired differences, on these data sets and on new ones."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from missmark.leaderboard.stats.blocks import LEVEL, NO_SPREAD, Design, Strata


@dataclass(frozen=True)
class Differences:
    """(entries, opponents) arrays. All but `mean` are NaN where there are too few repeats."""

    mean: np.ndarray  # positive where the entry is worse
    low: np.ndarray  # the 95% interval
    high: np.ndarray
    p_worse: np.ndarray  # one-sided and unadjusted

    @property
    def p(self) -> np.ndarray:
        """Two-sided, where the entries are their own opponents."""
        return np.minimum(2 * np.minimum(self.p_worse, self.p_worse.T), 1)


def paired(
    by_split: np.ndarray, design: Design, *, ranks: bool = False
) -> tuple[Differences, Differences]:
    """On these data sets, and on new ones, from (blocks, entries, opponents) differences."""
    by_dataset = design.datasets.means(by_split)
    mean = by_dataset.mean(axis=0)
    these = new = Differences(mean, *[np.full_like(mean, np.nan)] * 3)
    if design.over_datasets:
        # The spread between data sets includes that between splits, so it can stand in for it.
        these = new = _t_test(by_dataset, design.over_datasets, ranks)
    if design.over_splits:
        these = _t_test(by_split, design.over_splits, ranks)
    # No more can be known of new data sets than of these, even if these agree by chance.
    low, high = np.minimum(new.low, these.low), np.maximum(new.high, these.high)
    return these, Differences(mean, low, high, np.maximum(new.p_worse, these.p_worse))


def _t_test(repeats: np.ndarray, strata: Strata, ranks: bool) -> Differences:
    means = strata.groups.means(repeats)
    mean = means.mean(axis=0)
    # Ranks are whole numbers in a short range, so a few repeats can agree closely by chance.
    added_spread = np.minimum(np.abs(means) / 2, 1) if ranks else 0.0
    error, freedom = strata.standard_error(repeats, added_spread)
    p = stdtr(freedom, -mean / np.maximum(error, NO_SPREAD))
    # Identical differences, as accuracy gives on few rows, are only as telling as their signs.
    signs = np.where(mean > NO_SPREAD, 0.5 ** (repeats > NO_SPREAD).sum(axis=0), 1.0)
    margin = stdtrit(freedom, 1 - LEVEL / 2) * error
    return Differences(mean, mean - margin, mean + margin, np.where(error < NO_SPREAD, signs, p))
