"""A column that has been read."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from missmark.data.columns.schema import DatePart, Field


@dataclass
class Typed:
    values: np.ndarray
    """float64: numbers, or codes into `levels`; NaN is a hole."""
    levels: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    na: tuple[str, ...] = ()
    """As in `Field`."""
    presence: bool = False
    date: DatePart | None = None
    never_negative: bool = False

    def as_field(self, name: str) -> Field:
        """What it takes to read more cells in the same way."""
        seen, na = self.values[~np.isnan(self.values)], tuple(filter(None, self.na))
        if not len(seen):
            return Field(name, "empty", date=self.date)
        if self.date:
            return Field(name, "numbers", date=self.date)
        if self.presence:
            return Field(name, "presence", self.levels, na)
        if not self.levels:
            return Field(name, "numbers", na=na, never_negative=self.never_negative)
        lone = np.count_nonzero(np.bincount(seen.astype(int)) == 1)
        return Field(name, "categories", self.levels, na, bool(lone > len(seen) / 2))

    def subset(self, rows: np.ndarray) -> Self:
        """Some rows of the column, without the levels that they lack."""
        values = self.values[rows]
        seen = ~np.isnan(values)
        if not self.levels or self.presence or not seen.any():
            return replace(self, values=values)
        used, values[seen] = np.unique(values[seen], return_inverse=True)
        return replace(self, values=values, levels=tuple(self.levels[int(code)] for code in used))
