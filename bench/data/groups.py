"""Which column says whose row it is, so that a split can keep each one's rows together."""

from contextlib import suppress

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.data.columns.holes import AMONG_NUMBERS
from missmark.data.columns.names import KIND_OF_THING, names_identifier, names_person, words
from missmark.data.columns.reader import ColumnReader
from missmark.data.splits import FOLDS, check_splittable

LARGEST_ENTITY = 1 / 4
"""A value of `*_id` that fills a larger share of the rows is a category, not somebody."""


def read_groups(cells: pd.Series, reader: ColumnReader) -> np.ndarray:
    codes = reader.labels(cells).values
    if holes := np.count_nonzero(np.isnan(codes)):
        # Guessing could put one patient's rows on both sides of a split.
        raise InputError(f"it is empty in {holes:,} rows; fill them in or remove them")
    return _numbered(codes)


def find_entity(
    frame: pd.DataFrame, rows: np.ndarray, strata: np.ndarray, reader: ColumnReader
) -> tuple[str | None, np.ndarray | None, list[str]]:
    """The repeating column that names an entity, its groups in `rows`, and notes on the choice.

    People come first. Then the column with the fewest values wins, as its groups tend to hold
    those of the others.
    """
    found, notes = [], []
    for name, cells in frame.items():
        if not names_identifier(name) or KIND_OF_THING.search(words(name).removesuffix("code")):
            continue
        codes = ColumnReader(("", *reader.na, *AMONG_NUMBERS)).labels(cells.iloc[rows]).values
        sizes = np.unique(codes[~np.isnan(codes)], return_counts=True)[1]
        if len(sizes) < 3 or sizes.max() == 1 or _has_fractions(cells):
            continue
        if not names_person(name) and (
            len(sizes) < FOLDS or sizes.max() > LARGEST_ENTITY * sizes.sum()
        ):
            continue
        groups = _numbered(codes)
        with suppress(InputError):
            check_splittable(strata, groups)
            found.append(
                (not names_person(name), len(sizes), name, groups, len(rows) - sizes.sum())
            )
            continue
        notes.append(f"{name}: too few of them to split by, so each is on both sides of a split")
    if not found:
        return None, None, notes
    _, _, name, groups, alone = min(found, key=lambda candidate: candidate[:3])
    note = f"split by {name}: rows that share it stay on one side; --group none splits row by row"
    return name, groups, [note + (f" (rows without it stand alone: {alone:,})" if alone else "")]


def _has_fractions(cells: pd.Series) -> bool:
    """A measurement may be named like an identifier: `pipe_id` can be an inner diameter."""
    return bool((pd.to_numeric(cells[:1000].astype("str"), errors="coerce") % 1 > 0).any())


def _numbered(codes: np.ndarray) -> np.ndarray:
    """Groups in their order of appearance. Each hole is a group of its own."""
    keys = np.where(np.isnan(codes), -1.0 - np.arange(len(codes)), codes)
    return pd.factorize(keys)[0].astype(np.int64)
