"""Read the target, and decide between regression and classification."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.data.columns.codes import doubts
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.screening import FEW, LeftOut
from missmark.data.columns.text import as_text, distinct, is_declared_categorical, is_text
from missmark.data.columns.typed import Typed
from missmark.data.limits import MOST_CLASSES
from missmark.data.table import Task

MOST_CODES = 10
AS_CLASSES = "or give --task classification"


def read_target(cells: pd.Series, reader: ColumnReader, task: Task | None) -> Typed:
    """The target, with levels if it holds classes and with a note if the task was inferred."""
    if task == "regression":
        target = reader.numbers(cells, AS_CLASSES)
    elif task == "classification":
        target = _labels(cells, reader)
    else:
        target = _infer(cells, reader)
    seen = target.values[~np.isnan(target.values)]
    if not len(seen):
        raise InputError("it has no values, so there is nothing to predict")
    if seen.min() == seen.max():
        raise InputError("it has the same value in every row, so there is nothing to predict")
    if len(target.levels) > min(MOST_CLASSES, max(FEW, len(seen) / 2)):
        raise InputError(
            f"{len(target.levels):,} classes in {len(seen):,} rows are too many (at most "
            f"{MOST_CLASSES:,}, with two rows a class); for numbers, give --task regression"
        )
    if not target.levels and reader.codes is not None:
        target.notes += doubts(target.values)
    return target


def typed_classes(
    levels: tuple[str, ...], cells: pd.Series, from_text_file: bool
) -> tuple[bool | int | str, ...]:
    """The labels in the type that they came in. In a text file, 1 counts as a number."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        cells = cells.cat.categories.to_series()
    if from_text_file or not is_text(cells):
        if set(levels) == {"false", "true"}:
            return (False, True)
        if all(re.fullmatch(r"0|-?[1-9]\d{0,17}", level) for level in levels):
            return tuple(map(int, levels))
    elif set(levels) == {"false", "true"}:
        spelling = {word.lower(): word for word in distinct(as_text(cells)).to_pylist()}
        return tuple(spelling[level] for level in levels)
    return levels


def _labels(cells: pd.Series, reader: ColumnReader) -> Typed:
    """Classes that are written as numbers may have a code for a hole among them."""
    numbers = Typed(np.empty(0), na=tuple(reader.na))
    if not is_declared_categorical(cells):
        with suppress(InputError):
            numbers = reader.numbers(cells, "")
    target = replace(reader, na=numbers.na).labels(cells)
    target.notes += numbers.notes
    return target


def _infer(cells: pd.Series, reader: ColumnReader) -> Typed:
    try:
        target = reader.infer(cells, AS_CLASSES)
    except LeftOut as reason:
        raise InputError(f"it cannot be predicted, as it holds {reason}") from None
    values = np.unique(target.values[~np.isnan(target.values)])
    if target.levels:
        choice = "classification, as it holds labels"
    elif len(values) == 2:
        target, choice = _as_classes(target), "classification, as it has two values"
    elif _are_codes(values):
        target = _as_classes(target)
        choice = (
            f"classification, as its {len(values)} values look like class codes; "
            "for counts or grades, give --task regression"
        )
    else:
        choice = f"regression, as it holds {len(values):,} different numbers"
        if len(values) <= 2 * FEW and (values == np.round(values)).all():
            choice += "; for class codes, give --task classification"
    target.notes.insert(0, choice)
    return target


def _are_codes(values: np.ndarray) -> bool:
    """Only a short count from 0 or 1; any other numbers are taken at their face value."""
    return 0 < len(values) <= MOST_CODES and any(
        np.array_equal(values, first + np.arange(len(values))) for first in (0, 1)
    )


def _as_classes(target: Typed) -> Typed:
    classes = ColumnReader().labels(pd.Series(target.values))
    classes.notes, classes.na = target.notes, target.na
    return classes
