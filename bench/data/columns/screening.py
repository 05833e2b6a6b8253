"""Columns that are not features, and numbers that are about to be mistaken for categories."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from missmark.core.errors import InputError
from missmark.data.columns.names import MEASUREMENT, words
from missmark.data.columns.numerals import NUMBER, SYMBOLS
from missmark.data.columns.text import distinct, matches, share_matching
from missmark.data.limits import MOST_LEVELS

FEW = 20
ANY_NUMBER = "|".join(NUMBER.values())
DECORATED = rf"[<>=~≤≥(\-{SYMBOLS} ]*\d[\d.,' ]*([\pL°/²³*+){SYMBOLS} ]{{0,10}}|-)"
"""As in 12 kg, <0.5 and (300)."""
CLOCK = (
    r"(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))? ?(?P<half>[AaPp][Mm])? ?"
    r"(?:Z|UTC|(?P<zone_hours>[-+]\d\d)(?::?(?P<zone_minutes>\d\d))?)?"
)
DAY = (
    r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.](?:\d\d|\d{4})"
    r"|\d{1,2}\.?[- ]\pL{3,9}\.?[- ]\d{2,4}|\pL{3,9}\.? \d{1,2}, \d{4}"
)
DATE = f"(?:{DAY})|(?:(?:{DAY})[T, ]+)?{CLOCK}"
DATE_OBJECTS = {"datetime64", "datetime", "date", "time", "period"}
IDENTIFIER = "an identifier"
MOST_GRADES = 15
"""So few whole numbers lose little as categories, and are often meant as such."""


class LeftOut(Exception):
    """A column is no feature. The reason is published, so it quotes no cell."""


class Dates(LeftOut):
    """A column is no feature as it stands, but features can be derived from it."""

    def __str__(self) -> str:
        return "dates or times"


def screen_objects(cells: pd.Series) -> None:
    kind = pd.api.types.infer_dtype(cells)
    if kind in DATE_OBJECTS or cells.dtype.kind == "M":
        raise Dates
    if kind in {"bytes", "complex", "unknown-array"} or (
        cells.dtype == object and not all(map(pd.api.types.is_scalar, cells))
    ):
        raise LeftOut("neither numbers nor categories")


def screen_numbers(name: str, numbers: np.ndarray, index: bool, suspect: bool) -> None:
    """`index` and `suspect` say that the name is that of a saved index, or of an identifier."""
    seen = numbers[~np.isnan(numbers)]
    if len(seen) < FEW or (seen != np.round(seen)).any():
        return
    count = len(pd.unique(seen))
    if index and count > max(FEW / 2, len(seen) / 4):
        raise LeftOut(f"{IDENTIFIER}: a saved index")
    # In a short table, real measurements may well fill a range without a repeat.
    dense = count == len(seen) and np.ptp(seen) < 1.5 * count
    if dense and (seen.min() in (0, 1) or count >= 5 * FEW) and not MEASUREMENT.search(words(name)):
        raise LeftOut(f"{IDENTIFIER}: it numbers the rows")
    if suspect and count > max(FEW / 2, len(seen) / 100):
        raise LeftOut(_identifier(count, len(seen)))


def screen_dates(text: pa.ChunkedArray) -> None:
    if share_matching(distinct(text), DATE) > 0.8:
        raise Dates


def screen_levels(levels: pa.Array, cells: int, suspect: bool) -> None:
    count = len(levels)
    length = 1 + pc.mean(pc.count_substring(levels, " ")).as_py()
    rarely_repeated = count > max(FEW, cells / 2) or count == cells > FEW / 2
    if length > 3 and (rarely_repeated or (length > 6 and count > 5 * FEW)):
        raise LeftOut("free text")
    if rarely_repeated or (suspect and count > max(FEW, cells / 20)):
        raise LeftOut(_identifier(count, cells))
    if count > MOST_LEVELS:
        raise LeftOut(f"{count:,} levels; the limit is {MOST_LEVELS:,}")


def _identifier(count: int, cells: int) -> str:
    advice = "" if count > 0.9 * cells else "; see --group"
    return f"{IDENTIFIER}: {count:,} different values in {cells:,} rows{advice}"


def screen_mixture(text: pa.ChunkedArray, other_fix: str) -> list[str]:
    """Refuse measurements with stray text among them. Grades, such as 1, 2 and 3+, get a note."""
    values = distinct(text)
    plain = matches(values, ANY_NUMBER)
    numerals = values.filter(pc.or_(plain, matches(values, DECORATED)))
    units = distinct(pc.replace_substring_regex(numerals, r"[\d., ]", ""))
    others = len(values) - len(numerals)
    if not len(numerals) or max(others, len(units)) > FEW:
        return []  # so many other words are codes
    repeats = pc.sum(pc.is_in(text, numerals)).as_py() / len(numerals)
    fractions = share_matching(numerals, r".*\d[.,]\d*[1-9].*")
    if pc.any(plain).as_py() and len(numerals) <= MOST_GRADES and repeats >= 2 and not fractions:
        return ["read as categories, since not all the values are numbers"]
    measured = others <= len(values) / 2 and (
        len(values) > (2 if len(units) == 1 else FEW / 2) or fractions > 0.5
    )
    if measured or max(share_matching(part, ANY_NUMBER) for part in (values, text)) >= 0.5:
        raise not_numbers(text, other_fix)
    return []


def not_numbers(text: pa.ChunkedArray, other_fix: str) -> InputError:
    values = distinct(text)
    strays = values.filter(pc.invert(matches(values, ANY_NUMBER)))
    if len(strays):
        return InputError(
            f"{strays[0].as_py()!r:.40} is not a number; correct it, "
            f"add it to --na if it marks a hole, {other_fix}"
        )
    first, second = (values.filter(pc.invert(matches(values, p)))[0] for p in NUMBER.values())
    return InputError(
        f"{first.as_py()!r} and {second.as_py()!r} use different decimal marks; "
        f"write them alike, {other_fix}"
    )
