"""`missmark.read_table`: a table as a run reads it, ready for an estimator."""

from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.core.settings import configure
from missmark.data.columns.choice import choose_columns
from missmark.data.columns.learning import ATTRIBUTE, type_column
from missmark.data.columns.numerals import learn_habits
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.schema import Field
from missmark.data.inputs import as_raw
from missmark.data.options import NO_GROUPS, Options
from missmark.data.sources import Loading, load_datasets
from missmark.data.table import Table


class Data(NamedTuple):
    x: pd.DataFrame
    y: pd.Series | None
    groups: np.ndarray | None


def read_table(table: Any, /, **options: Any) -> Data:
    """The features, target and groups of a file or a frame, in the order of an estimator's `fit`.

    The options are those of `missmark.run` for a table. An estimator that is fitted on `x` reads
    new rows as these were read. Without `target`, every row and column is kept, and `y` is None.
    """
    if options.get("target") is None:
        return Data(_unlabelled(table, **options), None, None)
    entry = {"path" if isinstance(table, str | PathLike) else "frame": table, **options}
    (read,) = load_datasets(entry, Loading(Path.cwd()))
    assert isinstance(read, Table)
    data = table_data(read)
    # Given no groups, an estimator would keep copies together by itself.
    return data._replace(groups=np.arange(len(read.y))) if entry.get("group") == NO_GROUPS else data


def table_data(table: Table) -> Data:
    """A table that was built from cells, as a frame that remembers how they were read."""
    schema = table.schema
    assert schema is not None
    columns = zip(schema.fields, table.x.T, strict=True)
    x = pd.DataFrame({field.name: _cells(field, values) for field, values in columns})
    x.attrs[ATTRIBUTE] = schema.to_json()
    y = np.array(schema.classes)[table.y] if schema.classes else table.y
    return Data(x, pd.Series(y, name=table.target), table.groups)


def _cells(field: Field, values: np.ndarray) -> Any:
    if field.levels:
        return pd.Categorical.from_codes(np.nan_to_num(values, nan=-1).astype(int), field.levels)
    return values


def _unlabelled(table: Any, sheet: str | None = None, **settings: Any) -> pd.DataFrame:
    """Only types are read here: what to leave out is for the model to say, not for a few rows."""
    options, raw = configure(Options, settings), as_raw(table, sheet=sheet)
    frame, left_out = choose_columns(raw, options, None)
    frame = frame.drop(columns=list(left_out))
    reader = ColumnReader(options.na, learn_habits(frame, raw.delimiter, options.decimal))
    for name, cells in frame.items():
        with suppress(InputError):  # dates, say, stay as they are written
            column = type_column(cells, reader, name in options.categorical)
            if not (np.abs(column.values) >= 2**53).any():
                frame[name] = _cells(column.as_field(name), column.values)
    return frame
