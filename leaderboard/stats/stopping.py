"""When a race on one table may stop an entry: a group-sequential test with a margin.

At each look, an entry is stopped if its error cannot be more than MARGIN below the leader's. Any
rival may lead at any look, so LEVEL is divided among all rivals and all looks (Bonferroni). An
entry that is more than MARGIN better than every other is then stopped with a chance below LEVEL.

A gap's variance has two parts. The choice of test rows is measured by a jackknife over blocks of
rows (Bayle et al. 2020 show that overlapping training sets do it no harm). The luck of each fit is
what the splits differ by beyond that. A few splits can agree by chance, so it has a floor.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from missmark.leaderboard.stats.blocks import LEVEL, NO_SPREAD
from missmark.leaderboard.stats.gaps import FLOOR, log_error

MARGIN = 0.01
FIT_NOISE = 0.06
"""The least sd of the gap between two single fits, over the root of their disagreement.

Refitting six entries on 1,000 to 2,000 rows of four tuning tables gave 0.04 to 0.09.
"""
FIT_NOISE_FREEDOM = 5
"""So it is known only as well as a variance with this many degrees of freedom."""


@dataclass(frozen=True)
class Evidence:
    errors: np.ndarray
    """(splits, entries)."""
    without: np.ndarray
    """(splits, blocks, entries): the errors with each block of rows left out."""
    disagreement: np.ndarray
    """(entries, entries): the squared distance of their predictions, over their squared errors."""
    baseline: float
    """The error without features."""


class Gaps(NamedTuple):
    """(entries, opponents) arrays, as in `gaps.py`. The bounds hold at all looks together."""

    mean: np.ndarray
    low: np.ndarray
    high: np.ndarray

    @property
    def leader(self) -> int:
        return int(self.mean[:, 0].argmin())

    def stopped(self) -> list[int]:
        hopeless = np.flatnonzero(self.low[:, self.leader] > -MARGIN)
        return [int(entry) for entry in hopeless if entry != self.leader]


def gaps_at_a_look(evidence: Evidence, entries: int, looks: int) -> Gaps:
    """`entries` and `looks` count those of the whole race."""
    baseline, (splits, blocks, _) = np.array(evidence.baseline), evidence.without.shape
    errors = evidence.errors.mean(axis=0)
    logs = log_error(errors, baseline)
    slopes = 1 / np.maximum(errors, FLOOR * baseline)  # of the logarithm

    moves = _between(slopes * (evidence.without - evidence.without.mean(axis=1, keepdims=True)))
    squares = np.square(moves.mean(axis=0)) * (blocks - 1) / blocks
    of_rows = squares.sum(axis=0)
    # Half the variance of that variance. It is large if a few blocks rule, as with a rare class.
    doubt = np.maximum(blocks * squares.var(axis=0) / 2, of_rows**2 / (blocks - 1))

    of_fits = FIT_NOISE**2 * evidence.disagreement / splits
    doubt += of_fits**2 / (FIT_NOISE_FREEDOM + splits - 1)
    if splits > 1:
        spread = _between(slopes * evidence.errors).var(axis=0, ddof=1)
        seen = (spread - moves.var(axis=0, ddof=1).sum(axis=0) * (blocks - 1) / blocks) / splits
        doubt += np.square(np.maximum(seen - of_fits, 0)) / (splits - 1)
        of_fits = np.maximum(of_fits, seen)

    variance = of_rows + of_fits + NO_SPREAD**2
    freedom = variance**2 / (doubt + NO_SPREAD**6)  # Satterthwaite's
    reach = stdtrit(freedom, 1 - LEVEL / (max(entries - 1, 2) * looks)) * np.sqrt(variance)
    mean = _between(logs)
    return Gaps(*(np.expm1(np.minimum(mean + side * reach, 100)) for side in (0, -1, 1)))


def _between(values: np.ndarray) -> np.ndarray:
    return values[..., :, None] - values[..., None, :]
