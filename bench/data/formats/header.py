"""Find the row that names the columns, or find that there is none."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from missmark.core.errors import InputError

ROWS_SEARCHED = 100
NUMERAL = re.compile(r"(?i)\W*\d[\W\d]*(e[-+]?\d+)?")
"""Loosely: 1,234.5, <5 and 2024-01-31 are all values, and seldom names."""
HOLE = re.compile(r"(?i)\W*|n/?an?|n\.a\.|null|none|missing|-?inf|#.*")
LOWEST_YEAR_OR_WAVELENGTH = 100

Row = Sequence[str]


@dataclass
class Header:
    names: list[str]
    rows_before_data: int
    written: bool
    """False if the file has no header, and the names are the columns' places."""
    notes: list[str] = field(default_factory=list)

    @property
    def is_numbers(self) -> bool:
        """Such a header could also be a row of data."""
        return _count_numerals(self.names) == sum(map(bool, self.names))


def find_header(rows: Sequence[Row], target: str | None) -> Header:
    """From the first rows of a table, whose cells are stripped text."""
    filled = [sum(map(bool, row)) for row in rows]
    if not any(filled):
        raise InputError("the file is empty")
    usual = Counter(filter(None, filled)).most_common(1)[0][0]
    first = next(n for n, count in enumerate(filled) if count >= max(usual - 1, min(usual, 2)))
    width = len(rows[first])
    # Rows with many holes, or a header with many unnamed columns, may stand above the first.
    above = [n for n in range(first) if filled[n] and len(rows[n]) >= width]
    naming = []
    if target and not NUMERAL.fullmatch(target):  # any row of data might hold a number
        naming = [n for n, row in enumerate(rows) if target in row and filled[n] > 1]
    naming.sort(key=lambda n: _count_numerals(rows[n]) - filled[n])  # the most words first
    for n in [*naming, first, *(n for n in reversed(above) if filled[n] > 1)]:
        if _holds_names(rows[n], rows[min(n, first) + 1 :], target):
            header = Header(list(rows[n]), n + 1, written=True)
            if header.is_numbers:
                header.notes.append(f"the row {', '.join(rows[n][:3])}… is read as the header")
            break
    else:
        data = [n for n in above if {"number", "label"} & set(_kinds(rows[n], rows[first:]))]
        n = min([*data, first])
        header = Header([str(place) for place in range(1, width + 1)], n, written=False)
        header.notes.append("the file has no header, so its columns are numbered from 1")
    if skipped := sum(map(bool, filled[:n])):
        header.notes.append(f"rows above the table, skipped: {skipped}")
    return header


def _count_numerals(cells: Row) -> int:
    return sum(bool(NUMERAL.fullmatch(cell)) for cell in cells)


def _holds_names(row: Row, others: Sequence[Row], target: str | None) -> bool:
    """Whether the row differs from the others as a header would."""
    others = [other for other in others if other != row]  # a header may be repeated
    kinds = _kinds(row, others)
    count = Counter(kinds)
    numbers = [cell for cell, kind in zip(row, kinds, strict=True) if kind == "number"]
    if target in row and kinds[row.index(target)] in ("misfit", "text"):
        return True
    if not numbers:
        return count["misfit"] + count["text"] >= max(count["label"], 1)
    if count["misfit"] > len(numbers) + count["label"]:
        return True
    if count["label"] or len(set(numbers)) < len(numbers):
        return False
    # Whoever asks for the fifth column has no header, unless the header counts to five.
    by_place = target in [str(place) for place in range(1, len(row) + 1)]
    return _are_column_numbers(numbers, target, by_place) or (count["misfit"] > 0 and not by_place)


def _kinds(row: Row, others: Sequence[Row]) -> list[str]:
    return [_kind(cell, [o[n] for o in others if n < len(o)]) for n, cell in enumerate(row)]


def _kind(cell: str, column: list[str]) -> Literal["hole", "number", "label", "misfit", "text"]:
    """A label recurs in its column. A misfit is a word among numbers or among other labels."""
    if HOLE.fullmatch(cell):
        return "hole"
    if NUMERAL.fullmatch(cell):
        return "number"
    values = [each for each in column if not HOLE.fullmatch(each)]
    if cell in values:
        return "label"
    if 2 * _count_numerals(values) > len(values) or 4 * len(set(values)) < len(values):
        return "misfit"
    return "text"


def _are_column_numbers(cells: list[str], target: str | None, by_place: bool) -> bool:
    """Numbers that name columns count them, or are years, wavelengths and their like."""
    try:
        numbers = [float(cell) for cell in cells]
    except ValueError:
        return False
    steps = {round(after - before, 6) for before, after in pairwise(numbers)}
    if not steps or min(steps) <= 0:
        return False
    if steps == {1} and cells[0] in ("0", "1"):
        return True
    if numbers[0] < LOWEST_YEAR_OR_WAVELENGTH:
        return False
    return (len(steps) == 1 and len(numbers) > 2) or (target in cells and not by_place)
