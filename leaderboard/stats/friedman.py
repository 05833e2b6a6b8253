"""The Friedman test over data sets, and Nemenyi's critical difference (Demšar, 2006)."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import chdtrc, ndtr

from missmark.leaderboard.stats.blocks import LEVEL
from missmark.leaderboard.stats.scores import wins

FEWEST = 3  # of data sets, and of entries


@dataclass(frozen=True)
class Friedman:
    statistic: float
    p: float
    critical_difference: float
    ranks: dict[str, float]  # best first
    groups: list[tuple[int, int]]  # first and last places of runs within the critical difference


def friedman(scores: np.ndarray, names: list[str]) -> Friedman | None:
    """From (data sets, entries) scores, lower being better."""
    datasets, count = scores.shape
    if min(datasets, count) < FEWEST:
        return None
    scores = scores.round(9)
    centred = count / 2 - wins(scores, scores).sum(axis=2)
    squares = (centred**2).sum()
    statistic = (count - 1) * (centred.sum(axis=0) ** 2).sum() / squares if squares else 0.0
    p = float(chdtrc(count - 1, statistic))
    critical = range_quantile(count) * np.sqrt(count * (count + 1) / (12 * datasets))
    means = centred.mean(axis=0) + (count + 1) / 2
    ranks = {names[i]: float(means[i]) for i in np.argsort(means, kind="stable")}
    groups = _groups(np.sort(means), critical if p < LEVEL else np.inf)
    return Friedman(float(statistic), p, float(critical), ranks, groups)


@cache
def range_quantile(count: int) -> float:
    """The upper LEVEL point of the range of normal variables.

    `scipy.stats.studentized_range` agrees, but importing it would double a small report's time.
    """
    z = np.linspace(-8, 8, 161)
    widths = np.linspace(2, 9, 1401)[:, None]
    density = count * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    below = np.trapezoid(density * (ndtr(z + widths) - ndtr(z)) ** (count - 1), z)
    return float(np.interp(1 - LEVEL, below, widths[:, 0]))


def _groups(ranks: np.ndarray, critical: float) -> list[tuple[int, int]]:
    groups: list[tuple[int, int]] = []
    for first, rank in enumerate(ranks):
        last = int((ranks <= rank + critical).sum()) - 1
        if last > max(first, groups[-1][1] if groups else 0):
            groups.append((first, last))
    return groups
