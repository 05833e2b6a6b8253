"""Scores on each trial. Errors are (trials, entries): infinite for a failure, NaN if not run."""

import numpy as np


def wins(errors: np.ndarray, opponents: np.ndarray) -> np.ndarray:
    """(trials, entries, opponents): 1 for a win, a half for a tie, 0 for a loss."""
    own, other = errors[:, :, None], opponents[:, None, :]
    return np.where(np.isnan(own), np.nan, (own < other) + 0.5 * (own == other))


def gaps(errors: np.ndarray, best: np.ndarray) -> np.ndarray:
    """The share of an error that the best entry avoids: 0 for the best, 1 for a failure."""
    best = best[:, None]
    with np.errstate(invalid="ignore", divide="ignore"):
        gap = np.where(errors > best, 1 - best / errors, errors / best - 1)
    return np.where(np.isinf(errors), 1.0, np.where(errors == best, 0.0, gap))


def balanced_mean(values: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """The mean over trials in which every data set weighs the same. NaN is left out."""
    per_source = [_mean(values[sources == source]) for source in np.unique(sources)]
    return _mean(np.array(per_source))


def _mean(values: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        return np.nansum(values, axis=0) / (~np.isnan(values)).sum(axis=0)
