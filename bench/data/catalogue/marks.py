"""Hashes that tell columns, levels and rows apart without using their names or their order.

Counts cannot do it alone: each class of `segment` has 330 rows, and every level of `car`'s first
three columns has 432. So a level is marked by the rows that have it, a row by its cells' marks, and
so on in turn. This is colour refinement, the usual first step in comparing two graphs.
"""

from collections.abc import Sequence

import numpy as np

from missmark.core.hashing import fingerprint
from missmark.data.catalogue.forms import ColumnForm

ROUNDS = 3


def mark_columns(
    columns: Sequence[np.ndarray], forms: Sequence[ColumnForm]
) -> list[tuple[str, list[str]]]:
    """Each column's mark, with those of its levels by code. Numbers must be rounded already."""
    start = [np.uint64(int(fingerprint(form.statistics), 16)) for form in forms]
    codes = {
        place: np.nan_to_num(columns[place], nan=-1).astype(np.int64)
        for place, form in enumerate(forms)
        if form.levels
    }
    cells = np.stack(
        [
            _scramble(start[place] + _bits(np.isnan(column) if place in codes else column))
            for place, column in enumerate(columns)
        ]
    )
    by_level = {}
    for _ in range(ROUNDS):
        rows = _scramble(cells.sum(axis=0))
        for place, code in codes.items():
            by_level[place] = np.zeros(code.max() + 2, np.uint64)  # the last gathers the holes
            np.add.at(by_level[place], code, rows)
            cells[place] = _scramble(cells[place] + by_level[place][code])
        by_column = _scramble(cells + rows).sum(axis=1)
        cells = _scramble(cells + by_column[:, None])
    return [
        (_short(mark), [_short(level) for level in by_level.get(place, [])[:-1]])
        for place, mark in enumerate(by_column)
    ]


def canonical_order(columns: Sequence[np.ndarray]) -> np.ndarray:
    """Row numbers by a hash of each row's cells: as good as shuffled, and alike in every copy."""
    rows = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        rows = _scramble(rows + _bits(column))
    return np.argsort(rows, kind="stable")


def digest(columns: Sequence[np.ndarray]) -> str:
    """One hash of all the cells, whatever the order of the rows."""
    order = canonical_order(columns)
    return fingerprint(*(_bits(column)[order] for column in columns))


def _bits(column: np.ndarray) -> np.ndarray:
    return np.nan_to_num(column.astype(np.float64), nan=np.inf).view(np.uint64)


def _scramble(words: np.ndarray) -> np.ndarray:
    """The output function of SplitMix64. Sums of scrambled words are hashes of unordered sets."""
    words = words + np.uint64(0x9E3779B97F4A7C15)
    words = (words ^ (words >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ (words >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return words ^ (words >> np.uint64(31))


def _short(mark: np.uint64) -> str:
    return f"{int(mark):016x}"[:8]
