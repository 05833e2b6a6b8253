"""CSV, TSV and their like. Every cell is read as text, so that no parser guesses at its meaning."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from missmark.core.errors import InputError
from missmark.data.formats.header import NUMERAL, ROWS_SEARCHED, Header, find_header
from missmark.data.formats.margins import tidy
from missmark.data.formats.text import DELIMITERS, lines_of, read_text
from missmark.data.limits import check_size
from missmark.data.raw import Raw

BLOCK_BYTES = 2**23


@dataclass
class Dialect:
    delimiter: str
    header: Header
    lines_before_data: int
    width: int
    """Of most rows. A trailing delimiter makes it differ from the header's."""


def read_delimited(path: Path, target: str | None) -> Raw:
    text, notes = read_text(path)
    head = list(islice(lines_of(text), ROWS_SEARCHED))
    delimiter = find_delimiter(head, target)
    if delimiter == " ":
        text, delimiter = with_tabs(text), "\t"
        head = list(islice(lines_of(text), ROWS_SEARCHED))
    dialect = find_dialect(head, delimiter, target)
    named = len(dialect.header.names)
    check_size(0, named)
    if len(head) < ROWS_SEARCHED and not "".join(head[dialect.lines_before_data :]).strip():
        raise InputError("the table has no rows")
    cells, remarks = read_rows(text, dialect)
    del text
    for column in cells.columns[named:]:
        if pc.any(pc.not_equal(pc.utf8_trim_whitespace(column), "")).as_py():
            raise InputError(
                f"the rows have {dialect.width} fields but the header names {named}; "
                "name every column, and quote values that hold the delimiter"
            )
    raw = tidy(as_frame(cells, dialect), dialect.header)
    raw.delimiter, raw.notes = delimiter, notes + raw.notes
    if remarks:
        raw.notes.append(f"lines of a single field, skipped as remarks: {remarks}")
    return raw


def _split(head: list[str], delimiter: str) -> tuple[list[list[str]], list[int]]:
    """The rows, and the number of lines before each, since a quoted cell may span several."""
    # Cutting long lines keeps one huge field from stopping the wrong delimiter's trial.
    lines = [line if delimiter in line else line[:1000] for line in head]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, starts = [], [0]
    for row in reader:
        rows.append([cell.strip() for cell in row])
        starts.append(reader.line_num)
    return rows, starts


def find_delimiter(head: list[str], target: str | None) -> str:
    """The one that cuts the most rows into the same number of fields; spaces as a last resort."""

    def agreeing(rows: list[list[str]]) -> int:
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    def merit(delimiter: str) -> tuple[bool, int]:
        rows = tables[delimiter]
        named = not NUMERAL.fullmatch(target or "") and any(target in r for r in rows if r[1:])
        return named, agreeing(rows)

    tables = {delimiter: _split(head, delimiter)[0] for delimiter in DELIMITERS}
    best = max(tables, key=merit)
    named, count = merit(best)
    lines = [line for line in _spaced(head) if line]
    if not named and lines and " " in lines[0]:  # phrases under one name are a single column
        spaced = agreeing(_split(lines, " ")[0])
        aligned = best == "\t" and spaced == len(lines) and all("  " in line for line in lines)
        if aligned or 2 * count < len(lines) < 2 * spaced:
            return " "
    return best if count else ","


def _spaced(lines: Iterable[str]) -> Iterator[str]:
    return (line.replace("\t", " ").strip() for line in lines)


def with_tabs(text: bytes) -> bytes:
    """Arrow would take each space of a run for a delimiter."""
    result = io.StringIO()
    writer = csv.writer(result, delimiter="\t")
    lines = _spaced(lines_of(text))
    for number, row in enumerate(csv.reader(lines, delimiter=" ", skipinitialspace=True)):
        check_size(number, len(row))
        writer.writerow(row)
    return result.getvalue().encode()


def find_dialect(head: list[str], delimiter: str, target: str | None) -> Dialect:
    rows, starts = _split(head, delimiter)
    header = find_header(rows, target)
    named = max((number for number, name in enumerate(header.names, 1) if name), default=1)
    widths = Counter(len(row) for row in rows[header.rows_before_data :] if len(row) >= named)
    width = max(widths, key=widths.__getitem__, default=named)
    return Dialect(delimiter, header, starts[header.rows_before_data], width)


def read_rows(text: bytes, dialect: Dialect) -> tuple[pa.Table, int]:
    remarks, ragged = [], []

    def on_odd_row(row: pyarrow.csv.InvalidRow) -> str:
        if not row.text.replace(dialect.delimiter, "").strip(" \t\x1a"):
            return "skip"
        fields = 1 + max(map(row.text.count, DELIMITERS))  # had it another delimiter
        if row.actual_columns == 1 and fields < dialect.width and not NUMERAL.fullmatch(row.text):
            remarks.append(row)
            return "skip"
        ragged.append(row)
        return "error"

    names = [str(number) for number in range(dialect.width)]
    batches, rows = [], 0
    try:
        with pyarrow.csv.open_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(
                use_threads=False,
                block_size=BLOCK_BYTES,
                skip_rows=dialect.lines_before_data,
                column_names=names,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.delimiter, newlines_in_values=True, invalid_row_handler=on_odd_row
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.large_string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        ) as reader:
            for batch in reader:
                batches.append(batch)
                rows += len(batch)
                check_size(rows, dialect.width)
            return pa.Table.from_batches(batches, reader.schema), len(remarks)
    except pa.ArrowInvalid:
        if not ragged:
            raise
        raise InputError(
            f"row {ragged[0].number} has {ragged[0].actual_columns} fields, not {dialect.width}: "
            f"{ragged[0].text[:40]!r}; give every row all its fields, and quote values that hold "
            f"{dialect.delimiter!r}, with no space before the quote"
        ) from None


def as_frame(cells: pa.Table, dialect: Dialect) -> pd.DataFrame:
    columns = [_unquoted(column, dialect) for column in cells.columns]
    return pa.table(columns, cells.column_names).to_pandas()


def _unquoted(column: pa.ChunkedArray, dialect: Dialect) -> pa.ChunkedArray:
    """Deal with the quotes that Arrow lets through: after a space, or never closed."""
    if _holds(column, b"\n"):
        for text in column.filter(pc.match_substring(column, "\n")).to_pylist():
            if _holds_a_row(text, dialect):
                raise InputError(f"a quote is not closed before {text[:40]!r}; close or remove it")
    if _holds(column, b' "'):
        return pc.replace_substring_regex(column, r'^\s+"(.*)"\s*$', r"\1")
    return column


def _holds_a_row(text: str, dialect: Dialect) -> bool:
    first, *rest = (line.count(dialect.delimiter) for line in text.split("\n"))
    return dialect.width - 1 in (*rest, first + rest[-1]) and dialect.width > 2


def _holds(column: pa.ChunkedArray, text: bytes) -> bool:
    """A search of the raw bytes, many times faster than one cell by cell."""
    return any(text in chunk.buffers()[2].to_pybytes() for chunk in column.chunks)
