"""Choose one parameter a column so that the column loses the requested share of its cells."""

from collections.abc import Callable
from typing import Annotated

import numpy as np
from pydantic import Field

from missmark.data.masks.contract import Rows

Strength = Annotated[float, Field(gt=0, le=100, strict=True)]
Chance = Callable[[np.ndarray, float], np.ndarray]
"""From a column's scores and its parameter to probabilities, which rise with the parameter."""


def logistic_chance(logits: np.ndarray, intercept: float | np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * (logits + intercept))  # the sigmoid, without overflow


def calibrate(
    chance: Chance, scores: np.ndarray, rows: Rows, rate: float, bound: float = 1e6
) -> np.ndarray:
    """The parameters, within `bound` of zero, whose mean chance over observed cells is `rate`."""
    parameters = np.zeros(len(rows.columns))
    for index in np.flatnonzero(rows.maskable):
        observed = ~np.isnan(rows.x[:, index])
        # A column that is empty here may still have values in test rows.
        column = scores[observed, index] if observed.any() else scores[:, index]
        parameters[index] = _solve(chance, column, rate, bound)
    return parameters


def _solve(chance: Chance, scores: np.ndarray, rate: float, bound: float) -> float:
    from scipy.optimize import brentq

    def excess(parameter: float) -> float:
        return float(chance(scores, parameter).mean()) - rate

    # Widen from the usual range: far out the chances are flat, which slows the search.
    reach = min(8.0, bound)
    while not excess(-reach) < 0 < excess(reach):
        if reach == bound:
            return bound if excess(bound) <= 0 else -bound
        reach = min(8 * reach, bound)
    return float(brentq(excess, -reach, reach, xtol=1e-7, maxiter=1000))
