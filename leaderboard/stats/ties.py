"""The set that may hold the best: screening (Nelson, Swann, Goldsman and Song, 2001).

An entry leaves the set if any other beats it in a one-sided paired t-test at 5% / (k - 1). The true
best faces only k - 1 such tests, so it stays with a chance of 95% or more, whatever the variances.
"""

import numpy as np

from missmark.leaderboard.stats import scores
from missmark.leaderboard.stats.blocks import NO_SPREAD, Design
from missmark.leaderboard.stats.paired import paired

OUTLIER = 3
"""A difference is an outlier beyond this many times the median size of the differences."""


def by_error(errors: np.ndarray, design: Design, stopped: int = 0) -> np.ndarray:
    """On one data set: (k, k) adjusted p-values, small where the row has more error.

    One fit that blows up inflates the variance, and so would hide that its entry is worse. The
    test is therefore repeated with such losses cut down, which can only lower their mean.

    The entries that a race has `stopped` still count as rivals, since the data chose who is left.
    """
    differences = _differences(errors, design)
    limit = OUTLIER * np.median(np.abs(differences), axis=0)
    # Where most differences are zero, all the others would count as outliers.
    cut = np.minimum(differences, np.where(limit > NO_SPREAD, limit, np.inf))
    plain, robust = (paired(each, design)[0].p_worse for each in (differences, cut))
    return _adjusted(np.minimum(plain, robust), stopped)


def by_rank(errors: np.ndarray, design: Design) -> tuple[np.ndarray, np.ndarray]:
    """The same by mean rank, on these data sets and on new ones.

    Data sets have no common scale, and the sizes of differences are ruled by one or two of them.
    """
    ranks = -scores.wins(errors, errors).sum(axis=2)
    these, new = paired(_differences(ranks, design), design, ranks=True)
    return _adjusted(these.p_worse), _adjusted(new.p_worse)


def _differences(values: np.ndarray, design: Design) -> np.ndarray:
    blocks = design.blocks.means(values)
    return blocks[:, :, None] - blocks[:, None, :]


def _adjusted(p_worse: np.ndarray, stopped: int = 0) -> np.ndarray:
    # Two entries get the two-sided test, as in a planned comparison.
    return np.minimum(p_worse * max(len(p_worse) + stopped - 1, 2), 1)
