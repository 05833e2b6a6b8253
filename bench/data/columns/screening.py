"""Columns that are not features, and numbers that are about to be mistaken for categories."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from missmark.core.errors import InputError
from missmark.data.columns.numerals import NUMBER, SYMBOLS
from missmark.data.columns.text import distinct, matches, share_matching
from missmark.data.limits import MOST_LEVELS

FEW = 20
DATES = "dates or times; derive numbers from them to use them"
ANY_NUMBER = "|".join(NUMBER.values())
DECORATED = rf"[<>=~≤≥(\-{SYMBOLS} ]*\d[\d.,' ]*[\pL°/²³*+)\-{SYMBOLS} ]{{0,10}}"
"""As in 12 kg, <0.5 and (300)."""
_TIME = r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([AaPp][Mm])? ?(Z|UTC|[-+]\d\d(:?\d\d)?)?"
_DAY = (
    r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.](\d\d|\d{4})"
    r"|\d{1,2}\.?[- ]\pL{3,9}\.?[- ]\d{2,4}|\pL{3,9}\.? \d{1,2}, \d{4}"
)
DATE = f"({_DAY})([T, ]+{_TIME})?|{_TIME}"
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uid|uuid|mrn|identifier))$|[a-z](Id|ID)$|(?i:^id[\W_])")
TIME_NAME = re.compile(r"(?i)(^|[\W_])(year|month|week|day|hour|time|age|rank)s?($|[\W_])")


class LeftOut(Exception):
    """A column is no feature. The reason is published, so it quotes no cell."""


def screen_numbers(name: str, numbers: np.ndarray, suspect: bool) -> None:
    seen = numbers[~np.isnan(numbers)]
    if len(seen) < FEW or (seen != np.round(seen)).any():
        return
    count = len(pd.unique(seen))
    if count == len(seen) and np.ptp(seen) < 1.5 * count and not TIME_NAME.search(name):
        raise LeftOut("an identifier: it numbers the rows")
    if suspect and count > max(FEW / 2, len(seen) / 100):
        raise LeftOut(_identifier(count, len(seen)))


def screen_dates(text: pa.ChunkedArray) -> None:
    if share_matching(distinct(text), DATE) > 0.8:
        raise LeftOut(DATES)


def screen_levels(levels: pa.Array, cells: int, suspect: bool) -> None:
    count = len(levels)
    words = 1 + pc.mean(pc.count_substring(levels, " ")).as_py()
    rarely_repeated = count > max(FEW, cells / 2) or count == cells > FEW / 2
    if words > 3 and (rarely_repeated or (words > 6 and count > 5 * FEW)):
        raise LeftOut("free text")
    if rarely_repeated or (suspect and count > max(FEW, cells / 20)):
        raise LeftOut(_identifier(count, cells))
    if count > MOST_LEVELS:
        raise LeftOut(f"{count:,} levels; the limit is {MOST_LEVELS:,}")


def _identifier(count: int, cells: int) -> str:
    advice = "" if count > 0.9 * cells else "; see --group"
    return f"an identifier: {count:,} different values in {cells:,} rows{advice}"


def refuse_spoilt_numbers(text: pa.ChunkedArray, other_fix: str) -> None:
    """Refuse text that is mostly numbers, unless it has so many other words that it is codes."""
    values = distinct(text)
    plain, decorated = matches(values, ANY_NUMBER), matches(values, DECORATED)
    words = len(values) - pc.sum(pc.or_(plain, decorated)).as_py()
    if words > FEW:
        return
    units = distinct(pc.replace_substring_regex(values, r"[\d., ]", ""))
    measured = words <= len(values) / 2 and (
        len(values) > (2 if len(units) == 1 else FEW / 2)
        or share_matching(values, r".*\d[.,]\d.*") > 0.5
    )
    if measured or max(share_matching(part, ANY_NUMBER) for part in (values, text)) >= 0.5:
        raise not_numbers(text, other_fix)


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
