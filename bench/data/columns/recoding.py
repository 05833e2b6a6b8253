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
        counts = [len(pd.unique(values)) for values in (x, y)]
        pairs = len(pd.unique(x + 1j * y))
        in_order = not column.levels and _in_order(x, y)
        if pairs > max(counts) and not in_order:
            return False
    if min(counts) < 2:
        return False
    if in_order and (min(counts) >= MANY_STEPS or namesake):
        return True
    # Where values seldom repeat, any two columns match one to one.
    repeated = pairs <= len(rows) / 4 and (bool(target.levels) or counts[1] <= FEW)
    if namesake and pairs == max(counts):
        return repeated or (bool(column.levels) and _are_bands(x, y))
    return repeated and pairs == min(counts)


def _in_order(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether `x` never falls, or never rises, as `y` grows."""
    return any((np.diff(signed[np.lexsort((signed, y))]) >= 0).all() for signed in (x, -x))


def _are_bands(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether each level of `x` covers one stretch of `y`."""
    changes = np.count_nonzero(np.diff(x[np.argsort(y, kind="stable")]))
    return changes + 1 == len(pd.unique(x)) <= len(x) / 4
