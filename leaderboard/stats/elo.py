"""Elo ratings from a Bradley-Terry fit, with jackknife intervals."""

import numpy as np
from scipy.special import expit, stdtrit

from missmark.leaderboard.stats.blocks import LEVEL, Design, sum_of_squares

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
        if np.abs(step).max() < 1e-10:
            break
    return POINTS * strength


def margins(wins: np.ndarray, design: Design) -> np.ndarray:
    """Half the width of each rating's interval, from refits that leave out one block each."""
    if design.method == "none" or wins.shape[1] == 1:
        return np.full(wins.shape[1], np.nan)
    means = [stratum.means(wins) for stratum in design.strata]
    whole = np.mean([blocks.mean(axis=0) for blocks in means], axis=0)
    squares = []
    for stratum, blocks in zip(design.strata, means, strict=True):
        pull = stratum.share / (len(blocks) - 1)
        refits = fit(whole - pull * (blocks - blocks.mean(axis=0)), len(wins))
        squares.append(sum_of_squares(refits / pull))
    error, freedom = design.combine(squares)
    # A clean sweep is the same without any block, but it leans on the imaginary tie.
    leaning = fit(whole, len(wins)) - fit(whole, len(wins) / 2)
    # The middle of a sweep does not even lean, yet one more block could move it about this far.
    least = POINTS / (1 + sum(map(len, means)))
    return stdtrit(freedom, 1 - LEVEL / 2) * np.maximum(np.hypot(error, leaning), least)
