"""Which entries differ: paired t-tests on blocks of trials, corrected by Holm's method."""

import numpy as np
from scipy.special import stdtr

from missmark.leaderboard.stats.blocks import NO_SPREAD, Design, sum_of_squares


def paired_tests(
    ranks: np.ndarray, gaps: np.ndarray, design: Design
) -> tuple[np.ndarray, np.ndarray]:
    """(k, k) mean differences, positive where the row is worse, and their two-sided p-values.

    Data sets are compared by rank, as their errors have no common scale. Splits are compared by
    gap, as a few of them hold too little evidence to discard the size of a difference.
    """
    across = design.method == "datasets"
    means = [stratum.means(ranks if across else gaps) for stratum in design.strata]
    differences = [blocks[:, :, None] - blocks[:, None, :] for blocks in means]
    mean = np.mean([blocks.mean(axis=0) for blocks in differences], axis=0)
    if design.method == "none":
        return mean, np.ones_like(mean)
    # Ranks are discrete, so a few data sets can agree exactly by chance: some spread is assumed.
    assumed = len(mean) + 2 if across else 0
    error, freedom = design.combine([sum_of_squares(each) + assumed for each in differences])
    fewest = min(map(len, differences)) - 1
    if len(mean) == 2:  # no other pair caps this one's freedom
        freedom = np.full_like(freedom, fewest)
    p = 2 * stdtr(freedom, -np.abs(mean) / np.maximum(error, NO_SPREAD))
    # Identical differences, as accuracy gives on few rows, are only as telling as their signs.
    p = np.where(error < NO_SPREAD, 0.5**fewest, p)
    return mean, np.where(np.abs(mean) < NO_SPREAD, 1.0, p)


def holm(p: np.ndarray) -> np.ndarray:
    """Adjust a symmetric matrix of p-values for all of its pairs."""
    rows, columns = np.triu_indices(len(p), 1)
    order = np.argsort(p[rows, columns])
    rows, columns = rows[order], columns[order]
    scaled = np.maximum.accumulate(p[rows, columns] * np.arange(len(order), 0, -1))
    adjusted = np.ones_like(p)
    adjusted[rows, columns] = adjusted[columns, rows] = np.minimum(scaled, 1)
    return adjusted
