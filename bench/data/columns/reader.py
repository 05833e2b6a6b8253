"""Give a column its type. Files, frames and downloads all pass through here."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from missmark.core.errors import InputError
from missmark.data.columns import screening
from missmark.data.columns.codes import find_codes, spelt
from missmark.data.columns.holes import AMONG_NUMBERS, holes_among_levels
from missmark.data.columns.numerals import (
    Habits,
    learn_habits,
    parse_numbers,
    plain_numbers,
    sample_rows,
)
from missmark.data.columns.schema import PRESENCE
from missmark.data.columns.text import as_text, distinct, is_declared_categorical, without
from missmark.data.columns.typed import Typed
from missmark.data.limits import LARGEST_NUMBER
from missmark.data.options import Options

FRACTION = re.compile(r"-?(0|[1-9]\d*)([.]\d+|,\d{1,2})")


@dataclass(frozen=True)
class ColumnReader:
    na: Collection[str] = ()
    habits: Habits = field(default_factory=Habits)
    codes: frozenset[float] | None = None
    """The table's codes for a hole, such as -999. With None, no number is taken for a code."""

    @classmethod
    def for_table(cls, frame: pd.DataFrame, delimiter: str | None, options: Options) -> Self:
        """A reader that lets each column profit from what the others show."""
        reader = cls(options.na, learn_habits(frame, delimiter, options.decimal))
        if "" in options.na:
            return reader
        codes: set[float] = set()
        declared = [*options.categorical, *options.numeric]
        for _, cells in sample_rows(frame).drop(columns=declared, errors="ignore").items():
            with suppress(InputError):
                if (column := reader._numbers(cells)) is not None:
                    codes.update(find_codes(column.values))
        return replace(reader, codes=frozenset(codes))

    def infer(self, cells: pd.Series, other_fix: str) -> Typed:
        """Numbers if every cell is one, else categories. Raises `LeftOut` for anything else.

        `other_fix` ends the refusal of a column that is only mostly numbers.
        """
        if is_declared_categorical(cells):
            return self.labels(cells)
        screening.screen_objects(cells)
        if (numbers := self._numbers(cells)) is not None:
            return numbers
        text = self._numerals(cells)
        screening.screen_dates(text)
        notes = screening.screen_mixture(text, other_fix)
        column = self.labels(cells)
        column.notes += notes
        return column

    def numbers(self, cells: pd.Series, other_fix: str) -> Typed:
        if (numbers := self._numbers(cells)) is None:
            raise screening.not_numbers(self._numerals(cells), other_fix)
        return numbers

    def labels(self, cells: pd.Series) -> Typed:
        """Codes into sorted levels, so that the order of the rows does not matter."""
        text = as_text(cells)
        found = set(distinct(text).to_pylist())
        given = self._given_numbers()
        holes = {word for word in found if word in self.na or (given and as_number(word) in given)}
        notes = []
        # A declared category has its levels already, and an empty `na` turns the guessing off.
        if not is_declared_categorical(cells) and "" not in self.na:
            usual = holes_among_levels(found - holes, text.null_count > 0, self.habits.markers)
            notes = [f"{word!r} is read as a hole" for word in sorted(usual - {"?"})]
            holes |= usual
        label = _plain_labels(found - holes)
        levels = sorted(set(label.values()), key=_natural_order)
        if len({loosely(level) for level in levels}) < len(levels):
            notes.append("levels that differ only in capitals, width or a full stop are kept apart")
        code = {level: number for number, level in enumerate(levels)}
        position = pc.index_in(text, pa.array(list(label), text.type))
        codes = pa.array([code[level] for level in label.values()], pa.float64()).take(position)
        return Typed(codes.to_numpy(), tuple(levels), notes, tuple(sorted({*self.na, *holes})))

    def presence(self, cells: pd.Series) -> Typed:
        filled = without(self._numerals(cells), [PRESENCE[0]]).is_valid().to_numpy().astype(float)
        note = "the values seldom repeat, so only their presence is used"
        return Typed(filled, PRESENCE, [note], tuple(self.na), presence=True)

    def _numerals(self, cells: pd.Series) -> pa.ChunkedArray:
        return without(as_text(cells), [*AMONG_NUMBERS, *self.na])

    def _given_numbers(self) -> set[float]:
        given = {number for word in self.na if (number := as_number(word)) is not None}
        return given | {-np.inf} if np.inf in given else given

    def _numbers(self, cells: pd.Series) -> Typed | None:
        if (numbers := self._as_floats(cells)) is None:
            return None
        holes = np.isnan(numbers) | np.isin(numbers, list(self._given_numbers()))
        # One bit pattern for every NaN and every zero, as the fingerprint hashes bytes.
        numbers = np.where(holes, np.nan, numbers + 0.0)
        if len(huge := numbers[np.abs(numbers) > LARGEST_NUMBER]):
            raise InputError(
                f"{huge[0]:g} is too large to learn from; "
                f"correct it, or read it as a hole with --na={huge[0]}"
            )
        codes = [] if self.codes is None else find_codes(numbers, self.codes)
        notes = [
            f"{spelt(code)} is read as a hole; --numeric keeps a column as it is written"
            for code in codes
            if code in numbers
        ]
        numbers[np.isin(numbers, codes)] = np.nan
        na, guessed = (*self.na, *map(spelt, codes)), self.codes is not None
        return Typed(numbers, (), notes, na, never_negative=guessed and not (numbers < 0).any())

    def _as_floats(self, cells: pd.Series) -> np.ndarray | None:
        if cells.dtype.kind == "m":
            cells = cells.dt.total_seconds()
        if cells.dtype.kind in "iuf":
            return cells.to_numpy(np.float64, na_value=np.nan)
        if (plain := plain_numbers(cells, self.habits)) is not None:
            return plain
        if cells.dtype != object:
            return parse_numbers(self._numerals(cells), self.habits)
        # A spreadsheet mixes numbers with text, and the decimal mark is only for the text.
        real = np.array([isinstance(c, Real | Decimal) and not isinstance(c, bool) for c in cells])
        written = parse_numbers(self._numerals(cells.mask(real)), self.habits)
        if written is None:
            return None
        return np.where(real, cells.where(real).to_numpy(np.float64), written)


def _plain_labels(words: set[str]) -> dict[str, str]:
    """One spelling whatever wrote the table: 2 for 2.0, and true for TRUE."""
    if {word.lower() for word in words} <= {"true", "false"}:
        return {word: word.lower() for word in words}
    label = {word: " ".join(unicodedata.normalize("NFC", word).split()) for word in words}
    short = {
        word: word.replace(",", ".").rstrip("0").rstrip(".")
        for word in words
        if FRACTION.fullmatch(word)
    }
    # Codes such as 250.0 and 250.00 can name different things; 1 and 1.0 do not.
    return label | short if len(set(short.values())) == len(short) else label


def loosely(word: str) -> str:
    """The same for two spellings that probably mean the same."""
    return unicodedata.normalize("NFKC", word).casefold().rstrip(".")


def as_number(word: str) -> float | None:
    try:
        number = float(word.replace(",", "."))
    except ValueError:
        return None
    return None if np.isnan(number) else number


def _natural_order(level: str) -> tuple[bool, float, str]:
    number = as_number(level)
    return number is None, number or 0.0, level
