"""Which entries differ: paired t-tests on blocks of trials, corrected by Holm's method."""

import numpy as np
from scipy.special import stdtr

from missmark.leaderboard.stats.blocks import Design, sum_of_squares

# Ranks are discrete, so a few data sets can agree exactly by chance. Swapping two neighbours
# moves their difference by 2; the square of one such swap is always added.
ONE_SWAP = 4.0
NO_SPREAD = 1e-12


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
    error, freedom = design.combine([sum_of_squares(d) + across * ONE_SWAP for d in differences])
    p = 2 * stdtr(freedom, -np.abs(mean) / np.maximum(error, NO_SPREAD))
    # Identical differences, as accuracy gives on few rows, are only as telling as their signs.
    sign_test = 2.0 ** (1 - min(map(len, differences)))
    p = np.where(error < NO_SPREAD, sign_test, p)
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
