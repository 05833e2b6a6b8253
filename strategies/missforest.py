"""MissForest (Stekhoven and Buhlmann 2012).

Start from means and modes. Each sweep fits a forest to every column, from the least missing to
the most, and overwrites its holes. When a sweep changes the fills no less than the one before, in
numbers and in categories alike, the fills from before it are kept. New rows replay the kept sweeps.

Differences: fewer, extremely randomised trees and fewer sweeps, which fill no worse. The paper's
are `trees: 100, sweeps: 10, extra_trees: false`.
"""

from dataclasses import dataclass

import numpy as np
from pydantic import PositiveInt

from missmark import strategy
from missmark.hashing import derive_seed
from missmark.strategies.parts.forest import Forest
from missmark.strategies.zero import Mean

MOST_NODES = 50_000_000
"""Over all the forests kept for replay, about 500 MB. Past it, leaves grow to hold more rows."""


@strategy("missforest", kind="imputer", cost=1.0)
@dataclass
class MissForest:
    """Chained forests, one for each column."""

    trees: PositiveInt = 40
    sweeps: PositiveInt = 4
    extra_trees: bool = True
    seed: int = 0

    def fit(self, x: np.ndarray, levels: tuple[int, ...]) -> None:
        self.fit_transform(x, levels)

    def fit_transform(self, x: np.ndarray, levels: tuple[int, ...]) -> np.ndarray:
        self.levels_, self.start_ = levels, Mean()
        self.start_.fit(x, levels)
        self.holes_, filled = np.isnan(x), self.start_.transform(x)
        counts = self.holes_.sum(axis=0)
        self.order_ = [int(j) for j in np.argsort(counts, kind="stable") if counts[j] < len(x)]
        self.sweeps_: list[dict[int, Forest]] = []
        last_change = np.full(2, np.inf)
        for _ in range(self.sweeps if x.shape[1] > 1 else 0):
            updated, forests = filled.copy(), {}
            for j in (j for j in self.order_ if counts[j]):
                forests[j] = self._grow(updated, j)
                _overwrite(updated, self.holes_[:, j], j, forests[j])
            change = self._change(filled, updated)
            if self.sweeps_ and not (change < last_change).any():
                break
            filled, last_change = updated, change
            self.sweeps_.append(forests)
        self.filled_ = filled
        self._for_complete: dict[int, Forest] = {}
        return filled.copy()

    def transform(self, x: np.ndarray) -> np.ndarray:
        holes, filled = np.isnan(x), self.start_.transform(x)
        columns = [j for j in self.order_ if holes[:, j].any()]
        for forests in self.sweeps_:
            for j in columns:
                # A column that training had whole gets its forest when a new row first needs it.
                if j not in forests and j not in self._for_complete:
                    self._for_complete[j] = self._grow(self.filled_, j)
                _overwrite(filled, holes[:, j], j, forests.get(j) or self._for_complete[j])
        return filled

    def _grow(self, filled: np.ndarray, j: int) -> Forest:
        rows = filled[~self.holes_[:, j]]
        forests = np.where(self.holes_.any(axis=0), self.sweeps, 1)
        leaves_if_unpruned = self.trees * forests @ (~self.holes_).sum(axis=0)
        return Forest(
            np.delete(rows, j, axis=1),
            rows[:, j],
            n_classes=self.levels_[j],
            trees=self.trees,
            extra=self.extra_trees,
            smallest_leaf=1 + int(leaves_if_unpruned / MOST_NODES),
            seed=derive_seed(self.seed, j, len(self.sweeps_)),
        )

    def _change(self, old: np.ndarray, new: np.ndarray) -> np.ndarray:
        """The paper's two criteria. One that does not apply is always zero, so it never falls."""
        categorical = np.array(self.levels_) > 0
        numbers = np.square(new - old)[:, ~categorical].sum()
        size = np.square(new[:, ~categorical]).sum()
        return np.array([numbers / (size or 1), (new != old)[:, categorical].sum()])


def _overwrite(filled: np.ndarray, rows: np.ndarray, j: int, forest: Forest) -> None:
    filled[rows, j] = forest.predict(np.delete(filled[rows], j, axis=1))
