"""Read every feature column, leaving out those that have nothing to teach."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from missmark.core.errors import InputError, about
from missmark.data.columns import screening
from missmark.data.columns.codes import doubts
from missmark.data.columns.dates import NotDates, date_features, learn_moments
from missmark.data.columns.names import SAVED_INDEX, names_identifier, words
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.screening import Dates, LeftOut
from missmark.data.columns.typed import Typed
from missmark.data.limits import MOST_LEVELS
from missmark.data.options import Options

RAREST_PRESENCE = 0.05
"""With fewer cells empty, or fewer filled, a column's presence says too little to keep."""


def read_features(
    frame: pd.DataFrame, rows: np.ndarray, reader: ColumnReader, options: Options, published: bool
) -> Iterator[tuple[str, Typed | str]]:
    """Each feature's name with its cells in `rows`, or a column's with why it is left out."""
    chosen = slice(None) if len(rows) == len(frame) else rows  # a slice copies nothing
    only_unnamed = "column 1" if "column 2" not in frame else None
    for name, whole in frame.items():
        result: Mapping[str, Typed | str]
        cells, declared = whole.iloc[chosen], name in (*options.categorical, *options.numeric)
        with about(f"column {name!r}"):
            try:
                if declared:
                    result = {name: _declared(cells, reader, name in options.categorical)}
                else:
                    index = name == only_unnamed or bool(SAVED_INDEX.fullmatch(words(name)))
                    # A publisher marks its identifiers, so a feature merely named like one stays.
                    suspect = not published and names_identifier(name)
                    try:
                        result = {name: _guessed(name, cells, reader, index, suspect)}
                    except Dates:
                        result = _from_dates(name, cells, reader, options)
            except LeftOut as reason:
                result = {name: str(reason)}
            except InputError as error:
                if declared or not published:
                    raise
                result = {name: str(error)}
        yield from result.items()


def _from_dates(
    name: str, cells: pd.Series, reader: ColumnReader, options: Options
) -> dict[str, Typed]:
    try:
        moments, na = learn_moments(cells, reader, options.dates)
    except NotDates:
        raise LeftOut("dates, of which some cannot be read; write them like 2024-01-31") from None
    _count_observed(Typed(moments.local))
    return date_features(name, moments, na)


def _declared(cells: pd.Series, reader: ColumnReader, categorical: bool) -> Typed:
    if categorical:
        column = reader.labels(cells)
    else:
        column = replace(reader, codes=None).numbers(cells, "or take the column out of --numeric")
    _count_observed(column)
    if len(column.levels) > MOST_LEVELS:
        raise InputError(f"{len(column.levels):,} levels pass the limit of {MOST_LEVELS:,}")
    return column


def _guessed(
    name: str, cells: pd.Series, reader: ColumnReader, index: bool, suspect: bool
) -> Typed:
    try:
        column = reader.infer(cells, "or name the column in --categorical or --drop")
    except InputError:
        if not suspect:
            raise
        column = reader.labels(cells)  # such as 17, 18 and 18b
    observed = _count_observed(column)
    if not column.levels:
        screening.screen_numbers(name, column.values, index, suspect)
        column.notes += doubts(column.values)
        return column
    try:
        screening.screen_levels(pa.array(column.levels), observed, suspect)
    except LeftOut:
        presence = reader.presence(cells)
        filled = presence.values.mean()
        if min(filled, 1 - filled) < RAREST_PRESENCE:
            raise
        return presence
    return column


def _count_observed(column: Typed) -> int:
    if not (observed := np.count_nonzero(~np.isnan(column.values))):
        raise LeftOut("no values")
    return int(observed)
