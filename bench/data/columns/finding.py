"""Find a schema's columns among those of new rows: by name, or by place if they have none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from missmark.core.errors import InputError, about
from missmark.data.columns.dates import read_moments
from missmark.data.columns.names import column_names
from missmark.data.columns.reader import loosely
from missmark.data.columns.schema import Schema
from missmark.data.formats.files import with_named_index
from missmark.data.inputs import as_raw
from missmark.data.raw import Raw


def find_columns(schema: Schema, table: Any) -> Raw:
    """The table with just the schema's columns, in the schema's order and still unread.

    Only the features of a date are already numbers.
    """
    # Any known name tells a file's header from the titles above it.
    raw = as_raw(table, schema.columns[0] if schema.named else None)
    frame, wanted = raw.frame, schema.names
    if _lacks_names(schema, raw, is_frame=isinstance(table, pd.DataFrame)):
        names = _names_by_place(schema, frame.shape[1])
    else:
        known = [*wanted, *schema.columns]
        if set(frame.index.names) & set(known):
            frame = with_named_index(frame)
        names = _respelt(column_names(frame), known)
    frame, names = _with_date_features(schema, frame, names)
    if names != wanted:
        counts = Counter(names)
        lacking = dict.fromkeys(each.column for each in schema.fields if not counts[each.name])
        if absent := ", ".join(map(repr, lacking)):
            raise InputError(f"the rows lack columns that the model was trained on: {absent:.300}")
        if twice := [name for name in wanted if counts[name] > 1]:
            raise InputError(f"several columns are named {twice[0]!r}; rename them")
        places = {name: place for place, name in enumerate(names)}
        frame = frame.iloc[:, [places[name] for name in wanted]]
    return replace(raw, frame=frame)


def _with_date_features(
    schema: Schema, frame: pd.DataFrame, names: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    """Rows from `read_table` have these features already, and others have their dates."""
    moments, derived = {}, {}
    for field in schema.fields:
        if (date := field.date) and field.name not in names and date.column in names:
            with about(f"column {date.column!r}"):
                if date.column not in moments:
                    cells = frame.iloc[:, names.index(date.column)]
                    read = read_moments(cells, date.na, date.order)
                    moments[date.column] = read.without(date.placeholders)
                derived[field.name] = moments[date.column].part(date.part)
    if not derived:
        return frame, names
    return pd.concat([frame, pd.DataFrame(derived, frame.index)], axis=1), [*names, *derived]


def _lacks_names(schema: Schema, raw: Raw, is_frame: bool) -> bool:
    """Whether the columns' labels only count them, or the model never knew any names."""
    labels = list(raw.frame.columns)
    written = set(map(str, labels))
    could_be_names = set(schema.names) <= written or set(schema.columns) <= written
    if labels == list(range(len(labels))):
        # pandas counts from 0, and a file without a header from 1.
        return not (is_frame and could_be_names) or _counts_from_one(schema.header)
    if raw.source and _counts_from_one(labels):
        return not could_be_names or _counts_from_one(schema.header)
    return not schema.named and not could_be_names


def _counts_from_one(names: Sequence[object]) -> bool:
    return bool(names) and list(names) == [str(n) for n in range(1, len(names) + 1)]


def _names_by_place(schema: Schema, width: int) -> list[str]:
    unlabelled = [name for name in schema.header if name != schema.target]
    for names in (schema.names, schema.columns, unlabelled, list(schema.header)):
        if len(names) == width:
            return names
    raise InputError(
        f"X has {width} features, but Missmark is expecting {len(schema.names)} features "
        f"as input, in this order: {', '.join(schema.names):.300}"
    )


def _respelt(names: list[str], wanted: list[str]) -> list[str]:
    """AGE stands for age, unless the rows have that too."""
    lacking, spare = set(wanted).difference(names), set(names).difference(wanted)
    spelling = {loosely(name): name for name in wanted if name in lacking}
    return [spelling.get(loosely(name), name) if name in spare else name for name in names]
