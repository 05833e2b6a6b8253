"""A schema for a frame whose every column is to be used, as an estimator's is."""

from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from missmark.core.errors import InputError, about
from missmark.data.columns.dates import date_features, read_moments
from missmark.data.columns.holes import AmbiguousHole
from missmark.data.columns.names import column_names
from missmark.data.columns.numerals import learn_habits
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.schema import Schema
from missmark.data.columns.screening import Dates, LeftOut
from missmark.data.columns.typed import Typed
from missmark.data.raw import Raw

ATTRIBUTE = "missmark"
"""The entry of a frame's `attrs` in which `read_table` leaves the schema, as JSON."""


def learn_schema(raw: Raw, categorical: Collection[int]) -> Schema:
    """Nothing is left out or taken for a code, unless `read_table` has already decided so.

    `categorical` holds the places of the columns whose numbers are labels.
    """
    frame = raw.frame
    habits = learn_habits(frame, raw.delimiter, None)
    earlier = Schema((), decimal=habits.decimal)
    if ATTRIBUTE in frame.attrs:
        earlier = Schema.from_json(frame.attrs[ATTRIBUTE])
    known, fields = {field.name: field for field in earlier.fields}, []
    for place, (name, (_, cells)) in enumerate(
        zip(column_names(frame), frame.items(), strict=True)
    ):
        before = known.get(name)
        reader = ColumnReader(before.na if before else (), habits)
        with about(f"column {name!r}"):
            if before and (before.kind == "presence" or before.date):
                fields.append(before)
                continue
            try:
                typed = {name: type_column(cells, reader, place in categorical)}
            except Dates:
                typed = date_features(name, read_moments(cells, (), None), ())
            if before and before.never_negative and name in typed:  # unless rescaled since
                typed[name].never_negative = not (typed[name].values < 0).any()
            fields += [column.as_field(feature) for feature, column in typed.items()]
    if not set(column_names(frame)) <= set(known):  # the frame has been reshaped since
        earlier = replace(earlier, header=())
    named = list(frame.columns) != list(range(frame.shape[1]))
    return replace(earlier, fields=tuple(fields), named=named)


def type_column(cells: pd.Series, reader: ColumnReader, categorical: bool) -> Typed:
    try:
        if categorical:
            return reader.labels(cells)
        return reader.infer(cells, "or name the column in `categorical`")
    except AmbiguousHole:
        return replace(reader, na=("", *reader.na)).labels(cells)
    except Dates:
        raise
    except LeftOut as reason:
        raise InputError(f"it holds {reason}") from None
