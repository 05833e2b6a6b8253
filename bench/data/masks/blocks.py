"""Columns that go missing together, like the results of a test that was not ordered."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from missmark.core.errors import InputError, unknown
from missmark.data.masks.contract import Rows

DEFAULT_SIZE = 3
Group = Annotated[list[str], Field(min_length=1), AfterValidator(sorted)]


@dataclass
class Blocks:
    """Hide whole groups of columns together, whatever their values."""

    groups: Annotated[list[Group], Field(min_length=1), AfterValidator(sorted)] | None = None
    """Lists of column names. A column in none of them is a group of its own."""
    size: Annotated[int, Field(ge=1, le=10**6, strict=True)] = DEFAULT_SIZE
    """Without `groups`, the columns are dealt at random into groups of this many."""

    def __post_init__(self) -> None:
        if self.groups and self.size != DEFAULT_SIZE:
            raise InputError("give 'groups' or 'size', not both")
        for name, count in self._named().items():
            if count > 1:
                raise InputError(f"groups: the column {name!r} is named more than once")

    def check(self, rows: Rows, rate: float) -> None:
        valid = [rows.columns[index].name for index in np.flatnonzero(rows.maskable)]
        for name in self._named():
            if name not in valid:
                raise InputError(f"groups: {unknown('column', name, valid)}")

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        self.rate_ = rate
        self.group_of_ = np.arange(len(rows.columns))
        if self.groups:
            names = [column.name for column in rows.columns]
            for group in self.groups:
                self.group_of_[np.isin(names, group)] = names.index(group[0])
        else:
            dealt = rng.permutation(np.flatnonzero(rows.maskable))
            self.group_of_[dealt] = dealt[np.arange(len(dealt)) // self.size * self.size]

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        return (rng.random(rows.x.shape) < self.rate_)[:, self.group_of_]

    def _named(self) -> Counter[str]:
        return Counter(name for group in self.groups or () for name in group)
