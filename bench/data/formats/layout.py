"""Find the table among what people put around it: titles, empty rows and totals."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.data.raw import Raw

ROWS_SEARCHED = 100
TOTALS = {"total", "totals", "grand total", "sum", "average", "mean"}


def find_header(rows: Sequence[Sequence[str]], target: str | None) -> int:
    """The fullest row that names the target, or else the first that is as full as most."""
    filled = [sum(map(bool, row)) for row in rows]
    naming = [number for number, row in enumerate(rows) if target in row and filled[number] > 1]
    if naming:
        return max(naming, key=filled.__getitem__)
    if not any(filled):
        raise InputError("the file is empty")
    usual = Counter(filter(None, filled)).most_common(1)[0][0]
    return next(
        number for number, count in enumerate(filled) if count >= max(usual - 1, min(usual, 2))
    )


def tidy(frame: pd.DataFrame, target: str | None) -> Raw:
    """Remove the rows and unnamed columns that hold no data."""
    empty = np.ones(len(frame), bool)
    columns = []
    for number, (name, cells) in enumerate(frame.items()):
        if name or not _blank(cells).all():
            columns.append(number)
        empty[empty] = _blank(cells[empty])
    frame = frame.iloc[:, columns]
    if empty.any():
        frame = frame[~empty]
    notes = []
    if list(frame.columns).count(target) == 1:
        other = int(frame.columns[0] == target) % frame.shape[1]
        repeated = frame[target].isin([target]) & frame.iloc[:, other].isin([frame.columns[other]])
        if repeated.any():
            frame = frame[~repeated]
            notes.append(f"repeats of the header, skipped: {repeated.sum()}")
    if len(frame) and _ends_in_totals(frame.iloc[:, 0]):
        frame = frame.iloc[:-1]
        notes.append("the last row holds totals and is skipped")
    return Raw(frame, notes=notes)


def _blank(cells: pd.Series) -> np.ndarray:
    return (cells.isna() | cells.astype("str").str.isspace()).to_numpy(bool)


def _ends_in_totals(first_column: pd.Series) -> bool:
    last = first_column.iloc[-1]
    return str(last).strip(" :").lower() in TOTALS and first_column.isin([last]).sum() == 1
