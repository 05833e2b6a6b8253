"""Take whatever holds a table: a file, a pandas, polars or Arrow frame, or an array."""

import os
from pathlib import Path
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd

from missmark.core.errors import InputError, about
from missmark.data.raw import Raw


class NotACell(InputError, TypeError):
    """scikit-learn expects a `TypeError` for an array of other objects than numbers and text."""


def as_raw(table: Any, known_column: str | None = None, sheet: str | None = None) -> Raw:
    if isinstance(table, Raw):
        return table
    if isinstance(table, str | os.PathLike):
        from missmark.data.formats.files import read_file

        with about(table):
            return read_file(Path(table).expanduser(), known_column, sheet)
    frame = as_frame(table)
    return Raw(_from_array(table) if frame is None else frame)


def as_frame(table: Any) -> pd.DataFrame | None:
    """Any library's frame as a pandas one; None for what is no frame."""
    if isinstance(table, pd.DataFrame):
        return table
    frame = nw.from_native(table, eager_only=True, pass_through=True)
    if not isinstance(frame, nw.DataFrame):
        return None
    # Arrow's own types keep whole numbers whole beside a hole.
    return frame.to_arrow().to_pandas(types_mapper=pd.ArrowDtype)


def _from_array(table: Any) -> pd.DataFrame:
    from sklearn.utils.validation import check_array

    # NumPy would turn the numbers in a list of mixed rows into text.
    kind = object if isinstance(table, list) else None
    try:
        array = check_array(table, dtype=kind, ensure_all_finite=False)
    except ValueError as error:
        raise InputError(str(error)) from None
    if array.dtype != object:
        return pd.DataFrame(array)
    if not np.vectorize(pd.api.types.is_scalar)(array).all():
        raise NotACell("each cell of the argument must be a string, a number or missing")
    return pd.DataFrame(array, dtype=object)
