"""Read a table from a file of any supported format."""

import csv
import re
import zlib
from pathlib import Path
from zipfile import BadZipFile

import arff
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from missmark.core.errors import InputError
from missmark.data.formats.delimited import open_text, read_delimited
from missmark.data.limits import MOST_FILE_BYTES, check_size
from missmark.data.raw import Raw

TEXT = (".csv", ".tsv", ".tab", ".txt")
PARQUET = (".parquet", ".pq")
SUFFIXES = (*(s + gz for s in (*TEXT, ".arff") for gz in ("", ".gz")), *PARQUET, ".xlsx")
ARFF_DECLARATION = re.compile(
    r"""(?i)\s*@attribute\s+(?P<name>'.*?'|".*?"|\S+)\s+(?P<kind>integer|date)\b"""
)
# The XML parsers behind openpyxl raise SyntaxError, and a zip without a workbook KeyError.
DAMAGE = (
    *(OSError, EOFError, ValueError, KeyError, SyntaxError, zlib.error, csv.Error, BadZipFile),
    *(arff.ArffException, pa.ArrowException),
)


def read_file(path: Path, target: str | None = None, sheet: str | None = None) -> Raw:
    if not path.is_file():
        raise InputError("this is a folder, not a table" if path.is_dir() else "no such file")
    suffix = next((s for s in SUFFIXES if path.name.lower().endswith(s)), None)
    if suffix is None:
        raise InputError(f"unknown kind of file; save it as one of {', '.join(SUFFIXES)}")
    if path.stat().st_size > MOST_FILE_BYTES:
        raise InputError(f"the file passes the limit of {MOST_FILE_BYTES / 1e9:g} GB")
    if sheet is not None and suffix != ".xlsx":
        raise InputError("only an .xlsx file has sheets")
    try:
        raw = _read(path, suffix.removesuffix(".gz"), target, sheet)
    except InputError:
        raise
    except DAMAGE as error:
        if isinstance(error, UnicodeError) or "invalid UTF8" in str(error):
            raise InputError("the file is not UTF-8 text; save it again as UTF-8") from None
        reason = str(error).partition("\n")[0]
        raise InputError(f"cannot be read as {suffix}: {reason:.200}") from None
    raw.name, raw.source = path.name[: -len(suffix)], path.name
    return raw


def _read(path: Path, suffix: str, target: str | None, sheet: str | None) -> Raw:
    if suffix in TEXT:
        return read_delimited(path, target)
    if suffix == ".xlsx":
        from missmark.data.formats.workbook import read_workbook

        return read_workbook(path, target, sheet)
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
    with open_text(path) as stream:
        content = arff.load(map(_readable_declaration, stream), return_type=arff.DENSE_GEN)
        attributes, rows = content["attributes"], []
        for row in content["data"]:
            rows.append(row)
            check_size(len(rows), len(attributes))
    frame = pd.DataFrame(rows, columns=[name for name, _ in attributes])
    nominal = [name for name, kind in attributes if isinstance(kind, list)]
    return frame.astype(dict.fromkeys(nominal, "category"))


def _readable_declaration(line: str) -> str:
    """liac-arff cuts 1.5 down to 1 in an `integer` column, and knows no `date` columns."""
    if declared := ARFF_DECLARATION.match(line):
        kind = "string" if declared["kind"].lower() == "date" else "numeric"
        return f"@attribute {declared['name']} {kind}"
    return line
