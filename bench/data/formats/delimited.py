"""CSV and TSV. Every cell is read as text, so that no parser guesses at its meaning."""

import csv
import gzip
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from missmark.core.errors import InputError
from missmark.data.formats.layout import ROWS_SEARCHED, find_header, tidy
from missmark.data.limits import check_size
from missmark.data.raw import Raw

DELIMITERS = ",;\t|"
BLOCK_BYTES = 2**23


@dataclass
class Layout:
    delimiter: str
    names: list[str]
    header_lines: int
    """Up to and including the header."""
    width: int
    """Of most rows. A trailing delimiter makes it differ from the header's."""


def open_text(path: Path) -> IO[str]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    return opener(path, "rt", encoding="utf-8-sig")


def read_delimited(path: Path, target: str | None) -> Raw:
    with open_text(path) as stream:
        head = list(islice(iter(lambda: stream.readline(BLOCK_BYTES), ""), ROWS_SEARCHED))
    layout = max(
        (_layout(head, delimiter, target) for delimiter in DELIMITERS),
        key=lambda layout: (target in layout.names, sum(map(bool, layout.names))),
    )
    check_size(0, len(layout.names))
    if len(head) < ROWS_SEARCHED and not "".join(head[layout.header_lines :]).strip():
        raise InputError("the table has no rows")
    cells, remarks = _read_rows(path, layout)
    for column in cells.columns[len(layout.names) :]:
        if pc.any(pc.not_equal(pc.utf8_trim_whitespace(column), "")).as_py():
            raise InputError(
                f"the rows have {layout.width} fields but the header names {len(layout.names)}; "
                "name every column, and quote values that hold the delimiter"
            )
    frame = pa.table([_unquoted(column, layout) for column in cells.columns], cells.column_names)
    names = (layout.names + [""] * layout.width)[: layout.width]
    raw = tidy(frame.to_pandas().set_axis(names, axis="columns"), target)
    raw.delimiter = layout.delimiter
    if remarks:
        raw.notes.append(f"lines of a single field, skipped as remarks: {remarks}")
    return raw


def _layout(head: list[str], delimiter: str, target: str | None) -> Layout:
    # Cutting long lines keeps one huge field from stopping the wrong delimiter's trial.
    lines = [line if delimiter in line else line[:1000] for line in head]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, ends = [], []
    for row in reader:
        rows.append([cell.strip() for cell in row])
        ends.append(reader.line_num)
    header = find_header(rows, target)
    names = rows[header]
    named = max((number for number, name in enumerate(names, 1) if name), default=1)
    widths = Counter(len(row) for row in rows[header + 1 :] if len(row) >= named)
    return Layout(
        delimiter, names, ends[header], max(widths, key=widths.__getitem__, default=named)
    )


def _read_rows(path: Path, layout: Layout) -> tuple[pa.Table, int]:
    remarks, ragged = [], []

    def on_odd_row(row: pyarrow.csv.InvalidRow) -> str:
        if not row.text.replace(layout.delimiter, "").strip(" \t\x1a"):
            return "skip"
        fields = 1 + max(map(row.text.count, DELIMITERS))  # had it another delimiter
        if row.actual_columns == 1 and fields < layout.width:
            remarks.append(row)
            return "skip"
        ragged.append(row)
        return "error"

    names = [str(number) for number in range(layout.width)]
    batches, rows = [], 0
    try:
        with pyarrow.csv.open_csv(
            pa.input_stream(path, "gzip" if path.suffix.lower() == ".gz" else None),
            pyarrow.csv.ReadOptions(
                use_threads=False,
                block_size=BLOCK_BYTES,
                skip_rows=layout.header_lines,
                column_names=names,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=layout.delimiter, newlines_in_values=True, invalid_row_handler=on_odd_row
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
                check_size(rows, layout.width)
            return pa.Table.from_batches(batches, reader.schema), len(remarks)
    except pa.ArrowInvalid:
        if not ragged:
            raise
        raise InputError(
            f"row {ragged[0].number} has {ragged[0].actual_columns} fields, not {layout.width}: "
            f"{ragged[0].text[:40]!r}; give every row all its fields, and quote values that hold "
            f"{layout.delimiter!r}, with no space before the quote"
        ) from None


def _unquoted(column: pa.ChunkedArray, layout: Layout) -> pa.ChunkedArray:
    """Deal with the quotes that Arrow lets through: after a space, or never closed."""
    if _holds(column, b"\n"):
        for text in column.filter(pc.match_substring(column, "\n")).to_pylist():
            if _holds_a_row(text, layout):
                raise InputError(f"a quote is not closed before {text[:40]!r}; close or remove it")
    if _holds(column, b' "'):
        return pc.replace_substring_regex(column, r'^\s+"(.*)"\s*$', r"\1")
    return column


def _holds_a_row(text: str, layout: Layout) -> bool:
    first, *rest = (line.count(layout.delimiter) for line in text.split("\n"))
    return layout.width - 1 in (*rest, first + rest[-1]) and layout.width > 2


def _holds(column: pa.ChunkedArray, text: bytes) -> bool:
    """A search of the raw bytes, many times faster than one cell by cell."""
    return any(text in chunk.buffers()[2].to_pybytes() for chunk in column.chunks)
