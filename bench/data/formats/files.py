"""Read a table from a file of any supported format."""

import csv
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

import arff
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from missmark.core.errors import InputError
from missmark.data.formats.delimited import read_delimited
from missmark.data.formats.statistical import READERS, read_statistical
from missmark.data.formats.text import lines_of, read_text
from missmark.data.limits import check_bytes, check_size
from missmark.data.raw import Raw

TEXT = (".csv", ".tsv", ".tab", ".psv", ".txt", ".data", ".dat", ".train", ".test", ".trn", ".tst")
PARQUET = (".parquet", ".pq")
WORKBOOKS = (".xlsx", ".xlsm", ".xls")
UNCOMPRESSED = (*TEXT, ".arff", *PARQUET, *WORKBOOKS, *READERS)
SUFFIXES = (*UNCOMPRESSED, *(f"{suffix}.gz" for suffix in (*TEXT, ".arff")))
ARFF_BATCH_CELLS = 2**21
ARFF_DECLARATION = re.compile(
    r"""(?i)\s*@attribute\s+(?P<name>'.*?'|".*?"|\S+)\s+(?P<kind>integer|date)\b"""
)
# The XML parsers behind openpyxl raise SyntaxError, and a zip without a workbook KeyError.
DAMAGE = (
    *(OSError, EOFError, ValueError, KeyError, SyntaxError, zlib.error, csv.Error, BadZipFile),
    *(arff.ArffException, pa.ArrowException),
)


def read_file(path: Path, target: str | None = None, sheet: str | None = None) -> Raw:
    """The data rows in their order. `target`, if known, helps to find the header and the sheet."""
    if not path.is_file():
        raise InputError("this is a folder, not a table" if path.is_dir() else "no such file")
    suffix = next((s for s in SUFFIXES if path.name.lower().endswith(s)), None)
    if suffix is None:
        raise InputError(f"unknown kind of file; save it as one of {', '.join(UNCOMPRESSED)}")
    check_bytes(path.stat().st_size)
    if sheet is not None and suffix not in WORKBOOKS:
        raise InputError("only an Excel workbook has sheets")
    with reading_as(suffix):
        raw = _read(path, suffix.removesuffix(".gz"), target, sheet)
    raw.name, raw.source = path.name[: -len(suffix)], path.name
    return raw


@contextmanager
def reading_as(suffix: str) -> Iterator[None]:
    """Whatever a library raises over a damaged file becomes an `InputError`."""
    try:
        yield
    except InputError:
        raise
    except DAMAGE as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"cannot be read as {suffix}: {reason:.200}") from None


def _read(path: Path, suffix: str, target: str | None, sheet: str | None) -> Raw:
    if suffix in TEXT:
        return read_delimited(path, target)
    if suffix in WORKBOOKS:
        from missmark.data.formats.workbook import read_workbook

        return read_workbook(path, target, sheet)
    if suffix in READERS:
        return read_statistical(path, suffix)
    return Raw(read_parquet(path) if suffix in PARQUET else read_arff(path))


def read_parquet(file: Path | pa.NativeFile) -> pd.DataFrame:
    with pq.ParquetFile(file) as parquet:
        check_size(parquet.metadata.num_rows, len(parquet.schema_arrow))
        table = parquet.read()
    frame = table.to_pandas()
    # Parquet itself remembers only categories of text.
    for column in (table.schema.pandas_metadata or {}).get("columns", []):
        if column["pandas_type"] == "categorical" and column["name"] in frame:
            frame[column["name"]] = frame[column["name"]].astype("category")
    return with_named_index(frame)


def with_named_index(frame: pd.DataFrame) -> pd.DataFrame:
    """A named index is a column like any other, and often the one that groups the rows."""
    named = [name for name in frame.index.names if name is not None and name not in frame]
    return frame.reset_index(named) if named else frame


def read_arff(path: Path) -> pd.DataFrame:
    text, _ = read_text(path)
    content = arff.load(map(_readable_declaration, lines_of(text)), return_type=arff.DENSE_GEN)
    attributes = content["attributes"]
    # A sparse row is short in the file, and as wide as any other in memory.
    check_size(sum(line.lstrip()[:1] not in "%@" for line in lines_of(text)), len(attributes))
    # In batches, since a cell takes seven times the memory while it is a Python object.
    names, size = [name for name, _ in attributes], ARFF_BATCH_CELLS // len(attributes) + 1
    batches = iter(lambda: list(islice(content["data"], size)), [])
    frames = [pd.DataFrame(batch, columns=names) for batch in batches]
    frame = pd.concat(frames or [pd.DataFrame(columns=names)], ignore_index=True).infer_objects()
    nominal = [name for name, kind in attributes if isinstance(kind, list)]
    return frame.astype(dict.fromkeys(nominal, "category"))


def _readable_declaration(line: str) -> str:
    """liac-arff cuts 1.5 down to 1 in an `integer` column, and knows no `date` columns."""
    if declared := ARFF_DECLARATION.match(line):
        kind = "string" if declared["kind"].lower() == "date" else "numeric"
        return f"@attribute {declared['name']} {kind}"
    return line
