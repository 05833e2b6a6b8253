"""`missmark predict`: score a raw file with a saved model, a few rows at a time."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, about, unknown
from missmark.data.columns.chunked import ChunkReader
from missmark.data.columns.numerals import NUMBER
from missmark.data.drift import drift
from missmark.data.formats.chunks import open_chunks
from missmark.data.formats.files import SUFFIXES
from missmark.estimators.saving import LONGEST_LINE, load_model
from missmark.store.drafts import draft_of, has_content

PREDICTION = "prediction"
SCORES_AT_ONCE = 2**18
FORMULA = r"[=+\-@\t\r]"
SIGNED_NUMBER = r"[-+][\d.]*"
"""Harmless, so the identifier -17 and the class + stay as they are written."""


@dataclass
class Scored:
    rows: int
    entry: str
    notes: list[str]
    """On how the file was read."""
    drift: list[str]


def predict(
    model_file: Path, file: Path, out: Path, sheet: str | None = None, decimal: str | None = None
) -> Scored:
    """Write a line for each row: its identifiers, `prediction`, and `p_CLASS` for each class."""
    _check_destination(out, file)
    if decimal not in (None, *NUMBER):
        raise unknown("decimal mark", decimal, NUMBER)
    model = load_model(model_file)
    schema = model.schema_
    if decimal:
        schema = replace(schema, decimal=decimal, decimal_given=True)
    levels = [level for field in schema.fields for level in field.levels]
    with draft_of(out) as stream, about(file):
        reader = ChunkReader(schema, open_chunks(file, schema.columns[0], sheet, levels))
        for number, scores in enumerate(_scores(model, reader)):
            if not number:  # as a row, since a column's name is the user's text too
                stream.write(_lines(pd.DataFrame([scores.columns])))
            stream.write(_lines(scores))
    notes = list(reader.notes)
    if absent := [name for name in schema.identifiers if name not in scores]:
        notes.append(f"identifiers that the file lacks: {', '.join(absent)}")
    moved = drift(model.training_tally_, reader.tally)
    return Scored(reader.tally.rows, model.origin_["entry"], notes, moved)


def _check_destination(out: Path, file: Path) -> None:
    if out.exists() and file.exists() and out.samefile(file):
        raise InputError(f"{out} is the file to score; choose another --out")
    if out.name.lower().endswith(SUFFIXES) and out.suffix.lower() not in (".csv", ".txt"):
        raise InputError(f"the predictions are written as CSV, so end {out} in .csv")
    if has_content(out):
        with out.open(errors="replace") as stream:
            if PREDICTION not in stream.readline(LONGEST_LINE).rstrip().split(","):
                raise InputError(f"{out} exists and holds no predictions; choose another --out")


def _scores(model: Any, reader: ChunkReader) -> Iterator[pd.DataFrame]:
    model = copy.copy(model)
    model.schema_ = SimpleNamespace(read=np.asarray)  # the reader has done the schema's work
    classes = getattr(model, "classes_", ())
    size = SCORES_AT_ONCE // (len(classes) + 1)
    for identifiers, codes in reader:
        for start in range(0, len(codes), size):
            rows = slice(start, start + size)
            if len(classes):
                chances = model.predict_proba(codes[rows])
                scores = pd.DataFrame(chances, columns=[f"p_{label}" for label in classes])
                scores.insert(0, PREDICTION, classes[chances.argmax(axis=1)])
            else:
                scores = pd.DataFrame({PREDICTION: model.predict(codes[rows])})
            if twice := [name for name in identifiers if name in scores]:
                raise InputError(f"the identifier {twice[0]!r} is named like a score; rename it")
            yield pd.concat([identifiers.iloc[rows].reset_index(drop=True), scores], axis="columns")


def _lines(frame: pd.DataFrame) -> bytes:
    """As CSV with no header. An apostrophe keeps a spreadsheet from running a user's text."""
    text = frame.select_dtypes(include=["str", "object"]).astype("str")
    frame = frame.copy()
    for name, cells in text.items():
        formula = cells.str.match(FORMULA) & ~cells.str.fullmatch(SIGNED_NUMBER)
        frame[name] = cells.mask(formula, "'" + cells)
    # The csv module quotes a carriage return only when lines end with one.
    ending = "\r\n" if any(cells.str.contains("\r").any() for _, cells in text.items()) else "\n"
    return frame.to_csv(index=False, header=False, lineterminator=ending).encode()
