"""The columns of a leaderboard that are measured on its trials."""

import numpy as np
import pandas as pd

from missmark.leaderboard.cells import as_error
from missmark.leaderboard.stats import elo, scores, ties
from missmark.leaderboard.stats.blocks import LEVEL, patterns
from missmark.leaderboard.stats.friedman import Friedman, friedman
from missmark.leaderboard.stats.gaps import log_error
from missmark.leaderboard.trials import Trials

ANCHOR, ANCHOR_ELO = "zero", 1000
NEW = "_on_new_tables"


class Measures:
    """`columns` has a value for each entry, and `pairs` one for each two ranked entries."""

    def __init__(
        self, trials: Trials, reference: np.ndarray, failed: pd.Series, stopped: np.ndarray
    ) -> None:
        self._trials, self._design, self._errors = trials, trials.design, trials.grid("error")
        self._has = ~np.isnan(self._errors)
        self._failed, self._stopped = failed.to_numpy(), int(stopped.sum())
        self.ranked = ~reference & ~stopped & self._has.all(axis=0)
        self.metric = str(trials.labels("metric")[0]) if len(trials.sources) == 1 else None
        self.columns: dict[str, np.ndarray] = {}
        self.pairs: dict[str, pd.DataFrame] = {}
        self.friedman: Friedman | None = None
        self.near_zero = False
        self._average()
        if self.ranked.any():
            self._count_wins()
        # An entry that failed on every trial has no place.
        self._placed = self.ranked & np.isfinite(self._errors).any(axis=0)
        if self._placed.any():
            first = self._place()
            self._compare_with(first)
            self._screen(first)

    def _set(self, column: str, entries: np.ndarray | list[int], values: np.ndarray) -> None:
        self.columns.setdefault(column, np.full(len(self.ranked), np.nan))[entries] = values

    def _set_pairs(self, name: str, values: np.ndarray) -> None:
        names = self._trials.entries[self.ranked]
        self.pairs[name] = pd.DataFrame(values, names, names)

    def _average(self) -> None:
        design, errors = self._design, self._errors
        self.columns["trials"] = self._has.sum(axis=0)
        self.columns["seconds"] = design.mean_where_known(self._trials.grid("seconds"))
        if self.metric:
            self.columns["score"] = as_error(design.mean(errors), self.metric)
        excess = self._trials.grid("excess_risk")
        if (known := ~np.isnan(excess).all(axis=1)).any():
            excess[np.isinf(errors)] = np.inf
            self.columns["excess_risk"] = design.of(known).mean(excess[known])

    def _count_wins(self) -> None:
        design, ranked = self._design, self.ranked
        wins = scores.wins(self._errors, self._errors[:, ranked])
        # An entry that is listed apart is placed among the ranked ones without moving them.
        beaten = design.mean_where_known(wins.sum(axis=2)) - 0.5 * ranked
        rivals = ranked.sum() - ranked
        self.columns["mean_rank"] = 1 + rivals - beaten
        self.columns["win_rate"] = beaten / np.where(rivals, rivals, np.nan)

        wins = wins[:, ranked]
        shares = design.mean(wins)
        self._set_pairs("wins", shares)
        ratings = elo.fit(shares, len(wins))
        ratings += ANCHOR_ELO - ratings[self._trials.entries[ranked] == ANCHOR].sum()
        self._set("elo", ranked, ratings)
        for scope, margins in zip(("", NEW), elo.margins(wins, design), strict=True):
            self._set(f"elo_low{scope}", ranked, ratings - margins)
            self._set(f"elo_high{scope}", ranked, ratings + margins)

    def _place(self) -> int:
        """Rank by the metric, or by mean rank if errors share no scale. Return the first."""
        trials, design = self._trials, self._design
        baselines = design.by_dataset(trials.baselines)[:, None]
        logs = log_error(design.by_dataset(trials.counted_errors), baselines)
        self.near_zero = trials.near_zero(self.ranked)
        self.friedman = friedman(logs[:, self.ranked], list(trials.entries[self.ranked]))
        error = logs.mean(axis=0).round(9)
        order = np.where(self._placed, error if self.metric else self.columns["mean_rank"], np.nan)
        self.columns["rank"] = pd.Series(order.round(9)).rank(method="min").to_numpy()
        return int(np.lexsort((error, self.columns["rank"]))[0])

    def _compare_with(self, first: int) -> None:
        complete = np.flatnonzero(self._has.all(axis=0)).tolist()
        for entries, among in [(complete, self._has[:, first]), *patterns(self._has)]:
            these, new = self._trials.gaps(entries, [first], among)
            self._set("gap", entries, these.mean[:, 0])
            for scope, gaps in ("", these), (NEW, new):
                for side, values in ("low", gaps.low), ("high", gaps.high):
                    self._set(f"gap_{side}{scope}", entries, values[:, 0])
                    self.columns[f"gap_{side}{scope}"][first] = np.nan

    def _screen(self, first: int) -> None:
        """Find those that may be the best, by the measure that they are ranked by."""
        design, ranked, eligible = self._design, self.ranked, self._placed
        if self.metric:
            p = ties.by_error(self._trials.counted_errors[:, ranked], design, self._stopped)
            # Failures widen an entry's interval, which must not earn it a tie.
            eligible = eligible & (self._failed <= self._failed[first])
        else:
            p, on_new_tables = ties.by_rank(self._errors[:, ranked], design)
            if design.over_datasets:
                self._set(f"p{NEW}", ranked, on_new_tables.min(axis=1))
                self._set(f"tied{NEW}", ranked, (eligible & self._kept(f"p{NEW}"))[ranked])
        self._set_pairs("p_values", np.minimum(p, p.T))
        self._set_pairs("better", p.T < LEVEL)
        self._set("p_vs_best", ranked, p.min(axis=1))
        self.columns["tied_with_best"] = eligible & self._kept("p_vs_best")

    def _kept(self, column: str) -> np.ndarray:
        """Without a test, nothing is ruled out."""
        return ~(self.columns[column] < LEVEL)
