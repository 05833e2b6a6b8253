"""Remove what people put among and below the rows: empty rows, the header again, and totals."""

import numpy as np
import pandas as pd

from missmark.data.formats.header import Header
from missmark.data.raw import Raw

TOTALS = {"total", "totals", "grand total", "sum", "average", "mean"}


def tidy(frame: pd.DataFrame, header: Header) -> Raw:
    """Name the columns, and remove what holds no data. The other rows keep their order."""
    width = frame.shape[1]
    names = header.names + [""] * width if header.written else map(str, range(1, width + 1))
    frame = frame.set_axis(list(names)[:width], axis="columns")
    frame = frame.iloc[:, used_columns(frame)]
    if (empty := is_empty_row(frame)).any():
        frame = frame[~empty]
    notes = list(header.notes)
    if header.written and (repeats := repeats_of_header(frame)).any():
        if header.is_numbers:
            notes.append(f"rows that equal the header, kept as data: {repeats.sum()}")
        else:
            frame = frame[~repeats]
            notes.append(f"repeats of the header, skipped: {repeats.sum()}")
    if len(frame) and ends_in_totals(frame.iloc[:, 0]):
        frame = frame.iloc[:-1]
        notes.append("the last row holds totals and is skipped")
    return Raw(frame.reset_index(drop=True), notes=notes)


def used_columns(frame: pd.DataFrame) -> list[int]:
    """The places of those that have a name or a value."""
    return [n for n, (name, cells) in enumerate(frame.items()) if name or not _blank(cells).all()]


def is_empty_row(frame: pd.DataFrame) -> np.ndarray:
    empty = np.ones(len(frame), bool)
    for _, cells in frame.items():
        if empty.any():
            empty[empty] = _blank(cells[empty])
    return empty


def _blank(cells: pd.Series) -> np.ndarray:
    return (cells.isna() | cells.astype("str").str.isspace()).to_numpy(bool)


def repeats_of_header(frame: pd.DataFrame) -> np.ndarray:
    same = np.ones(len(frame), bool)
    for name, cells in frame.items():
        if name and same.any():
            same[same] = (cells[same].astype("str").str.strip() == name).to_numpy(bool)
    return same


def ends_in_totals(first_column: pd.Series) -> bool:
    last = first_column.iloc[-1]
    return could_be_totals(last) and first_column.isin([last]).sum() == 1


def could_be_totals(cell: object) -> bool:
    return str(cell).strip(" :").lower() in TOTALS
