"""How much each row counts."""

import numpy as np

from missmark.core.errors import InputError


def checked_weights(weights: np.ndarray) -> np.ndarray:
    """Zero is allowed, and means that the row is not used."""
    if holes := np.count_nonzero(np.isnan(weights)):
        raise InputError(f"{holes:,} rows have no weight; fill them in, with 0 to leave a row out")
    if len(wrong := weights[(weights < 0) | np.isinf(weights)]):
        raise InputError(f"a weight must be finite and not negative, but one is {wrong[0]:g}")
    if not weights.any():
        raise InputError("every weight is zero, so no row is left")
    return weights


def unless_equal(weights: np.ndarray | None) -> np.ndarray | None:
    """Equal weights are no weights, and so every strategy can honour them."""
    return None if weights is None or not np.ptp(weights[weights > 0]) else weights
