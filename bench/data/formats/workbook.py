"""Excel workbooks."""

from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd

from missmark.core.errors import InputError, unknown
from missmark.data.formats.layout import ROWS_SEARCHED, find_header, tidy
from missmark.data.limits import check_size
from missmark.data.raw import Raw


def read_workbook(path: Path, target: str | None, sheet: str | None) -> Raw:
    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
        heads = {page.title: _head(page) for page in book.worksheets}
        sheet = _choose_sheet(heads, target, sheet)
        header = find_header(heads[sheet], target)
        rows = []
        for row in book[sheet].iter_rows(min_row=header + 2, values_only=True):
            rows.append(row)
            check_size(len(rows), len(row))
    frame = pd.DataFrame(rows, dtype=object)
    names = heads[sheet][header]
    width = max(len(names), frame.shape[1])
    frame = frame.reindex(columns=range(width))
    raw = tidy(frame.set_axis(names + [""] * (width - len(names)), axis="columns"), target)
    raw.frame = raw.frame.infer_objects()
    if len(heads) > 1:
        raw.notes.append(f"read from the sheet {sheet!r}")
    return raw


def _head(page: Any) -> list[list[str]]:
    page.reset_dimensions()  # some writers state a wrong size, which would cut the table short
    rows = islice(page.iter_rows(values_only=True), ROWS_SEARCHED)
    return [["" if cell is None else str(cell).strip() for cell in row] for row in rows]


def _choose_sheet(heads: dict[str, list[list[str]]], target: str | None, sheet: str | None) -> str:
    if sheet is not None:
        if sheet not in heads:
            raise unknown("sheet", sheet, heads)
        return sheet
    holding = [
        title
        for title, rows in heads.items()
        if any(map(any, rows)) and target in rows[find_header(rows, target)]
    ]
    if len(holding) > 1:
        raise InputError(
            f"several sheets have {target!r}; choose with --sheet: {', '.join(holding)}"
        )
    return holding[0] if holding else max(heads, key=lambda title: len(heads[title]))
