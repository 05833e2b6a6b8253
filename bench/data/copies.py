"""Find rows that are copies of one another, so that a split can keep them on one side.

Rows count as copies when their features are equal. Asking for equal targets too would put rows
that differ only in the target on opposite sides, where each would teach the wrong answer.
"""

import numpy as np
import pandas as pd

from missmark.data.splits import FEWEST_ROWS, FOLDS

FIRST_COLUMNS = 6
TIMES_CHANCE = 4
SHARE_BEYOND_CHANCE = 1 / 3
"""Copies are real if they pass what chance would give by that factor, or by this share of rows."""


def group_copies(
    x: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None
) -> np.ndarray | None:
    """Group codes that also keep copies together; `groups` itself if there are none to keep.

    The codes follow the order of the rows, and not the columns' order, names or labels.
    """
    columns = list(x.T)
    if len(columns) > 3 * FIRST_COLUMNS and pd.Index(row_hashes(columns[:FIRST_COLUMNS])).is_unique:
        return groups  # a few measurements are often enough to tell all the rows apart
    patterns = _codes(row_hashes(columns))
    # What one group repeats within itself is no evidence that the table has copies.
    rows: np.ndarray | slice = slice(None)
    if groups is not None:
        rows = np.unique(groups * len(x) + patterns, return_index=True)[1]
    if np.bincount(patterns[rows]).max() == 1:
        return groups
    columns = [column[rows] for column in columns]
    # In a designed experiment, only the target tells a copy from another run of the same setting.
    if not (_beyond_chance(columns) or _beyond_chance([*columns, y[rows]])):
        return groups
    # A row that fills more than a fold cannot be held out, and is sure to recur in new data.
    common = _frequencies(patterns) > len(x) / FOLDS
    copies = _codes(np.where(common, len(x) + np.arange(len(x)), patterns))
    if groups is None:
        return copies if copies.max() + 1 < len(x) else None
    joined = _joined(groups, copies)
    return joined if FOLDS <= joined.max() + 1 <= groups.max() else groups


def row_hashes(columns: list[np.ndarray]) -> np.ndarray:
    """64 bits a row. They are a sum over the columns, so one column can be taken out again."""
    total = np.zeros(len(columns[0]), np.uint64)
    for place, column in enumerate(columns):
        total += _hashes(column, place)
    return total


def _hashes(column: np.ndarray, place: int) -> np.ndarray:
    bits = np.where(np.isnan(column), np.nan, column + 0.0).astype(np.float64).view(np.uint64)
    return pd.util.hash_array(pd.util.hash_array(bits) + np.uint64(place))


def _beyond_chance(columns: list[np.ndarray]) -> bool:
    """Whether more rows have a copy than their near copies lead one to expect.

    Where rows are equal by chance, many more differ in just one column. A value that a share f of
    the rows have gives (1 - f) / f such near copies for each exact one. Unlike a product of the
    columns' frequencies, this allows for columns that depend on each other.
    """
    total = row_hashes(columns)
    counts = np.bincount(_codes(total))
    if len(counts) >= FEWEST_ROWS and np.gcd.reduce(counts) > 1:
        return True  # the whole table was repeated
    exact = _frequencies(total)
    near, odds = np.zeros(len(total)), np.zeros(len(total))
    for place, column in enumerate(columns):
        cells = _hashes(column, place)
        near += _frequencies(total - cells) - exact
        odds += len(total) / _frequencies(cells) - 1
    by_chance = np.minimum(near / np.maximum(odds, 1e-9), 1).sum()
    enough = min(TIMES_CHANCE * by_chance, by_chance + SHARE_BEYOND_CHANCE * len(total))
    return bool(np.count_nonzero(exact > 1) > enough)


def _joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Rows share a code if a chain of groups of either kind links them."""
    from scipy.sparse import coo_array  # slow to import, and seldom needed
    from scipy.sparse.csgraph import connected_components

    size = 2 * len(first)
    links = coo_array((np.ones(len(first)), (first, len(first) + second)), shape=(size, size))
    return _codes(connected_components(links, directed=False)[1][first])


def _codes(keys: np.ndarray) -> np.ndarray:
    return pd.factorize(keys)[0].astype(np.int64)


def _frequencies(keys: np.ndarray) -> np.ndarray:
    """For each row, how many rows have its key."""
    codes = _codes(keys)
    return np.bincount(codes)[codes]
