"""Put a strategy's fills into the user's own table, and change nothing else in it."""

import os
from contextlib import suppress
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
import pyarrow as pa

from missmark.data.columns.applying import read_found
from missmark.data.columns.finding import find_columns
from missmark.data.columns.holes import AMONG_NUMBERS
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.schema import Field, Schema
from missmark.data.copies import row_hashes
from missmark.data.inputs import as_frame
from missmark.data.trials.encoding import MOST_ENCODED_LEVELS, Encoder

LARGEST_EXACT = 2**53
"""Of the whole numbers that a float can hold."""


class Filler:
    """Knows the training rows' range, rare levels and spelling of each level."""

    def __init__(self, schema: Schema, frame: pd.DataFrame, x: np.ndarray, encoder: Encoder):
        self.schema, self.encoder = schema, encoder
        self.lowest, self.highest = np.fmin.reduce(x), np.fmax.reduce(x)
        self.spellings = {
            j: _spellings(frame.iloc[:, j], x[:, j])
            for j, field in enumerate(schema.fields)
            if field.kind == "categories"
        }
        self.pools: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        """The levels that strategies see as one, and their cumulative counts."""
        for j, codes in encoder.codes.items():
            if len(codes) > MOST_ENCODED_LEVELS:
                pooled = x[np.isin(x[:, j], codes[MOST_ENCODED_LEVELS - 1 :]), j]
                levels, counts = np.unique(pooled, return_counts=True)
                self.pools[j] = levels, counts.cumsum()

    def complete(self, table: Any, draws: np.ndarray) -> list[Any]:
        """From encoded rows by draws by columns to a table like `table` for each draw."""
        raw = find_columns(self.schema, table)
        x, tables = read_found(self.schema, raw), []
        for number, draw in enumerate(draws.swapaxes(0, 1)):
            fills, frame = self._decoded(draw, x, number), raw.frame.copy()
            for j, field in enumerate(self.schema.fields):
                frame.isetitem(j, self._filled(j, field, frame.iloc[:, j], x[:, j], fills[:, j]))
            tables.append(_like(table, frame))
        return tables

    def _decoded(self, draw: np.ndarray, x: np.ndarray, number: int) -> np.ndarray:
        fills = np.clip(self.encoder.decode(draw), self.lowest, self.highest)
        for j, (levels, cumulative) in self.pools.items():
            # Drawn by frequency, and seeded by the row so that its neighbours do not matter.
            pooled = draw[:, j] == MOST_ENCODED_LEVELS - 1
            tickets = row_hashes([*x[pooled].T, np.full(pooled.sum(), float(number))])
            place = (tickets % np.uint64(cumulative[-1])).astype(np.int64)
            fills[pooled, j] = levels[np.searchsorted(cumulative, place, side="right")]
        return fills

    def _filled(
        self, j: int, field: Field, cells: pd.Series, values: np.ndarray, fills: np.ndarray
    ) -> pd.Series:
        if field.kind == "numbers":
            return _with_numbers(cells, values, np.nan_to_num(fills, nan=self.lowest[j]))
        if field.kind == "categories":
            # A level that is new to the model is still an observed cell.
            markers = ("", *field.na, *set(AMONG_NUMBERS).difference(field.levels))
            holes = np.isnan(ColumnReader(markers).labels(cells).values)
            spellings = self.spellings[j] | _spellings(cells, values)
            codes = np.nan_to_num(fills[holes], nan=self.lowest[j])
            return _with_cells(cells, holes, [spellings[code] for code in codes])
        # With nothing to learn from, zero lets the next step of a pipeline take the column.
        return cells.fillna(0) if field.kind == "empty" and cells.dtype.kind in "iuf" else cells


def _spellings(cells: pd.Series, codes: np.ndarray) -> dict[float, Any]:
    """For each level's code, a cell that holds it."""
    found, first = np.unique(codes, return_index=True)
    return dict(zip(found[~np.isnan(found)], cells.iloc[first].tolist(), strict=False))


def _with_numbers(cells: pd.Series, values: np.ndarray, fills: np.ndarray) -> pd.Series:
    holes, kind = np.isnan(values), cells.dtype.kind
    if kind == "m":
        return _with_cells(cells, holes, list(pd.to_timedelta(fills[holes], unit="s")))
    large = kind != "f" and (np.abs(values) >= LARGEST_EXACT).any()
    if kind in "iub" or large:
        return _with_cells(cells, holes, [round(fill) for fill in fills[holes]])
    filled = pd.Series(np.where(holes, fills, values), cells.index)
    if kind == "f":
        return cells.mask(holes, filled.astype(cells.dtype))
    return filled  # numbers that came as text


def _with_cells(cells: pd.Series, holes: np.ndarray, fills: list[Any]) -> pd.Series:
    if not holes.any():
        return cells
    objects, kind = cells.to_numpy(object, copy=True), cells.dtype
    objects[holes] = fills
    filled = pd.Series(objects, cells.index, dtype=object)
    if isinstance(kind, pd.CategoricalDtype):
        new = [level for level in dict.fromkeys(fills) if level not in kind.categories]
        kind = cells.cat.add_categories(new).dtype
    with suppress(ValueError, TypeError, OverflowError, pa.ArrowException):
        return filled.astype(kind)
    return filled.infer_objects()


def _like(table: Any, frame: pd.DataFrame) -> Any:
    if isinstance(table, pd.DataFrame | str | os.PathLike):
        return frame
    if as_frame(table) is None:
        if any(dtype.kind not in "iuf" for dtype in frame.dtypes):
            return frame.astype(object).to_numpy(copy=True)
        return frame.to_numpy(copy=True)
    native = nw.from_native(table, eager_only=True)
    arrow = pa.Table.from_pandas(frame, preserve_index=False)
    filled = nw.from_arrow(arrow, backend=native.implementation)
    # On the way through pandas and Arrow, a column of fixed levels can turn into another type.
    coded = {
        name: kind for name, kind in native.schema.items() if kind in (nw.Enum, nw.Categorical)
    }
    lost = [name for name, kind in filled.schema.items() if coded.get(name, kind) != kind]
    restored = [nw.col(name).cast(coded[name]) for name in lost]
    return filled.with_columns(restored).to_native()
