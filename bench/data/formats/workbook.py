"""Excel workbooks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import openpyxl
import pandas as pd
from python_calamine import CalamineError

from missmark.core.errors import InputError, unknown
from missmark.data.formats.header import ROWS_SEARCHED, find_header
from missmark.data.formats.margins import tidy
from missmark.data.limits import check_bytes, check_size
from missmark.data.raw import Raw

Sheets = dict[str, Callable[[], Iterable[Sequence[Any]]]]
"""By title, a way to go through a sheet's rows from the top."""


def read_workbook(path: Path, target: str | None, sheet: str | None) -> Raw:
    with (_xls if path.suffix.lower() == ".xls" else _xlsx)(path) as sheets:
        heads = {title: _head(rows()) for title, rows in sheets.items()}
        sheet = _choose_sheet(heads, target, sheet)
        header = find_header(heads[sheet], target)
        rows, width = [], len(header.names)
        for row in islice(sheets[sheet](), header.rows_before_data, None):
            rows.append(row)
            width = max(width, len(row))
            check_size(len(rows), width)
    raw = tidy(pd.DataFrame(rows, dtype=object).reindex(columns=range(width)), header)
    raw.frame = raw.frame.infer_objects()
    if len(heads) > 1:
        raw.notes.append(f"read from the sheet {sheet!r}")
    return raw


@contextmanager
def _xlsx(path: Path) -> Iterator[Sheets]:
    # The size that a sheet states may be wrong either way, but that of its XML is not.
    with ZipFile(path) as archive:
        check_bytes(max((member.file_size for member in archive.infolist()), default=0))
    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
        for page in book.worksheets:
            page.reset_dimensions()
        yield {page.title: partial(page.iter_rows, values_only=True) for page in book.worksheets}


@contextmanager
def _xls(path: Path) -> Iterator[Sheets]:
    """The old format holds at most 65,536 rows of 256 columns, so it is read whole."""
    try:
        pages = pd.read_excel(
            path, None, header=None, dtype=object, na_filter=False, engine="calamine"
        )
    except CalamineError as error:
        raise ValueError(error) from None
    yield {
        title: page.where(page.notna() & page.ne(""), None).to_numpy().tolist
        for title, page in pages.items()
    }


def _head(rows: Iterable[Sequence[Any]]) -> list[list[str]]:
    """As text, and all as wide as the widest: a sheet leaves out the empty end of a row."""
    head = [
        ["" if cell is None else str(cell).strip() for cell in row]
        for row in islice(rows, ROWS_SEARCHED)
    ]
    width = max(map(len, head), default=0)
    return [row + [""] * (width - len(row)) for row in head]


def _choose_sheet(heads: dict[str, list[list[str]]], target: str | None, sheet: str | None) -> str:
    if sheet is not None:
        if sheet not in heads:
            raise unknown("sheet", sheet, heads)
        return sheet
    names = {
        title: find_header(rows, target).names
        for title, rows in heads.items()
        if any(map(any, rows))
    }
    if target is None:
        holding = [title for title in names if len(names[title]) > 1 and len(heads[title]) > 1]
    else:
        holding = [title for title in names if target in names[title]]
    if len(holding) > 1:
        what = "a table" if target is None else repr(target)
        raise InputError(f"several sheets have {what}; choose with --sheet: {', '.join(holding)}")
    return holding[0] if holding else max(heads, key=lambda title: len(heads[title]))
