"""Read new rows as the training rows were read, however they were saved or loaded."""

import warnings
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, about, unknown
from missmark.data.columns.codes import NEGATIVE_NINES
from missmark.data.columns.finding import find_columns
from missmark.data.columns.holes import AMONG_NUMBERS
from missmark.data.columns.numerals import Habits, learn_habits
from missmark.data.columns.reader import ColumnReader, as_number, loosely
from missmark.data.columns.schema import Field, Schema
from missmark.data.raw import Raw

FEWEST_JUDGED = 10
"""In fewer cells, new levels may all turn up by chance."""
MOST_UNSEEN = 0.9
TRUTH = {"true": 1.0, "false": 0.0}
LOST_BY_PANDAS = ("None", "NA", "null")


def read_by(schema: Schema, table: Any) -> np.ndarray:
    return read_found(schema, find_columns(schema, table))


def read_found(schema: Schema, raw: Raw) -> np.ndarray:
    """Read a table that has just the schema's columns, in the schema's order."""
    numeric = [each.kind == "numbers" for each in schema.fields]
    habits = habits_of(schema, raw.frame.loc[:, numeric], raw.delimiter)
    x = np.empty(raw.frame.shape)
    for place, (field, (_, cells)) in enumerate(zip(schema.fields, raw.frame.items(), strict=True)):
        with about(f"column {field.name!r}"):
            x[:, place] = _read(field, cells, ColumnReader(field.na, habits))
    return x


def read_target_by(
    schema: Schema, levels: tuple[str, ...], cells: pd.Series, habits: Habits
) -> np.ndarray:
    """Numbers, or codes into the classes' `levels`; NaN where a row has no target."""
    if not levels:
        reader = ColumnReader(schema.target_na, habits)
        return reader.numbers(cells, "as the target held numbers in training").values
    holes = ("", *schema.target_na, *set(AMONG_NUMBERS).difference(levels))
    written = ColumnReader(holes).labels(cells)
    codes = matched_levels(written.levels, levels)
    for label, code in zip(written.levels, codes, strict=True):
        if np.isnan(code):
            raise unknown("class", label, levels)
    return _recoded(written.values, codes)


def habits_of(schema: Schema, frame: pd.DataFrame, delimiter: str | None) -> Habits:
    """How new rows write their numbers: as they show themselves, or else as in training."""
    shown = learn_habits(frame, delimiter, schema.decimal if schema.decimal_given else None)
    if shown.decimal or not schema.decimal:
        return shown
    return Habits(schema.decimal, doubts_points=schema.decimal == ",")


def refuse_other_levels(field: Field, unseen: int, filled: int, example: str) -> None:
    """A column whose values are nearly all new is probably written in another way."""
    if filled >= FEWEST_JUDGED and unseen > MOST_UNSEEN * filled and not field.open_ended:
        raise InputError(
            f"{unseen:,} of its {filled:,} values never occurred in training, such as "
            f"{example!r:.40}, where it held {', '.join(map(repr, field.levels[:3])):.100}; "
            "write them as in training, or empty the column if they really are new"
        )


def _read(field: Field, cells: pd.Series, reader: ColumnReader) -> np.ndarray:
    if field.kind == "empty":
        return np.full(len(cells), np.nan)
    if field.kind == "presence":
        return reader.presence(cells).values
    if field.kind == "categories":
        return _level_codes(field, cells)
    try:
        values = reader.numbers(cells, "as the column held numbers in training").values
    except InputError:
        written = reader.labels(cells)
        if not set(written.levels) <= set(TRUTH):
            raise
        return _recoded(written.values, [TRUTH[level] for level in written.levels])
    if field.never_negative:
        return np.where(np.isin(values, NEGATIVE_NINES), np.nan, values)
    return values


def _level_codes(field: Field, cells: pd.Series) -> np.ndarray:
    written = ColumnReader(("", *field.na)).labels(cells)
    codes = _recoded(written.values, matched_levels(written.levels, field.levels))
    markers = _recoded(written.values, [level in AMONG_NUMBERS for level in written.levels])
    unseen = np.isnan(codes) & (markers == 0)
    if count := unseen.sum():
        example = written.levels[int(written.values[unseen.argmax()])]
        refuse_other_levels(field, count, count + np.count_nonzero(~np.isnan(codes)), example)
    for lost in set(LOST_BY_PANDAS).intersection(field.levels).difference(written.levels):
        if np.isnan(written.values).sum() >= FEWEST_JUDGED:
            warnings.warn(
                f"column {field.name!r} has holes and lacks the level {lost!r}, which pandas reads "
                "as a hole; give the model the file itself, or use keep_default_na=False",
                stacklevel=2,
            )
    return codes


def matched_levels(words: tuple[str, ...], levels: tuple[str, ...]) -> list[float]:
    """Each word's level: the same text, or else the only one with its letters or its value."""
    codes = dict.fromkeys(words, np.nan)
    keys: list[Callable[[str], Hashable]] = [_value, loosely, str]
    for key in keys:  # the later, stricter ones overrule
        known: dict[Hashable, float] = {}
        for code, level in enumerate(levels):
            known[key(level)] = np.nan if key(level) in known else code
        codes |= {word: known[key(word)] for word in words if key(word) in known}
    return list(codes.values())


def _value(word: str) -> float | str:
    """What is left of 01, 1.0 or True once a library has taken it for a number."""
    number = TRUTH.get(word.lower(), as_number(word))
    return word if number is None or abs(number) >= 2**53 else number


def _recoded(codes: np.ndarray, values: list[Any]) -> np.ndarray:
    return np.array([*values, np.nan], float)[np.nan_to_num(codes, nan=-1).astype(int)]
