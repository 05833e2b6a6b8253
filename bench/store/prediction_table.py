"""`missmark.load_predictions`: a run's predictions as one table."""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, unknown
from missmark.store.columns import CELL
from missmark.store.database import CellName, open_store
from missmark.store.folder import STORE
from missmark.store.predictions import PARTS, HeldOut, Predictions, RowNames


def load_predictions(
    folder: str | Path,
    rows: Literal["test", "validation"] = "test",
    *,
    dataset: str | Collection[str] | None = None,
    strategy: str | Collection[str] | None = None,
) -> pd.DataFrame:
    """Load a run's predictions as a DataFrame, with a row for each cell and test row.

    folder             the folder where the run was computed. A report has no predictions
    rows               `"validation"` gives the validation rows in place of the test rows
    dataset, strategy  a name or a list of names, to load only those

    The columns `dataset`, `split`, `mask`, `strategy` and `capacity` name the cell. `row` counts
    the table's data rows from 0. `y` is the truth, and `prediction` the predicted mean or likeliest
    class, both in the target's own units and type. `p_CLASS` is the probability of each class.
    Weighted rows also have a `weight`.
    """
    folder = Path(folder).expanduser()
    if rows not in PARTS:
        raise unknown("rows", rows, PARTS)
    if not (folder / STORE).exists():
        raise InputError(
            f"{folder} has no {STORE}: predictions stay in the folder where a run was computed"
        )
    picked = {
        CELL.index(column): {names} if isinstance(names, str) else set(names)
        for column, names in (("dataset", dataset), ("strategy", strategy))
        if names is not None
    }
    by_dataset = defaultdict(list)
    with open_store(folder / STORE) as store:
        row_names = store.row_names()
        for cell in store.predictions(lambda name: all(name[i] in picked[i] for i in picked)):
            by_dataset[cell[0][0]].append(cell)
    if not by_dataset:
        raise InputError(
            f"{folder} holds no predictions{' under those names' * bool(picked)}. A run keeps none "
            "with `predictions: false`, for cells taken from other results, or before Missmark 0.3"
        )
    tables = [_table(cells, row_names[name], rows) for name, cells in by_dataset.items()]
    return pd.concat(tables, ignore_index=True)


def _table(
    cells: list[tuple[CellName, HeldOut, Predictions]], names: RowNames, part: str
) -> pd.DataFrame:
    """The predictions of one data set's cells, for the validation or the test rows."""
    places = [getattr(held_out, part)["row"] for _, held_out, _ in cells]
    labels = pd.DataFrame([cell for cell, *_ in cells], columns=CELL)
    table = labels.loc[labels.index.repeat(list(map(len, places)))].reset_index(drop=True)
    row = np.concatenate(places).astype(np.int64)
    table["row"] = row if names.row_numbers is None else names.row_numbers[row]
    weights = np.concatenate([getattr(held_out, part)["weight"] for _, held_out, _ in cells])
    if (weights != 1).any():
        table["weight"] = weights
    y = np.concatenate([held_out.y(part) for _, held_out, _ in cells])
    predicted = np.concatenate([held_out.predicted(own, part) for _, held_out, own in cells])
    if not names.classes:
        return table.assign(y=y, prediction=predicted)
    classes = pd.Index(names.classes)
    table = table.assign(y=classes[y], prediction=classes[predicted.argmax(axis=1)])
    return table.join(pd.DataFrame(predicted, columns=[f"p_{label}" for label in classes]))
