"""Which column says whose row it is, so that a split can keep each one's rows together."""

import re

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.data.columns.holes import AMONG_NUMBERS
from missmark.data.columns.names import KIND_OF_THING, names_identifier, names_person, words
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.typed import Typed
from missmark.data.splits import FOLDS

LARGEST_ENTITY = 1 / 4
"""A value of `*_id` that fills a larger share of the rows is a category, not somebody."""


def read_groups(cells: pd.Series, reader: ColumnReader) -> np.ndarray:
    codes = reader.labels(cells).values
    if holes := np.count_nonzero(np.isnan(codes)):
        # Guessing could put one patient's rows on both sides of a split.
        raise InputError(f"it is empty in {holes:,} rows; fill them in or remove them")
    return _numbered(codes)


def entity_groups(cells: pd.Series, reader: ColumnReader) -> np.ndarray:
    """For a column that the user did not name, in which a row with a hole stands alone."""
    return _numbered(_entities(cells, reader).values)


def _entities(cells: pd.Series, reader: ColumnReader) -> Typed:
    return ColumnReader(("", *reader.na, *AMONG_NUMBERS)).labels(cells)


def find_entity(
    frame: pd.DataFrame, rows: np.ndarray, reader: ColumnReader
) -> tuple[str | None, np.ndarray | None]:
    """The repeating column that names an entity, and its groups in `rows`.

    People come first. Then the column with the fewest values wins, as its groups tend to hold
    those of the others.
    """
    found = []
    for name, cells in frame.items():
        if not names_identifier(name) or KIND_OF_THING.search(words(name).removesuffix("code")):
            continue
        column = _entities(cells.iloc[rows], reader)
        sizes = np.bincount(column.values[~np.isnan(column.values)].astype(int))
        if len(sizes) < 3 or sizes.max() == 1 or _has_fractions(cells):
            continue
        if names_person(name):
            # A few numbered patients are still patients; a few named subjects are a category.
            entity = len(sizes) >= FOLDS or all(re.search(r"\d", each) for each in column.levels)
        else:
            entity = len(sizes) >= FOLDS and bool(sizes.max() <= LARGEST_ENTITY * sizes.sum())
        if entity:
            rank = len(sizes) < FOLDS, not names_person(name), len(sizes)
            found.append((rank, name, _numbered(column.values)))
    return min(found, key=lambda candidate: candidate[0])[1:] if found else (None, None)


def _has_fractions(cells: pd.Series) -> bool:
    """A measurement may be named like an identifier: `pipe_id` can be an inner diameter."""
    return bool((pd.to_numeric(cells[:1000].astype("str"), errors="coerce") % 1 > 0).any())


def _numbered(codes: np.ndarray) -> np.ndarray:
    """Groups in their order of appearance. Each hole is a group of its own."""
    keys = np.where(np.isnan(codes), -1.0 - np.arange(len(codes)), codes)
    return pd.factorize(keys)[0].astype(np.int64)
