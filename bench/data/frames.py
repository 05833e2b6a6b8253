"""`missmark.read_table`: a table as a run reads it, ready for an estimator."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, about
from missmark.core.settings import configure
from missmark.data.build import build_table
from missmark.data.columns.learning import ATTRIBUTE, type_column
from missmark.data.columns.names import column_names
from missmark.data.columns.numerals import learn_habits
from missmark.data.columns.reader import ColumnReader, loosely
from missmark.data.columns.schema import Field
from missmark.data.columns.screening import Dates
from missmark.data.formats.files import with_named_index
from missmark.data.inputs import as_raw
from missmark.data.options import NO_GROUPS, Options
from missmark.data.raw import Raw
from missmark.data.table import Table

TIME_LEVEL, WEIGHT_LEVEL = "missmark_time", "missmark_weight"
"""Levels of the index, which follows the rows through any selection and is never a feature."""


class Data(NamedTuple):
    x: pd.DataFrame
    y: pd.Series | None
    groups: np.ndarray | None


def read_table(table: Any, /, *, sheet: str | None = None, **settings: Any) -> Data:
    """Read a file or a DataFrame as a run would, and return `(x, y, groups)` for `fit`.

    The keywords are a run's options for a table, such as `target` and `drop`. A model fitted on `x`
    reads new rows in the same way. If the table has no column named `target`, every row and column
    is kept, and `y` is None.
    """
    options = configure(Options, settings)
    raw = as_raw(table, options.target, sheet)
    raw = replace(raw, frame=with_named_index(raw.frame))
    with about(table if raw.source else "the DataFrame"):
        if _lacks_target(raw.frame, options.target):
            return Data(_unlabelled(raw, options), None, None)
        data = table_data(build_table(raw, options))
    # Given no groups, an estimator would keep copies together by itself.
    return data._replace(groups=np.arange(len(data.x))) if options.group == NO_GROUPS else data


def table_data(table: Table) -> Data:
    """A table that was built from cells, as a frame that remembers how they were read.

    A fixed test set is not among the rows.
    """
    schema, rows = table.schema, table.learning
    assert schema is not None
    columns = zip(schema.fields, table.x[rows].T, strict=True)
    x = pd.DataFrame({field.name: _cells(field, values) for field, values in columns})
    for level, values in (TIME_LEVEL, table.times), (WEIGHT_LEVEL, table.weights):
        if values is not None:
            x = x.set_index(pd.Index(values[rows], name=level), append=True)
    x.attrs[ATTRIBUTE] = schema.to_json()
    y = np.array(schema.classes)[table.y] if schema.classes else table.y
    groups = None if table.groups is None else table.groups[rows]
    return Data(x, pd.Series(y[rows], x.index, name=table.target), groups)


def carried(frame: pd.DataFrame, level: str) -> np.ndarray | None:
    """The rows' times or weights, if `table_data` gave them any."""
    if level not in frame.index.names:
        return None
    return frame.index.get_level_values(level).to_numpy(float)


def _cells(field: Field, values: np.ndarray) -> Any:
    if field.levels:
        return pd.Categorical.from_codes(np.nan_to_num(values, nan=-1).astype(int), field.levels)
    return values


def _lacks_target(frame: pd.DataFrame, target: str | None) -> bool:
    """A column's name in another case is a slip, which is left for `build_table` to point out.

    A name that is merely like it may be another column's: new rows have `admitted`, and lack
    `readmitted`.
    """
    names = column_names(frame)
    if target in names:
        return bool(frame.iloc[:, names.index(target)].isna().all())
    return target is None or loosely(target) not in map(loosely, names)


def _unlabelled(raw: Raw, options: Options) -> pd.DataFrame:
    """Only types are read here: what to leave out is for the model to say, not for a few rows."""
    frame = raw.frame.set_axis(column_names(raw.frame), axis="columns")
    frame = frame.drop(columns=[options.target, *options.drop], errors="ignore")
    reader = ColumnReader(options.na, learn_habits(frame, raw.delimiter, options.decimal))
    for place, (name, cells) in enumerate(frame.items()):
        with suppress(InputError, Dates):  # such columns stay as they are written
            column = type_column(cells, reader, name in options.categorical)
            if not (np.abs(column.values) >= 2**53).any():
                frame.isetitem(place, _cells(column.as_field(name), column.values))
    return frame
