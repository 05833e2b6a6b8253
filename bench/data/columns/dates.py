"""Dates and times, however they are written, and the few numbers that a model gets from them."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from missmark.core.errors import InputError
from missmark.data.columns.codes import spelt
from missmark.data.columns.holes import AMONG_NUMBERS
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.schema import DateOrder, DatePart, Part
from missmark.data.columns.screening import CLOCK, DAY
from missmark.data.columns.text import as_text, distinct, without
from missmark.data.columns.typed import Typed

MOMENT = rf"^(?P<day>{DAY}|\d{{4}}-\d\d)?(?:[T, ]*{CLOCK})?$"
WITH_MONTH_NAME = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%d %B %y")
PLAIN_FORMATS = ("%Y %m %d", "%Y %m", *WITH_MONTH_NAME)
FORMATS: dict[DateOrder, tuple[str, ...]] = {
    "dmy": ("%d %m %Y", "%d %m %y"),
    "mdy": ("%m %d %Y", "%m %d %y"),
    "ymd": ("%y %m %d",),
}
HOUR, SECONDS_A_DAY = 3600, 86_400
CYCLES: dict[Part, float] = {"month": 365.0, "weekday": 7.0, "hour": 1.0}
"""The days after which each comes round again."""
ZERO_DATES = ("0000-00-00", "0000-00-00 00:00:00", "00/00/0000", "00.00.0000")
PLACEHOLDERS = (
    *("0001-01-01", "1753-01-01", "1800-01-01", "1899-12-30", "1899-12-31", "1900-01-01"),
    *("1970-01-01", "2099-12-31", "2999-12-31", "9999-01-01", "9999-09-09", "9999-12-31"),
)
"""What databases and spreadsheets write where they must have a date and know none."""


class NotDates(InputError):
    """Some cell is no date, in any order of day and month."""


@dataclass(frozen=True)
class Moments:
    local: np.ndarray
    """Seconds since 1970 on the clock as it was written; NaN is a hole."""
    universal: np.ndarray
    """The same without the offset of its time zone, which gives the true order."""
    order: DateOrder | None
    """None if no cell depends on it."""
    dated: bool
    """False for times of day alone."""
    placeholders: tuple[str, ...] = ()
    """The days that have been made holes."""

    def without(self, placeholders: Collection[str]) -> "Moments":
        holes = np.isin(self.local // SECONDS_A_DAY, _day_numbers(placeholders))
        local, universal = (np.where(holes, np.nan, each) for each in (self.local, self.universal))
        return replace(self, local=local, universal=universal, placeholders=tuple(placeholders))

    def without_placeholders(self) -> "Moments":
        """One must stand alone: outside the other days, and further than any step among them."""
        days = np.unique(self.local[~np.isnan(self.local)] // SECONDS_A_DAY)
        suspects = _day_numbers(PLACEHOLDERS)
        if len(rest := np.setdiff1d(days, suspects)) < 2:
            return self
        gaps = np.maximum(rest[0] - suspects, suspects - rest[-1])
        alone = gaps > max(np.ptp(rest) / 4, 3 * np.diff(rest).max())
        return self.without(np.compress(alone & np.isin(suspects, days), PLACEHOLDERS).tolist())

    def part(self, part: Part) -> np.ndarray:
        if part != "hour" and not self.dated and not np.isnan(self.local).all():
            raise InputError("it holds only times of day, and held dates in training")
        if part == "date":
            return self.universal / SECONDS_A_DAY
        if part == "hour":
            return self.local % SECONDS_A_DAY / HOUR
        days = pd.DatetimeIndex(pd.to_datetime(self.local // SECONDS_A_DAY, unit="D"))
        return (days.month if part == "month" else days.day_of_week + 1).to_numpy(float)

    def cycles(self) -> list[Part]:
        """Those that the column goes through twice, in steps that are small enough to show them."""
        days = np.unique(self.local[~np.isnan(self.local)]) / SECONDS_A_DAY
        return [
            part
            for part, length in CYCLES.items()
            if self.dated
            and len(days) > 1
            and np.diff(days).min() < length <= np.ptp(days) / 2
            and np.nanmin(values := self.part(part)) < np.nanmax(values)
        ]


def _day_numbers(days: Collection[str]) -> np.ndarray:
    return np.array(list(days), "datetime64[D]").astype(float)


def date_features(
    name: str, moments: Moments, na: Collection[str], cycles_only: bool = False
) -> dict[str, Typed]:
    """By their names, such as `admitted (weekday)`."""
    own: list[Part] = [] if cycles_only else ["date" if moments.dated else "hour"]
    how = moments.order, tuple(filter(None, na)), moments.placeholders
    notes = [f"{day} is read as a hole; --na '' keeps it" for day in moments.placeholders]
    return {
        f"{name} ({part})": Typed(moments.part(part), notes=notes, date=DatePart(name, part, *how))
        for part in own + moments.cycles()
    }


def learn_moments(
    cells: pd.Series, reader: ColumnReader, order: DateOrder | None
) -> tuple[Moments, tuple[str, ...]]:
    """A training table's dates, and their markers of a hole. Codes such as -999 are among them."""
    na = (*reader.na, *map(spelt, sorted(reader.codes or ())))
    moments = read_moments(cells, na, order)
    return moments if reader.codes is None else moments.without_placeholders(), na


