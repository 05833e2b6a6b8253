"""Find which of a copy's columns is which of the catalogue's, and which label is which."""

from collections.abc import Sequence
from itertools import islice, product

import numpy as np
from scipy.optimize import linear_sum_assignment

from missmark.core.errors import InputError
from missmark.data.catalogue.copies import CopyColumn
from missmark.data.catalogue.forms import ColumnForm
from missmark.data.catalogue.marks import mark_columns

TOLERANCE = 0.05
"""The greatest `distance` at which a column is recognised by its contents."""
UNREADABLE = 1e6
"""The distance of a column of words from one of numbers."""
# What it is worth, as a distance, that a column has the right name.
NAMES_BREAK_TIES = 1e-9
NAMES_COME_FIRST = 1e3
MOST_TRIES = 256

Match = tuple[list[CopyColumn], list[np.ndarray]]


def distance(form: ColumnForm, column: CopyColumn) -> float:
    """How unlike two columns are, in shares of the rows and in standard deviations."""
    rows = len(column.cells)
    if form.levels:
        size = len(form.levels)
        commonest = np.pad(np.sort(column.counts)[::-1][:size], (0, size))[:size]
        in_other_levels = column.counts.sum() - commonest.sum()
        return float(np.abs(commonest - form.counts).sum() + in_other_levels) / rows
    if not column.summary:
        return UNREADABLE
    count, mean, deviation = np.abs(np.subtract(column.summary, form.numbers))
    return min(float(count / rows + (mean + deviation) / (form.numbers[2] or 1)), 100)


def by_names(forms: Sequence[ColumnForm], columns: Sequence[CopyColumn]) -> list[CopyColumn]:
    """The copy's column for each of the catalogue's: the one of that name, or else the nearest."""
    places, _ = _nearest(forms, columns, NAMES_COME_FIRST)
    return [columns[place] for place in places]


def by_contents(forms: Sequence[ColumnForm], columns: Sequence[CopyColumn]) -> Match | None:
    """The matching columns and their cells in the catalogue's codes, or None if marks disagree."""
    places, distances = _nearest(forms, columns, NAMES_BREAK_TIES)
    if distances[np.arange(len(forms)), places].max() > TOLERANCE:
        return None
    # A column that is not wanted may have the counts of one that is, so each rival gets a turn.
    choices = []
    for form, place, row in zip(forms, places, distances, strict=True):
        twins = places[[other.statistics == form.statistics for other in forms]]
        choices.append([place, *np.setdiff1d(np.flatnonzero(row <= row[place]), twins)])
    for choice in islice(product(*choices), MOST_TRIES):
        if len(set(choice)) == len(choice) and (
            match := _by_marks(forms, [columns[place] for place in choice])
        ):
            return match
    return None


def _nearest(
    forms: Sequence[ColumnForm], columns: Sequence[CopyColumn], name_weight: float
) -> tuple[np.ndarray, np.ndarray]:
    """The places of the columns with the least total distance, and all the distances."""
    distances = np.array([[distance(form, column) for column in columns] for form in forms])
    if len(columns) < len(forms):
        farthest = forms[int(np.argmax(distances.min(axis=1)))].name
        raise InputError(
            f"it has {len(columns)} columns, and {len(forms)} are needed, such as {farthest!r}"
        )
    named = np.array([[column.is_called(form.name) for column in columns] for form in forms])
    # Past the tolerance all are equally wrong, so that an absent column displaces no other.
    costs = np.where(distances == UNREADABLE, UNREADABLE, np.minimum(distances, 2 * TOLERANCE))
    return _assign(costs + name_weight * ~named), distances


def _by_marks(forms: Sequence[ColumnForm], chosen: list[CopyColumn]) -> Match | None:
    """Put right the columns that have equal statistics, and give each level its code."""
    cells = [read_cells(form, column) for form, column in zip(forms, chosen, strict=True)]
    marks = mark_columns(cells, forms)
    places = _pair(
        [(form.mark, form.name) for form in forms],
        [(mark, column.name) for (mark, _), column in zip(marks, chosen, strict=True)],
    )
    if places is None:
        return None
    recoded = []
    for form, place in zip(forms, places, strict=True):
        if not form.levels:
            recoded.append(cells[place])
            continue
        codes = _pair(
            list(zip(marks[place][1], chosen[place].categories[1], strict=True)),
            [(mark, label) for label, _, mark in form.levels],
        )
        if codes is None:
            return None
        recoded.append(np.append(codes, np.nan)[np.nan_to_num(cells[place], nan=-1).astype(int)])
    return [chosen[place] for place in places], recoded


def read_cells(form: ColumnForm, column: CopyColumn) -> np.ndarray:
    """Rounded numbers, or the copy's own codes. The catalogue decides which."""
    if form.levels:
        return column.categories[0]
    assert column.numbers is not None
    return form.rounded(column.numbers)


def _pair(these: list[tuple[str, str]], those: list[tuple[str, str]]) -> np.ndarray | None:
    """For each mark and name, the place of the same mark among `those`.

    Things with one mark can be exchanged without changing the table, so names decide among them.
    """
    if sorted(mark for mark, _ in these) != sorted(mark for mark, _ in those):
        return None
    costs = [[len(these) * 2 * (a != b) + (m != n) for b, n in those] for a, m in these]
    return _assign(np.array(costs))


def _assign(costs: np.ndarray) -> np.ndarray:
    return linear_sum_assignment(costs)[1]
