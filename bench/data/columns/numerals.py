"""Numbers as people write them: decimal commas, thousands separators, currency and per cent."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from missmark.core.errors import InputError
from missmark.data.columns.holes import AMONG_NUMBERS
from missmark.data.columns.text import GLANCE, all_match, as_text, distinct, is_text, without

ROWS_SAMPLED = 2000
SYMBOLS = "%$€£¥"
MINUS = "\N{MINUS SIGN}"
SPACERS = " '\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{RIGHT SINGLE QUOTATION MARK}"
THOUSANDS = {".": "," + SPACERS, ",": "." + SPACERS}
"""By decimal mark, like `NUMBER`."""
NUMBER = {
    mark: rf"[-+{MINUS}]?(((\d+|[1-9]\d{{0,2}}([{between}]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)"
    r"([eE][-+]?\d+)?|(?i:inf|infinity))"
    for mark, between in THOUSANDS.items()
}


@dataclass(frozen=True)
class Habits:
    """How a table writes its numbers. One column may settle what another leaves open."""

    decimal: str | None = None
    doubts_points: bool = False
    """Whether 1.234 might be a thousand and more."""
    markers: frozenset[str] = frozenset()
    """The words that its number columns use for a hole."""


def sample_rows(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.iloc[:: max(1, len(frame) // ROWS_SAMPLED)]


def learn_habits(frame: pd.DataFrame, delimiter: str | None, decimal: str | None) -> Habits:
    marks, markers = set(), set()
    for _, cells in sample_rows(frame).items():
        if not is_text(cells):
            continue
        text = as_text(cells)
        numerals = without(text, AMONG_NUMBERS)
        fitting = [mark for mark, pattern in NUMBER.items() if all_match(numerals, pattern)]
        if fitting and numerals.null_count < len(numerals):
            markers |= set(AMONG_NUMBERS).intersection(distinct(text).to_pylist())
        if len(fitting) == 1:
            marks |= set(fitting)
    if decimal is None and len(marks) == 1:
        (decimal,) = marks
    doubts_points = decimal == "," or (decimal is None and (bool(marks) or delimiter == ";"))
    return Habits(decimal, doubts_points, frozenset(markers))


def plain_numbers(cells: pd.Series, habits: Habits) -> np.ndarray | None:
    """A short cut for the usual column of text, which needs no trimming and has no markers."""
    if habits.doubts_points or not isinstance(cells.dtype, pd.StringDtype):
        return None
    return _cast(pa.chunked_array(pa.array(cells)))


def parse_numbers(text: pa.ChunkedArray, habits: Habits) -> np.ndarray | None:
    """The column as float64, or None unless every cell is a number or null."""
    if not habits.doubts_points and (plain := _cast(text)) is not None:
        return plain
    text = _without_symbol(text)
    point, comma = _read(text, "."), _read(text, ",")
    if point is None or comma is None:
        return comma if point is None else point
    differing = np.flatnonzero((point != comma) & ~np.isnan(point))
    if len(differing) and habits.decimal is None:
        row = differing[0]
        raise InputError(
            f"{text[row].as_py()!r} could be {point[row]:g} or {comma[row]:g}; "
            "name the decimal mark with --decimal . or --decimal ,"
        )
    return comma if habits.decimal == "," else point


def _without_symbol(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """A unit that every cell shares changes no model, so it can go."""
    first = "".join(text.drop_null()[:1].to_pylist())
    for symbol in SYMBOLS:
        if symbol in first and pc.all(pc.match_substring(text, symbol)).as_py():
            return pc.utf8_trim_whitespace(pc.replace_substring(text, symbol, ""))
    return text


def _read(text: pa.ChunkedArray, mark: str) -> np.ndarray | None:
    if not all_match(text, NUMBER[mark]):
        return None
    if pc.any(pc.match_substring_regex(text, f"[{THOUSANDS[mark]}{MINUS}]")).as_py():
        for separator in THOUSANDS[mark]:
            text = pc.replace_substring(text, separator, "")
        text = pc.replace_substring(text, MINUS, "-")
    return _cast(pc.replace_substring(text, mark, "."))


def _cast(text: pa.ChunkedArray) -> np.ndarray | None:
    with suppress(pa.ArrowInvalid):
        pc.cast(text[:GLANCE], pa.float64())  # Arrow is slow to fail on a long column
        return pc.cast(text, pa.float64()).to_numpy()
    return None
