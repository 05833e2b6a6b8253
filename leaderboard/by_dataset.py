"""Each entry's mean and spread on each data set, in the metric's own units."""

from itertools import groupby
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from missmark.leaderboard import wording
from missmark.leaderboard.board import ROLES, Leaderboard
from missmark.leaderboard.cells import as_error, by_number
from missmark.leaderboard.tables import TextTable
from missmark.leaderboard.wording import number, one_line

COLUMNS = ["dataset", "strategy", "role", "metric", "mean", "sd", "splits", "best"]
SPREAD = (
    "Mean ± standard deviation over the splits, each averaged over its masks. "
    "Bold is the best mean of a ranked strategy, which need not be measurably better."
)


def by_dataset(cells: pd.DataFrame, board: Leaderboard) -> pd.DataFrame:
    """COLUMNS, by data set and then in the order of the board that was made from these cells.

    An entry has no row where it lacks some of a data set's trials. After a failure, its mean is
    infinite. `best` marks the best mean among the ranked entries.
    """
    cells = cells.loc[
        cells["headline"] & cells["error"].notna(),
        ["dataset", "metric", "entry", "repeat", "trial", "error"],
    ]
    keys = ["dataset", "metric", "entry"]
    had = cells.groupby(keys)["trial"].transform("size")
    whole = cells[had == cells.groupby("dataset")["trial"].transform("nunique")]
    splits = whole.groupby([*keys, "repeat"])["error"].mean()
    table = splits.groupby(keys).agg(error="mean", sd="std", splits="size").reset_index()
    table["role"] = table["entry"].map(board.table["role"])
    ranked = table["error"].where((table["role"] == "ranked") & np.isfinite(table["error"]))
    table["best"] = ranked == ranked.groupby(table["dataset"]).transform("min")
    table["mean"] = list(map(as_error, table["error"], table["metric"]))
    table["place"] = board.table.index.get_indexer(table["entry"])
    datasets = pd.Index(sorted(table["dataset"].unique(), key=by_number))
    table["column"] = datasets.get_indexer(table["dataset"])
    table = table.sort_values(["column", "place"], ignore_index=True)
    return table.rename(columns={"entry": "strategy"})[COLUMNS]


def dataset_table(means: pd.DataFrame, board: Leaderboard) -> TextTable:
    """`by_dataset` as text: a row for each entry, and a column for each data set."""
    labels = {row.strategy: wording.marked(row.strategy, row.ensemble) for row in board.rows()}
    header, columns, bold = ["Strategy"], [], set()
    records: list[Any] = list(means.itertuples())
    for (dataset, metric), group in groupby(records, lambda row: (row.dataset, row.metric)):
        rows = list(group)
        form = f",.{wording.decimals(median(abs(row.mean) for row in rows))}f"
        columns.append({row.strategy: _cell(row.mean, row.sd, form) for row in rows})
        bold |= {(labels[row.strategy], len(header)) for row in rows if row.best}
        header.append(f"{one_line(dataset)} ({wording.METRIC_NAMES[metric]})")
    sections = {
        wording.HEADINGS.get(role, ""): [
            [labels[name], *(column.get(name, "") for column in columns)] for name in names
        ]
        for role in ROLES
        if (names := [row.strategy for row in board.rows(role)])
    }
    return TextTable(header, sections, [SPREAD], frozenset(bold))


def _cell(mean: float, sd: float, form: str) -> str:
    return " ± ".join(filter(None, [number(mean, form), number(sd, form)]))
