"""Read a file's chunks by a schema, with the result that reading it whole would give."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from missmark.core.errors import InputError, about
from missmark.data.columns.applying import read_found, refuse_other_levels
from missmark.data.columns.finding import find_columns
from missmark.data.columns.names import column_names, names_identifier
from missmark.data.columns.numerals import NUMBER, SYMBOLS
from missmark.data.columns.reader import ColumnReader, loosely
from missmark.data.columns.schema import Field, Schema
from missmark.data.columns.text import as_text, is_text, matches, without
from missmark.data.drift import Tally
from missmark.data.formats.chunks import Chunks
from missmark.data.formats.margins import is_empty_row
from missmark.data.raw import Raw


class ChunkReader:
    """Iterating gives each chunk's identifiers as text, and its features as `Schema.read` does."""

    def __init__(self, schema: Schema, chunks: Chunks) -> None:
        self._schema, self._chunks = schema, chunks
        # A sorted file may have all its new levels in one chunk, so they are judged at the end.
        self._lenient = replace(
            schema, fields=tuple(replace(field, open_ended=True) for field in schema.fields)
        )
        self._new_levels: dict[int, str] = {}
        self.tally = Tally.of(schema.fields, np.empty((0, len(schema.fields))))
        self.notes: dict[str, None] = {}

    def __iter__(self) -> Iterator[tuple[pd.DataFrame, np.ndarray]]:
        telling = self._telling_numerals()
        for raw in self._chunks():
            self.notes |= dict.fromkeys(raw.notes)
            identifiers = _identifiers(self._schema, raw)
            # Without identifiers, a prediction is known by its place, so every row must keep one.
            if identifiers.shape[1] and raw.delimiter and (empty := is_empty_row(raw.frame)).any():
                raw, identifiers = replace(raw, frame=raw.frame[~empty]), identifiers[~empty]
                self.notes["empty rows are skipped, since they lack even an identifier"] = None
            if len(raw.frame):
                yield identifiers, self._read(find_columns(self._schema, raw), telling)
        if not self.tally.rows:
            raise InputError("the table has no rows")
        self._refuse_other_levels()

    def _telling_numerals(self) -> dict[int, str]:
        """For each column of numbers, a cell that shows its decimal mark, if it has one.

        `1,234` is read in the light of a `1,5` anywhere in the file, which takes a first pass.
        """
        found: dict[int, str] = {}
        unsettled = {n for n, field in enumerate(self._schema.fields) if field.kind == "numbers"}
        for raw in (each for each in self._chunks() if len(each.frame)):
            frame = find_columns(self._schema, raw).frame
            for place in sorted(unsettled):
                cells = frame.iloc[:, place]
                if not is_text(cells):
                    unsettled.remove(place)
                elif cell := _telling_cell(cells, self._schema.fields[place]):
                    unsettled.remove(place)
                    found[place] = cell
            if not unsettled:
                break
        return found

    def _read(self, raw: Raw, telling: dict[int, str]) -> np.ndarray:
        frame = raw.frame.iloc[np.r_[0, : len(raw.frame)]].reset_index(drop=True)
        for place, cell in telling.items():  # in an extra first row
            frame.iloc[0, place] = cell
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".* which pandas reads as a hole")  # pandas did not
            codes = read_found(self._lenient, replace(raw, frame=frame))[1:]
        unseen = np.zeros(codes.shape[1], int)
        for place, field in enumerate(self._schema.fields):
            if field.kind == "categories" and (holes := np.isnan(codes[:, place])).any():
                cells = raw.frame.iloc[holes, place]
                new = cells[ColumnReader(field.na).presence(cells).values == 1]
                unseen[place] = len(new)
                if len(new):
                    self._new_levels.setdefault(place, str(new.iloc[0]))
        self.tally.add(codes, unseen)
        return codes

    def _refuse_other_levels(self) -> None:
        for place, example in self._new_levels.items():
            field, count = self._schema.fields[place], self.tally.unseen[place]
            filled = self.tally.rows - self.tally.holes[place]
            with about(f"column {field.name!r}"):
                refuse_other_levels(field, count, filled, example)


def _telling_cell(cells: pd.Series, field: Field) -> str | None:
    text = without(as_text(cells), list(field.na))
    text = text.filter(pc.match_substring_regex(text, "[.,]"))
    bare = pc.utf8_trim(text, f"{SYMBOLS} ")
    telling = text.filter(pc.xor(*(matches(bare, pattern) for pattern in NUMBER.values())))
    return telling[0].as_py() if len(telling) else None


def _identifiers(schema: Schema, raw: Raw) -> pd.DataFrame:
    """Those of the training table, and any other column that is named like one."""
    found = {}
    for name in schema.identifiers if raw.frame.shape[1] > len(schema.columns) else ():
        with suppress(InputError):
            alone = replace(schema, fields=(Field(name, "empty"),))
            found[name] = find_columns(alone, raw).frame.iloc[:, 0]
    taken = set(map(loosely, [*schema.columns, *found, schema.target or ""]))
    for place, name in enumerate(column_names(raw.frame)):
        if names_identifier(name) and loosely(name) not in taken:
            found.setdefault(name, raw.frame.iloc[:, place])
    return pd.DataFrame({name: _written(cells) for name, cells in found.items()}, raw.frame.index)


def _written(cells: pd.Series) -> pd.Series:
    """Excel and the statistical packages hold the number 17 as 17.0."""

    def spelt(cell: object) -> str:
        return f"{cell:.0f}" if isinstance(cell, float) and cell.is_integer() else str(cell)

    if is_text(cells):
        return cells
    return cells.astype(object).map(spelt, na_action="ignore").astype("str")
