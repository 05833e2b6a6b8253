"""Scores on each trial. Errors are (trials, entries): infinite for a failure, NaN if not run."""

import numpy as np


def wins(errors: np.ndarray, opponents: np.ndarray) -> np.ndarray:
    """(trials, entries, opponents): 1 for a win, a half for a tie, 0 for a loss."""
    own, other = errors[:, :, None], opponents[:, None, :]
    return np.where(np.isnan(own), np.nan, (own < other) + 0.5 * (own == other))
