"""MissForest (Stekhoven and Buhlmann 2012).

Start from means and modes. Each sweep fits a forest to every column, from the least missing to
the most, and overwrites its holes. When a sweep changes the fills no less than the one before, in
numbers and in categories alike, the fills from before it are kept. New rows replay the kept sweeps.

Differences: a few sweeps of small forests improve the start, and then one sweep of extremely
randomised trees fills no worse than the paper's many. Those are `trees: 100, sweeps: 10,
rough_sweeps: 0, extra_trees: false`. The learner gets a category's shares of the vote.
"""

import math
from dataclasses import dataclass

import numpy as np
from pydantic import NonNegativeInt, PositiveInt

from missmark.core.hashing import derive_seed
from missmark.core.layout import Layout
from missmark.strategies.parts.forest import Forest
from missmark.strategies.zero import Mean

MOST_NODES = 50_000_000
"""Over all the forests kept for replay, about 500 MB. Past it, leaves grow to hold more rows."""
CATEGORY_LEAF = 4
"""Extra trees see every row, so leaves of one row would give too certain a vote."""
ROUGH_SHARE = 0.2
"""Of `trees`, in a rough sweep."""


@dataclass
class MissForest:
    """Chained forests, one for each column."""

    trees: PositiveInt = 40
    sweeps: PositiveInt = 1
    rough_sweeps: NonNegativeInt = 3
    extra_trees: bool = True
    seed: int = 0

    fills_probabilities = True

    def fit(self, x: np.ndarray, levels: tuple[int, ...]) -> None:
        self.fit_transform(x, levels)

    def fit_transform(self, x: np.ndarray, levels: tuple[int, ...]) -> np.ndarray:
        self.layout_, self.start_ = Layout(levels), Mean()
        self.start_.fit(x, levels)
        self.holes_, filling = np.isnan(x), _Filling(self.start_.transform(x), self.layout_)
        counts = self.holes_.sum(axis=0)
        self.order_ = [int(j) for j in np.argsort(counts, kind="stable") if counts[j] < len(x)]
        self.sweeps_: list[dict[int, Forest]] = []
        rough, last_change = math.ceil(ROUGH_SHARE * self.trees), np.full(2, np.inf)
        for sweep in range(self.rough_sweeps + self.sweeps if x.shape[1] > 1 else 0):
            updated, forests = _Filling(filling.rows.copy(), self.layout_), {}
            for j in (j for j in self.order_ if counts[j]):
                trees = rough if sweep < self.rough_sweeps else self.trees
                forests[j] = self._grow(updated.rows, j, trees)
                updated.overwrite(self.holes_[:, j], j, forests[j])
            change = self._change(filling.rows, updated.rows)
            if sweep > self.rough_sweeps and not (change < last_change).any():
                break
            filling, last_change = updated, change
            self.sweeps_.append(forests)
        self.filled_ = filling.rows
        self._for_complete: dict[int, Forest] = {}
        return filling.inputs

    def transform(self, x: np.ndarray) -> np.ndarray:
        holes, filling = np.isnan(x), _Filling(self.start_.transform(x), self.layout_)
        columns = [j for j in self.order_ if holes[:, j].any()]
        for forests in self.sweeps_:
            for j in columns:
                # A column that training had whole gets its forest when a new row first needs it.
                if j not in forests and j not in self._for_complete:
                    self._for_complete[j] = self._grow(self.filled_, j, self.trees)
                filling.overwrite(holes[:, j], j, forests.get(j) or self._for_complete[j])
        return filling.inputs

    def _grow(self, filled: np.ndarray, j: int, trees: int) -> Forest:
        rows = filled[~self.holes_[:, j]]
        forests = np.where(
            self.holes_.any(axis=0), self.sweeps + ROUGH_SHARE * self.rough_sweeps, 1
        )
        leaves_if_unpruned = self.trees * forests @ (~self.holes_).sum(axis=0)
        softened = CATEGORY_LEAF if self.extra_trees and self.layout_.levels[j] else 1
        return Forest(
            np.delete(rows, j, axis=1),
            rows[:, j],
            n_classes=self.layout_.levels[j],
            trees=trees,
            extra=self.extra_trees,
            smallest_leaf=max(softened, 1 + int(leaves_if_unpruned / MOST_NODES)),
            seed=derive_seed(self.seed, j, len(self.sweeps_)),
        )

    def _change(self, old: np.ndarray, new: np.ndarray) -> np.ndarray:
        """The paper's two criteria. One that does not apply is always zero, so it never falls."""
        categorical = np.array(self.layout_.levels) > 0
        numbers = np.square(new - old)[:, ~categorical].sum()
        size = np.square(new[:, ~categorical]).sum()
        return np.array([numbers / (size or 1), (new != old)[:, categorical].sum()])


class _Filling:
    """Filled rows in two forms: with codes for the forests, and one-hot for the learner."""

    def __init__(self, rows: np.ndarray, layout: Layout) -> None:
        self.rows, self.inputs, self._layout = rows, layout.expand(rows), layout

    def overwrite(self, holes: np.ndarray, j: int, forest: Forest) -> None:
        predicted = forest.predict(np.delete(self.rows[holes], j, axis=1))
        self.inputs[holes, self._layout.blocks[j]] = predicted
        self.rows[holes, j] = predicted.argmax(1) if self._layout.levels[j] else predicted[:, 0]
