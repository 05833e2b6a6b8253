"""Go through a text or Parquet file a few rows at a time. Other formats are read whole."""

import csv
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from io import TextIOWrapper
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from missmark.core.errors import InputError, about
from missmark.data.formats import delimited, margins
from missmark.data.formats.files import PARQUET, TEXT, read_file, reading_as
from missmark.data.formats.header import ROWS_SEARCHED, Header
from missmark.data.formats.text import encoding_of, lines_of, open_bytes
from missmark.data.limits import check_size
from missmark.data.raw import Raw

TEXT_AT_ONCE = 2**22
"""In characters."""
PARQUET_CELLS_AT_ONCE = 2**19

Chunks = Callable[[], Iterator[Raw]]
"""Each call goes through the rows from the top."""


def open_chunks(
    path: Path, known_column: str | None, sheet: str | None = None, levels: Collection[str] = ()
) -> Chunks:
    """The rows of `read_file`, and also those of a text file whose fields are all empty.

    A last row that starts with one of the known `levels`, such as `average`, is no row of totals.
    """
    name = path.name.lower()
    if path.is_file() and sheet is None:
        if name.removesuffix(".gz").endswith(TEXT):
            return lambda: _checked(path, _text_chunks(path, known_column, levels))
        if name.endswith(PARQUET):
            return lambda: _checked(path, _parquet_chunks(path))
    return partial(iter, [read_file(path, known_column, sheet)])


def _checked(path: Path, chunks: Iterator[Raw]) -> Iterator[Raw]:
    with reading_as(path.suffix):
        yield from (replace(raw, source=path.name) for raw in chunks)


def _parquet_chunks(path: Path) -> Iterator[Raw]:
    def whole_numbers(kind: pa.DataType) -> pd.ArrowDtype | None:
        """NumPy's would turn into floats beside a hole, which spoils a long identifier."""
        return pd.ArrowDtype(kind) if pa.types.is_integer(kind) else None

    # The buffer makes Arrow read a page at a time, where it would take a whole row group.
    with pq.ParquetFile(path, buffer_size=2**16, pre_buffer=False) as parquet:
        names, done = parquet.schema_arrow.names, 0
        check_size(0, len(names))
        # pandas saves an index that counts as its start and step alone.
        indexes = (parquet.schema_arrow.pandas_metadata or {}).get("index_columns", [])
        counting = [i for i in indexes if isinstance(i, dict) and i["name"] not in (None, *names)]
        size = PARQUET_CELLS_AT_ONCE // max(len(names), 1)
        for batch in parquet.iter_batches(size, use_threads=False):
            frame = batch.to_pandas(ignore_metadata=True, types_mapper=whole_numbers)
            for index in counting:
                places = np.arange(done, done + len(frame))
                frame.insert(0, index["name"], index["start"] + index["step"] * places)
            done += len(frame)
            yield Raw(frame)


def _text_chunks(path: Path, known_column: str | None, levels: Collection[str]) -> Iterator[Raw]:
    with TextIOWrapper(open_bytes(path), encoding_of(path), errors="replace", newline="") as stream:
        head = list(islice(stream, ROWS_SEARCHED))
        if not head:
            raise InputError("the file is empty")
        head[0] = head[0].removeprefix("\N{BYTE ORDER MARK}")
        delimiter = delimited.find_delimiter(list(lines_of(_as_utf8(head, ""))), known_column)
        first_lines = list(lines_of(_as_utf8(head, delimiter)))
        dialect = delimited.find_dialect(first_lines, delimiter.replace(" ", "\t"), known_column)
        check_size(0, len(dialect.header.names))
        lines = chain(head[dialect.lines_before_data :], stream)
        for raw in _tidied(_cells(lines, delimiter, dialect), dialect.header, levels):
            yield replace(raw, delimiter=dialect.delimiter)


def _as_utf8(lines: list[str], delimiter: str) -> bytes:
    text = "".join(lines).encode()
    if b"\0" in text:
        raise InputError("the file is not text as Missmark knows it; save it again as UTF-8")
    return delimited.with_tabs(text) if delimiter == " " else text


def _cells(lines: Iterator[str], delimiter: str, dialect: delimited.Dialect) -> Iterator[Raw]:
    done, dialect = dialect.lines_before_data, replace(dialect, lines_before_data=0)
    while block := _next_block(lines, delimiter):
        if (text := _as_utf8(block, delimiter)).strip():
            with about(f"counting from line {done + 1:,}"):
                cells, remarks = delimited.read_rows(text, dialect)
            notes = ["lines of a single field are skipped as remarks"] * bool(remarks)
            yield Raw(delimited.as_frame(cells, dialect), notes=notes)
        done += len(block)


def _next_block(lines: Iterator[str], delimiter: str) -> list[str]:
    """Enough lines for a chunk, and more if the last of them ends within a quoted cell."""
    block: list[str] = []
    size = 0

    def keep(line: str) -> str:
        nonlocal size
        block.append(line)
        size += len(line)
        return line

    for line in map(keep, lines):
        if '"' in line:
            try:
                next(csv.reader(chain([line], map(keep, lines)), delimiter=delimiter))
            except csv.Error:
                raise InputError(
                    f"a quote is not closed in {line[:40]!r}, or a cell there has over "
                    f"{csv.field_size_limit():,} characters"
                ) from None
        if size >= TEXT_AT_ONCE:
            break
    return block


def _tidied(chunks: Iterator[Raw], header: Header, levels: Collection[str]) -> Iterator[Raw]:
    """What `margins.tidy` does to a whole table, though empty rows stay."""
    kept: list[int] = []
    held: list[pd.DataFrame] = []  # a row that holds totals, if no other follows it
    met = {level for level in levels if margins.could_be_totals(level)}
    for raw in chunks:
        frame, notes = raw.frame, [*header.notes, *raw.notes]
        width = frame.shape[1]
        names = header.names if header.written else list(map(str, range(1, width + 1)))
        frame = frame.set_axis([*names, *[""] * width][:width], axis="columns")
        if not margins.is_empty_row(frame.iloc[:, len(names) :]).all():
            raise InputError(f"the rows have {width} fields but the header names {len(names)}")
        kept = kept or margins.used_columns(frame)
        frame = pd.concat([*held, frame.iloc[:, kept]], ignore_index=True)
        if header.written and not header.is_numbers:
            if (repeats := margins.repeats_of_header(frame)).any():
                notes.append("repeats of the header are skipped")
            frame = frame[~repeats]
        filled, held = np.flatnonzero(~margins.is_empty_row(frame)), []
        first = frame.iloc[filled, 0]
        if len(first) and margins.ends_in_totals(first) and first.iloc[-1] not in met:
            frame, held = frame.iloc[: filled[-1]], [frame.iloc[filled[-1] :]]
        met.update(filter(margins.could_be_totals, frame.iloc[:, 0].dropna().unique()))
        yield Raw(frame.reset_index(drop=True), notes=notes)
    if held:
        yield Raw(held[0].iloc[:0], notes=["the last row holds totals and is skipped"])
