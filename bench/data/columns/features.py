"""Read every feature column, leaving out those that have nothing to teach."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from missmark.core.errors import InputError, about
from missmark.data.columns.reader import ColumnReader, Typed
from missmark.data.columns.screening import ID_NAME, LeftOut, screen_levels, screen_numbers
from missmark.data.limits import MOST_LEVELS
from missmark.data.options import Options


def read_features(
    frame: pd.DataFrame, rows: np.ndarray, reader: ColumnReader, options: Options, published: bool
) -> Iterator[tuple[str, Typed | str]]:
    """Each column's name with its cells in `rows`, or with the reason for leaving it out."""
    chosen = slice(None) if len(rows) == len(frame) else rows  # a slice copies nothing
    for name, cells in frame.items():
        result: Typed | str
        with about(f"column {name!r}"):
            try:
                result = _read(name, cells.iloc[chosen], reader, options, published)
            except LeftOut as reason:
                result = str(reason)
            except InputError as error:
                if not published or name in (*options.categorical, *options.numeric):
                    raise
                result = str(error)
        yield name, result


def _read(
    name: str, cells: pd.Series, reader: ColumnReader, options: Options, published: bool
) -> Typed:
    if name in options.categorical:
        column = reader.labels(cells)
    elif name in options.numeric:
        column = reader.numbers(cells, "or take the column out of --numeric")
    else:
        column = reader.infer(cells, "or name the column in --categorical or --drop")
    observed = np.count_nonzero(~np.isnan(column.values))
    if not observed:
        raise LeftOut("no values")
    # A publisher marks its identifiers, so a feature that is merely named like one stays.
    suspect = not published and bool(ID_NAME.search(name))
    if name in options.categorical:
        if len(column.levels) > MOST_LEVELS:
            raise InputError(f"{len(column.levels):,} levels pass the limit of {MOST_LEVELS:,}")
    elif column.levels:
        screen_levels(pa.array(column.levels), int(observed), suspect)
    elif name not in options.numeric:
        screen_numbers(name, column.values, suspect)
    return column
