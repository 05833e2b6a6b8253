"""Rank the entries of a set of cells. docs/statistics.md defines every column."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from missmark.leaderboard.cells import Manifest, unavailable_datasets
from missmark.leaderboard.measures import Measures
from missmark.leaderboard.race import Outcome, outcome_of
from missmark.leaderboard.stats.friedman import Friedman
from missmark.leaderboard.trials import Trials

ROLES = ("ranked", "stopped", "partial", "reference")
TABLE_COLUMNS = (
    *("rank", "strategy", "role", "elo", "elo_low", "elo_high", "tied_with_best", "p_vs_best"),
    *("mean_rank", "win_rate", "gap", "score", "excess_risk", "seconds"),
    *("trials", "failed", "hit_step_limit", "other_hardware"),
    *("gap_low", "gap_high", "tied_on_new_tables", "p_on_new_tables"),
    *("gap_low_on_new_tables", "gap_high_on_new_tables"),
    *("elo_low_on_new_tables", "elo_high_on_new_tables", "ensemble"),
)

Row = SimpleNamespace  # of a leaderboard's table, with NaN in its empty cells


@dataclass
class Leaderboard:
    """A ranking, with two statements: on these tables, and on new tables like these.

    `table` has TABLE_COLUMNS and is indexed by entry: the ranked ones, best first, then the others.

    rank                the place by `score` on one data set, and by `mean_rank` on several
    gap                 0.05 for 5% more error than the first, on the trials that both have;
                        negative for less, which on several data sets a lower place can have
    gap_low, gap_high   its 95% interval on these tables; empty for the first itself
    tied_with_best      whether it may be the best on these tables; `p_vs_best` is the p-value
    *_on_new_tables     the same for new tables; empty unless `tested_on_new_tables`
    score, excess_risk  means over all the trials; infinite after a failure, empty if it lacks some

    The gap, its interval and the tie of an entry that a race stopped are those that the race found.
    """

    table: pd.DataFrame
    trials: int = 0
    datasets: int = 0
    left_out: int = 0  # trials that could not be ranked
    tested: bool = False  # whether there are enough repeats for intervals and ties
    tested_on_new_tables: bool = False  # from six data sets on
    metric: str | None = None  # of `score`, which only a single data set has
    metrics: list[str] = field(default_factory=list)  # of all the data sets
    several_sizes: bool = False  # whether the training sizes of a learning curve are averaged
    first_at_largest_size: str | None = None  # of a single data set's learning curve
    wins: pd.DataFrame = field(default_factory=pd.DataFrame)  # share of the row over the column
    p_values: pd.DataFrame = field(default_factory=pd.DataFrame)  # adjusted, on these tables
    better: pd.DataFrame = field(default_factory=pd.DataFrame)  # the row, measurably
    friedman: Friedman | None = None
    near_zero: bool = False  # see `wording.NEAR_ZERO`
    networks: frozenset[str] = frozenset()  # entries whose time is a share of a stack's
    unavailable: dict[str, str] = field(default_factory=dict)  # see `wording.unavailable`
    findings: dict[str, str] = field(default_factory=dict)  # on one real table, by their label
    race: Outcome | None = None  # if a race on one table left cells out
    without_tuning: "Leaderboard | None" = None  # on the tables that played no part in tuning

    def entries(self, role: str) -> pd.DataFrame:
        return self._entries[role]

    def rows(self, *roles: str) -> list[Row]:
        """Of these roles, or of all. A page words a hundred boards, too many for data frames."""
        return [row for row in self._rows if row.role in (roles or ROLES)]

    def is_starred(self, row: Row) -> bool:
        """Whether a test leaves it among those that may be the best."""
        return bool(row.tied_with_best and (self.tested or (self.race and self.race.is_won)))

    @cached_property
    def _entries(self) -> dict[str, pd.DataFrame]:
        ends = np.cumsum([0, *(len(self.rows(role)) for role in ROLES)])
        return {role: self.table.iloc[ends[n] : ends[n + 1]] for n, role in enumerate(ROLES)}

    @cached_property
    def _rows(self) -> list[Row]:
        values = self.table.to_numpy(object, na_value=np.nan).tolist()
        return [Row(**dict(zip(TABLE_COLUMNS, row, strict=True))) for row in values]

    @property
    def scope(self) -> str:
        """What the first statement speaks of."""
        return "this table" if self.datasets == 1 else "these tables"


def rank(
    cells: pd.DataFrame, manifests: Sequence[Manifest] = (), whole: bool = True
) -> Leaderboard:
    """The leaderboard of the cells from `cells.prepare`, or of any selection of their rows.

    Only `headline` cells are ranked. The manifests tell which data sets could not be loaded, and
    how a race went. What that found holds only for the `whole` of its cells.
    """
    cells = cells[_NEEDED]
    flags = ["reference", "other_hardware", "ensemble", "network", "failed", "hit_step_limit"]
    counts = cells.groupby("entry")[flags].sum()
    entries = counts.index
    columns = {
        "strategy": entries,
        "role": np.where(counts["reference"], "reference", "partial"),
        "trials": 0,
        "tied_with_best": False,
        **{name: counts[name] > 0 for name in ("other_hardware", "ensemble")},
        **{name: counts[name] for name in ("failed", "hit_step_limit")},
    }
    board = Leaderboard(pd.DataFrame(), unavailable=unavailable_datasets(manifests))
    board.networks = frozenset(entries[counts["network"] > 0])
    board.race = outcome_of(cells, manifests, whole)
    stopped = entries.isin(list(board.race.stopped) if board.race else [])
    columns["role"], pairs = np.where(stopped, "stopped", columns["role"]), {}
    if len(chosen := _on_common_trials(cells[cells["headline"]])):
        trials = Trials(chosen, entries)
        measures = Measures(trials, (counts["reference"] > 0).to_numpy(), counts["failed"], stopped)
        columns |= measures.columns
        columns["role"] = np.where(measures.ranked, "ranked", columns["role"])
        board.trials, board.datasets = len(trials), len(trials.sources)
        board.tested_on_new_tables = bool(trials.design.over_datasets)
        board.tested = bool(trials.design.over_splits) or board.tested_on_new_tables
        board.metric, board.friedman, pairs = measures.metric, measures.friedman, measures.pairs
        board.near_zero, board.metrics = measures.near_zero, sorted(set(trials.labels("metric")))
        board.several_sizes = len(set(trials.labels("dataset"))) > board.datasets
        if board.several_sizes and board.metric and measures.ranked.any():
            board.first_at_largest_size = _first_at_largest_size(trials, measures.ranked)
    board.left_out = cells["trial"].nunique() - board.trials
    board.table = _table(columns, entries)
    if board.race:
        board.table = board.race.written_into(board.table)
    order = board.entries("ranked").index
    board.wins, board.p_values, board.better = (
        pairs.get(name, pd.DataFrame()).reindex(index=order, columns=order, fill_value=empty)
        for name, empty in (("wins", np.nan), ("p_values", np.nan), ("better", False))
    )
    return board


_NEEDED = [
    *("entry", "trial", "source", "repeat", "overlap", "metric", "headline", "reference"),
    *("error", "counted_error", "baseline", "excess_risk", "seconds", "network"),
    *("failed", "hit_step_limit", "other_hardware", "ensemble", "dataset", "n_train", "split"),
]


def _on_common_trials(chosen: pd.DataFrame) -> pd.DataFrame:
    """The trials of the entry that has most: all of them, unless no entry has them all."""
    trial = chosen["trial"]
    kept = ~trial.isin(trial[chosen["error"].isna()])
    rivals = chosen["entry"][kept & ~chosen["reference"]]
    if len(rivals):
        widest = rivals.value_counts().sort_index().idxmax()
        kept &= trial.isin(trial[chosen["entry"] == widest])
    return chosen[kept]


def _first_at_largest_size(trials: Trials, ranked: np.ndarray) -> str | None:
    rows, datasets = pd.Series(trials.labels("n_train"), dtype="Float64"), trials.labels("dataset")
    if rows.isna().all():
        return None
    largest = datasets == datasets[rows.argmax()]
    errors = trials.design.of(largest).mean(trials.counted_errors[largest][:, ranked])
    # A tie names nobody.
    return str(trials.entries[ranked][errors.argmin()]) if sum(errors == min(errors)) == 1 else None


def _table(columns: dict[str, Any], entries: pd.Index) -> pd.DataFrame:
    """TABLE_COLUMNS, with the rows by role and then by rank."""
    full: dict[str, Any] = {
        name: np.broadcast_to(columns.get(name, np.nan), len(entries)) for name in TABLE_COLUMNS
    }
    order = np.lexsort((full["gap"].round(9), full["rank"], list(map(ROLES.index, full["role"]))))
    full = {name: values[order] for name, values in full.items()}
    for name, kind in ("rank", "Int64"), ("tied_on_new_tables", "boolean"):
        full[name] = pd.array(full[name], dtype=kind)
    return pd.DataFrame(full, entries[order])
