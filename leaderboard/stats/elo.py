"""Elo ratings from a Bradley-Terry fit, with jackknife intervals."""

import numpy as np
from scipy.special import expit, stdtrit

from missmark.leaderboard.stats.blocks import LEVEL, Design, Strata

POINTS = 400 / np.log(10)
MOST_STEPS = 100


def fit(shares: np.ndarray, trials: float) -> np.ndarray:
    """Ratings that average zero, from (..., k, k) shares of wins, by Newton's method.

    One imaginary trial in which everyone ties keeps an unbeaten entry finite.
    """
    shares = (trials * shares + 0.5) / (trials + 1)
    count = shares.shape[-1]
    strength = np.zeros(shares.shape[:-1])
    for _ in range(MOST_STEPS):
        expected = expit(strength[..., :, None] - strength[..., None, :])
        slope = expected * (1 - expected)
        # The constant term pins the mean, which the likelihood leaves free.
        curvature = np.eye(count) * slope.sum(axis=-1, keepdims=True) - slope + 1 / count
        step = np.linalg.solve(curvature, (shares - expected).sum(axis=-1, keepdims=True))[..., 0]
        strength += step
        if np.abs(step).max() < 1e-8:
            break
    return POINTS * strength


def margins(wins: np.ndarray, design: Design) -> tuple[np.ndarray, np.ndarray]:
    """Half the width of each rating's interval, on these data sets and on new ones."""
    these = new = np.full(wins.shape[1], np.nan)
    if wins.shape[1] > 1 and design.over_datasets:
        these = new = _jackknife(design.by_dataset(wins), design.over_datasets, len(wins))
    if wins.shape[1] > 1 and design.over_splits:
        these = _jackknife(design.blocks.means(wins), design.over_splits, len(wins))
    return these, np.maximum(these, new)


def _jackknife(blocks: np.ndarray, strata: Strata, trials: int) -> np.ndarray:
    """From refits that leave out one block each."""
    groups = strata.groups
    means = groups.means(blocks)
    whole = means.mean(axis=0)
    ratings = fit(whole, trials)
    pull = groups.spread(1 / len(groups) / (groups.sizes - 1))[:, None]
    refits = fit(whole - pull[..., None] * (blocks - groups.spread(means)), trials)
    error, freedom = strata.standard_error(refits / pull)
    # A clean sweep is the same without any block, but it leans on the imaginary tie.
    leaning = ratings - fit(whole, trials / 2)
    # The middle of a sweep does not even lean, yet one more block could move it about this far.
    least = POINTS / (1 + len(blocks))
    return stdtrit(freedom, 1 - LEVEL / 2) * np.maximum(np.hypot(error, leaning), least)
