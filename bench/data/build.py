"""From a frame of cells to a `Table`."""

import numpy as np
import pandas as pd

from missmark.data.options import Options
from missmark.data.splits import cap_rows, check_splittable
from missmark.data.table import Column, Table
from missmark.errors import InputError, unknown


def build_table(frame: pd.DataFrame, options: Options, name: str, credit: str = "") -> Table:
    if options.target is None:
        raise InputError(f"{name}: name the column to predict with `target`")
    roles = [options.target, *options.drop, *filter(None, [options.group])]
    for column in [*roles, *options.categorical]:
        if column not in frame:
            raise unknown("column", column, frame.columns)
    frame = frame[frame[options.target].notna()]
    labels = frame[options.target]
    classify = labels.dtype.kind not in "iuf" or labels.nunique() == 2
    y, classes = _read(labels, options.task == "classification" if options.task else classify)
    read = {
        column: _read(cells, column in options.categorical or cells.dtype.kind not in "iuf")
        for column, cells in frame.drop(columns=roles).items()
    }
    y = y.astype(np.int64) if classes else y
    strata = y if classes else np.zeros(len(y), np.int64)
    rows = cap_rows(strata, options.max_rows or len(y))
    groups = pd.factorize(frame[options.group])[0][rows] if options.group else None
    check_splittable(strata[rows], groups)
    x = np.column_stack([values[rows] for values, _ in read.values()])
    columns = tuple(Column(column, levels) for column, (_, levels) in read.items())
    name = options.name or name
    return Table(name, x, y[rows], columns, classes, groups, target=options.target, credit=credit)


def _read(cells: pd.Series, categorical: bool) -> tuple[np.ndarray, tuple[str, ...]]:
    if not categorical:
        return cells.to_numpy(np.float64), ()
    codes, levels = pd.factorize(cells, sort=True)
    return np.where(codes < 0, np.nan, codes), tuple(map(str, levels))
