"""Who is in a race, when its rounds end, and after which of them an entry may be stopped."""

import math
from typing import NamedTuple

import numpy as np

from missmark.core.labels import entry_name
from missmark.data.table import Table
from missmark.engine.plan import Cell

GROWTH = 1.7
"""Rounds end after 1, 2, 4, 7, 12... splits."""
FEWEST_ROWS, FEWEST_OF_A_KIND = 400, 40
"""A look needs so many tested rows, and so many groups and rows outside the commonest class."""


class Schedule(NamedTuple):
    """Both count splits."""

    rounds: list[int]
    looks: list[int]


def entry_of(cell: Cell) -> str | None:
    """None for a reference, which is never stopped."""
    if cell.config.declaration.reference:
        return None
    return entry_name(cell.config.name, cell.capacity)


def entries_of(cells: list[Cell]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(entry_of, cells))))


def schedule(table: Table, seed: int, splits: int, *, stops: bool, budgeted: bool) -> Schedule:
    """Long rounds train more networks at once, so only a look or a budget shortens them."""
    looks = _looks(table, seed, splits) if stops else []
    return Schedule(sorted({*looks, *(growing(splits) if budgeted else ()), splits}), looks)


def growing(splits: int) -> list[int]:
    ends = [1]
    while ends[-1] < splits:
        ends.append(math.ceil(GROWTH * ends[-1]))
    return ends[:-1]


def _looks(table: Table, seed: int, splits: int) -> list[int]:
    test = table.sample(seed, 0).test
    weights = np.ones(len(test)) if table.weights is None else table.weights[test]
    kinds = [len(test) if table.groups is None else len(np.unique(table.groups[test]))]
    kinds += [len(test) - int(np.bincount(table.y[test]).max())] if table.classes else []
    rows, kind = weights.sum() ** 2 / np.square(weights).sum(), min(kinds)
    ends = growing(splits)
    if table.times is not None and table.repeats:
        # The order may change with time, so there is one look, when each period has been tested.
        ends = [table.repeats] if table.repeats < splits else []
    most = table.distinct_splits
    return [
        end
        for end in ends
        if rows * min(end, most) >= FEWEST_ROWS and kind * min(end, most) >= FEWEST_OF_A_KIND
    ]
