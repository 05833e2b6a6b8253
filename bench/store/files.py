"""`results.csv`: written so that it reads back exactly, and so that a spreadsheet runs nothing."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from missmark.core.errors import InputError
from missmark.core.metrics import METRICS
from missmark.store.columns import ADDED_TOGETHER, COLUMNS
from missmark.store.drafts import replacing

STATUSES = ("ok", "failed", "timeout", "skipped")
NEVER_EMPTY = ("dataset", "split", "strategy", "protocol")

# Text that already starts with apostrophes gets one more, so that reading can always remove one.
_FORMULA = r"('*[=+\-@\t\r])"
_TRUTH = {"true": True, "false": False, "": False}


def to_frame(rows: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """A table with every column. An absent value is "", NaN, NA or False, by the column's type."""
    values = pd.DataFrame(list(rows), columns=list(COLUMNS), dtype=object)
    return pd.DataFrame({name: _typed(values[name], name) for name in COLUMNS})


def write_results(frame: pd.DataFrame, path: Path) -> None:
    write_atomically(path, to_csv(frame[list(COLUMNS)]))


def to_csv(frame: pd.DataFrame) -> str:
    """CSV in which no text starts a formula."""
    text = frame.select_dtypes(include=["str", "object"]).astype("str")
    safe = {name: text[name].str.replace(f"^{_FORMULA}", r"'\1", regex=True) for name in text}
    # The csv module quotes a carriage return only when lines end with one.
    has_return = any(column.str.contains("\r", regex=False).any() for column in safe.values())
    # Python writes a float with the same digits as NumPy, and sooner.
    frame = frame.astype(dict.fromkeys(frame.select_dtypes("float64"), object))
    return frame.assign(**safe).to_csv(index=False, lineterminator="\r\n" if has_return else "\n")


def read_results(path: Path) -> pd.DataFrame:
    """Read and check a results file, plain or gzipped."""
    try:
        text = pyarrow.csv.read_csv(
            path,
            parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
            convert_options=pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(COLUMNS, pa.string())
            ),
        ).to_pandas()
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path} is not a results file: {str(error)[:120]!r}") from None
    for added in ADDED_TOGETHER:
        if set(added).isdisjoint(text.columns):
            text = text.assign(**dict.fromkeys(added, ""))
    if faulty := [name for name in COLUMNS if list(text.columns).count(name) != 1]:
        raise InputError(f"{path} lacks or repeats the columns {', '.join(faulty[:6])}")
    columns = {}
    for name in COLUMNS:
        try:
            columns[name] = _typed(_parsed(text[name], name), name)
        except (ValueError, TypeError) as error:
            raise InputError(f"{path}, column {name}: {error}") from None
    frame = pd.DataFrame(columns)
    _check_choices(frame, path)
    return frame


def write_atomically(path: Path, text: str) -> None:
    """A reader sees the old file or the new one, never a part."""
    with replacing(Path(path)) as stream:
        stream.write(text.encode())


def _typed(column: pd.Series, name: str) -> pd.Series:
    kind = COLUMNS[name]
    if kind is str:
        return column.fillna("").astype("str")
    if kind is bool:
        return column.astype("boolean").fillna(False).astype(bool)
    if kind is float:
        return column.astype("Float64").astype("float64")
    whole = column.astype("Int64")
    return whole.astype("int64") if name in NEVER_EMPTY and whole.notna().all() else whole


def _parsed(text: pd.Series, name: str) -> pd.Series:
    kind = COLUMNS[name]
    if name in NEVER_EMPTY and (text == "").any():
        raise ValueError(f"row {(text == '').argmax() + 1} is empty")
    if kind is str:
        return text.str.replace(f"^'{_FORMULA}", r"\1", regex=True)
    if kind is bool:
        truth = text.str.lower().map(_TRUTH)
        if truth.isna().any():
            raise ValueError(f"{text[truth.isna()].iloc[0]!r} is neither True nor False")
        return truth
    numbers = pa.array(text.mask(text == "")).cast(pa.float64())
    return (numbers.cast(pa.int64()) if kind is int else numbers).to_pandas()


def _check_choices(frame: pd.DataFrame, path: Path) -> None:
    checks = [("status", frame["status"], STATUSES), ("task", frame["task"], tuple(METRICS))]
    checks += [
        ("metric", frame.loc[frame["task"] == task, "metric"], metrics)
        for task, metrics in METRICS.items()
    ]
    for name, values, valid in checks:
        if len(wrong := values[~values.isin(valid)]):
            raise InputError(
                f"{path}, column {name}: {wrong.iloc[0]!r} is not one of {', '.join(valid)}"
            )
