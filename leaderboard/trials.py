"""Cells as arrays of trials by entries, which is what the statistics take."""

import numpy as np
import pandas as pd

from missmark.leaderboard.stats.blocks import Design
from missmark.leaderboard.stats.gaps import FLOOR, gaps
from missmark.leaderboard.stats.paired import Differences


class Trials:
    """Headline cells, at most one for each trial and entry, laid out for the given entries."""

    def __init__(self, cells: pd.DataFrame, entries: pd.Index) -> None:
        self._cells = cells
        _, first, trial = np.unique(cells["trial"], return_index=True, return_inverse=True)
        sources, names = pd.factorize(cells["source"].iloc[first], sort=True)
        splits = pd.factorize(cells["repeat"].iloc[first], sort=True)[0]
        order = np.lexsort((splits, sources))
        self._first = first[order]
        self._places = np.argsort(order)[trial], entries.get_indexer(cells["entry"])
        self.entries = entries
        self.sources: list[str] = list(names)
        self.design = Design(sources[order], splits[order], self.labels("overlap"))
        self.counted_errors = self.grid("counted_error")
        self.baselines = self.labels("baseline")

    def __len__(self) -> int:
        return len(self._first)

    def labels(self, column: str) -> np.ndarray:
        """One value for each trial."""
        return self._cells[column].iloc[self._first].to_numpy()

    def grid(self, column: str) -> np.ndarray:
        """(trials, entries) values, with NaN where an entry was not run."""
        values = np.full((len(self), len(self.entries)), np.nan)
        values[self._places] = self._cells[column].to_numpy(float)
        return values

    def near_zero(self, entries: np.ndarray | list[int]) -> bool:
        """Whether one of their mean errors is so low that a gap is not a plain ratio."""
        shares = self.counted_errors[:, entries] / self.baselines[:, None]
        return bool((self.design.by_dataset(shares) < FLOOR).any())

    def gaps(
        self, entries: list[int], opponents: list[int], among: np.ndarray | None = None
    ) -> tuple[Differences, Differences]:
        """On these tables and on new ones, over all the trials or those that `among` marks."""
        among = np.ones(len(self), bool) if among is None else among
        errors, design = self.counted_errors[among], self.design.of(among)
        return gaps(errors[:, entries], errors[:, opponents], self.baselines[among], design)