def read_moments(cells: pd.Series, na: Collection[str], order: DateOrder | None) -> Moments:
    if isinstance(cells.dtype, pd.PeriodDtype):
        cells = cells.dt.to_timestamp()
    text = without(as_text(cells), [*AMONG_NUMBERS, "NaT", *ZERO_DATES, *na])
    found, filled = pc.extract_regex(text, MOMENT), text.is_valid().to_numpy()

    def piece(name: str) -> pa.ChunkedArray:
        return without(pc.struct_field(found, name), [""])

    def number(name: str) -> np.ndarray:
        digits = pc.replace_substring(piece(name), ",", ".")
        return pc.cast(digits, pa.float64()).fill_null(0).to_numpy()

    day, half = piece("day"), pc.utf8_lower(piece("half"))
    dated = day.null_count < len(day)
    hour, minute, second = map(number, ("hour", "minute", "second"))
    wrong = filled & ((day if dated else found).is_null().to_numpy() | (hour > 24) | (minute > 59))
    if wrong.any():
        raise _not_a_date(text[int(wrong.argmax())].as_py())
    afternoon = pc.equal(half, "pm").fill_null(False).to_numpy()
    hour = np.where(half.is_valid().to_numpy(), hour % 12 + 12 * afternoon, hour)
    local = np.where(filled, hour * HOUR + minute * 60 + second, np.nan)
    if dated:
        written = distinct(day)
        days, order = _days(pd.Series(written.to_pylist()), order)
        local += pa.array(days).take(pc.index_in(day, written)).to_numpy() * SECONDS_A_DAY
    zone = number("zone_hours")
    offset = zone * HOUR + np.copysign(number("zone_minutes") * 60, zone)
    return Moments(local, local - offset, order, dated)


def _days(written: pd.Series, given: DateOrder | None) -> tuple[np.ndarray, DateOrder | None]:
    """Days since 1970, and the one order of day, month and year that fits every cell."""
    words = written.str.replace(r"[-/., ]+", " ", regex=True)

    def read(formats: tuple[str, ...], days: np.ndarray) -> np.ndarray:
        for form in formats:
            if np.isnan(days).any():
                stamps = pd.to_datetime(words, format=form, errors="coerce")
                days = np.fmax(days, (stamps - pd.Timestamp("1970")).dt.days.to_numpy(float))
        return days

    plain = read(PLAIN_FORMATS, np.full(len(words), np.nan))
    if not np.isnan(plain).any():
        return plain, given
    readings = {order: read(FORMATS[order], plain) for order in ([given] if given else FORMATS)}
    fitting = [order for order, days in readings.items() if not np.isnan(days).any()]
    if not fitting:
        unread = min((np.isnan(days) for days in readings.values()), key=np.sum)
        raise _not_a_date(written[unread.argmax()], given)
    first = readings[fitting[0]]
    for other in fitting[1:]:
        if len(differing := np.flatnonzero(readings[other] != first)):
            row = differing[0]
            one, two = (np.datetime64(int(days[row]), "D") for days in (first, readings[other]))
            raise InputError(
                f"{written[row]!r} could be {one} or {two}; write the dates in that form, or give "
                f"their order with --dates {fitting[0]} or --dates {other} when the table is read"
            )
    return first, fitting[0] if len(fitting) == 1 else None


def _not_a_date(cell: str, order: DateOrder | None = None) -> NotDates:
    return NotDates(
        f"{cell!r:.40} is not a date{f' in the order {order}' if order else ' or time'}; "
        "write it like 2024-01-31 14:30, or add it to --na if it marks a hole"
    )
