"""Recognise a column that is the target in another form."""

import numpy as np
import pandas as pd

from missmark.data.columns.names import words
from missmark.data.columns.screening import FEW
from missmark.data.columns.typed import Typed

GLANCE = 500
MANY_STEPS = 10
"""A real feature may separate two classes, but hardly keeps so many values in perfect order."""


def recodes_target(name: str, column: Typed, target_name: str, target: Typed) -> bool:
    """Whether the column relabels or rescales the target, or bins it and is named after it."""
    rows = np.flatnonzero(~np.isnan(column.values))
    if len(rows) < FEW:
        return False
    namesake = any(
        f" {words(one)} " in f" {words(other)} "
        for one, other in ((name, target_name), (target_name, name))
    )
    # Nearly every column fails on a few rows, which saves sorting all of them.
    for some in (rows[:: len(rows) // GLANCE + 1], rows):
        x, y = column.values[some], target.values[some]
        own, targets, pairs = (len(pd.unique(values)) for values in (x, y, x + 1j * y))
        in_order = not column.levels and _in_order(x, y)
        # Between two measurements, any columns whose values seldom repeat match one to one.
        discrete = bool(target.levels) or targets <= FEW
        relabels = discrete and pairs == (max if namesake else min)(own, targets)
        bands = namesake and bool(column.levels) and _are_bands(x, y)
        if not (in_order or relabels or bands):
            return False
    if min(own, targets) < 2:
        return False
    if in_order and (namesake or min(own, targets) >= MANY_STEPS):
        return True
    return (relabels or bands) and own <= len(rows) / 4


def _in_order(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether `x` never falls, or never rises, as `y` grows."""
    return any((np.diff(signed[np.lexsort((signed, y))]) >= 0).all() for signed in (x, -x))


def _are_bands(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether each level of `x` covers one stretch of `y`."""
    changes = np.count_nonzero(np.diff(x[np.argsort(y, kind="stable")]))
    return changes + 1 == len(pd.unique(x))
