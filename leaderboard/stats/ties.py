"""The set that may hold the best: screening (Nelson, Swann, Goldsman and Song, 2001).

An entry leaves the set if any other beats it in a one-sided paired t-test at 5% / (k - 1). The true
best faces only k - 1 such tests, so it stays with a chance of 95% or more, whatever the variances.
"""

import numpy as np

from missmark.leaderboard.stats.blocks import Design
from missmark.leaderboard.stats.paired import Differences, paired


def adjusted(p_worse: np.ndarray) -> np.ndarray:
    """Bonferroni's correction of (k, k) one-sided p-values, for each entry's own comparisons."""
    # Two entries get the two-sided test, so that the result agrees with their interval.
    return np.minimum(p_worse * max(len(p_worse) - 1, 2), 1)


def p_best(p_worse: np.ndarray) -> np.ndarray:
    """Each entry's p-value for the claim that no other is better."""
    return adjusted(p_worse).min(axis=1)


def mean_rank_tests(ranks: np.ndarray, design: Design) -> tuple[Differences, Differences]:
    """Of every two entries, on these data sets and on new ones, from (trials, entries) ranks."""
    blocks = design.blocks.means(ranks)
    return paired(blocks[:, :, None] - blocks[:, None, :], design, ranks=True)
