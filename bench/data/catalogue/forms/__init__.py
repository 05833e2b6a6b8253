"""The canonical form of each table: enough about it to turn any copy into the same cells.

The files beside this one are written by `python -m missmark.data.catalogue.survey`. Changing one
changes that table's fingerprint, and so parts it from its published results.
"""

from dataclasses import dataclass, field

import numpy as np

from missmark.data.catalogue.listing import read_yaml

HALF = 0.5 - 1e-8
"""Halves round away from zero, as in a spreadsheet, even if binary puts them a little low."""


@dataclass(frozen=True)
class ColumnForm:
    name: str
    mark: str = ""
    """Tells the column from others with the same statistics; see `marks`."""
    numbers: list[float] = field(default_factory=list)
    """For a column of numbers: how many there are, their mean and their standard deviation."""
    decimals: int = 0
    round_up_from: list[float] = field(default_factory=lambda: [HALF])
    """The share of the last decimal place at which a number is rounded away from zero.

    If there are several, successive steps of that decimal place take them in turn.
    """
    levels: list[tuple[str, int, str]] = field(default_factory=list)
    """For a categorical column: each level's label, count and mark."""

    @property
    def counts(self) -> list[int]:
        """The rows of each level, commonest first."""
        return sorted((count for _, count, _ in self.levels), reverse=True)

    @property
    def statistics(self) -> list[object]:
        """Columns that agree in these can be told apart only by their marks."""
        return [self.numbers, self.decimals, self.round_up_from, self.counts]

    def rounded(self, numbers: np.ndarray) -> np.ndarray:
        scale = 10.0**self.decimals
        steps, shares = np.divmod(np.abs(np.nan_to_num(numbers)) * scale, 1)
        turns = (steps % len(self.round_up_from)).astype(int)
        steps += shares >= np.array(self.round_up_from)[turns]
        # One bit pattern for every hole and every zero, since cells are hashed.
        return np.where(np.isnan(numbers), np.nan, np.copysign(steps, numbers) / scale + 0.0)


@dataclass(frozen=True)
class Form:
    digest: str
    """Of all the cells in canonical form. A copy with this digest is the catalogue's table."""
    columns: list[ColumnForm]
    """The features, and last the target."""


def read_form(name: str) -> Form:
    stored = read_yaml(__name__, name)
    return Form(stored["digest"], [ColumnForm(**column) for column in stored["columns"]])
