"""A copy's columns, readable as numbers or as labels whatever type the copy gives them."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from missmark.core.errors import InputError
from missmark.data.columns.holes import AMONG_NUMBERS, NEVER_LEVELS
from missmark.data.columns.numerals import Habits, learn_habits, parse_numbers
from missmark.data.columns.text import as_text, distinct, without
from missmark.data.raw import Raw

# No table of the catalogue has a level called NA.
AMONG_LABELS = [*NEVER_LEVELS, "NA"]


@dataclass(eq=False)
class CopyColumn:
    name: str
    cells: pd.Series
    habits: Habits

    @cached_property
    def numbers(self) -> np.ndarray | None:
        """None unless every cell is a finite number or a hole."""
        if self.cells.dtype.kind in "iuf":
            numbers = self.cells.to_numpy(np.float64, na_value=np.nan)
        else:
            try:
                numbers = parse_numbers(without(as_text(self.cells), AMONG_NUMBERS), self.habits)
            except InputError:  # an unclear decimal mark
                return None
        return None if numbers is None or np.isinf(numbers).any() else numbers

    @cached_property
    def summary(self) -> list[float]:
        return [] if self.numbers is None else summarise(self.numbers)

    @cached_property
    def categories(self) -> tuple[np.ndarray, list[str]]:
        """A code for each cell, or NaN, and the sorted labels that the codes stand for."""
        if self.numbers is not None:  # so that 1 and 1.0 are one label
            codes, values = pd.factorize(self.numbers, sort=True)
            return np.where(codes < 0, np.nan, codes), [f"{value:.15g}" for value in values]
        text = without(as_text(self.cells), AMONG_LABELS)
        labels = distinct(text).sort()
        return pc.index_in(text, labels).to_numpy().astype(np.float64), labels.to_pylist()

    @cached_property
    def counts(self) -> np.ndarray:
        """The rows of each label."""
        codes, _ = self.categories
        return np.bincount(codes[~np.isnan(codes)].astype(np.int64))

    def is_called(self, name: str) -> bool:
        return plain(self.name) == plain(name)


def copy_columns(raw: Raw) -> list[CopyColumn]:
    habits = learn_habits(raw.frame, raw.delimiter, None)
    return [CopyColumn(str(name), cells, habits) for name, cells in raw.frame.items()]


def summarise(numbers: np.ndarray) -> list[float]:
    """How many numbers there are, with their mean and standard deviation, in any order of rows."""
    seen = np.sort(numbers[~np.isnan(numbers)])
    return [len(seen), float(seen.mean()), float(seen.std())] if len(seen) else []


def plain(name: str) -> str:
    """A name without its capitals and punctuation, which copies change freely."""
    return re.sub(r"[\W_]", "", name).lower()
