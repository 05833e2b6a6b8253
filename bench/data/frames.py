"""`missmark.read_table`: a table as a run reads it, ready for an estimator."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from missmark.data.sources import Loading, load_datasets
from missmark.data.table import Table


class Data(NamedTuple):
    x: pd.DataFrame
    y: pd.Series
    groups: np.ndarray | None


def read_table(table: str | Path | pd.DataFrame, /, **options: Any) -> Data:
    """The features, target and groups, in the order of an estimator's `fit`.

    The options are those of `missmark.run` for a table. Levels and classes come back as text.
    """
    entry = {"frame" if isinstance(table, pd.DataFrame) else "path": table, **options}
    (read,) = load_datasets(entry, Loading(Path.cwd()))
    assert isinstance(read, Table)
    features = {
        column.name: pd.Categorical.from_codes(
            np.nan_to_num(cells, nan=-1).astype(int), column.levels
        )
        if column.levels
        else cells
        for column, cells in zip(read.columns, read.x.T, strict=True)
    }
    y = np.array(read.classes)[read.y] if read.classes else read.y
    return Data(pd.DataFrame(features), pd.Series(y, name=read.target), read.groups)
