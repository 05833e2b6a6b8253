"""MissForest (Stekhoven and Buhlmann 2012).

Start from means and modes. Each sweep fits a forest to every column, from the least missing to
the most, and overwrites its holes. When a sweep changes the fills no less than the one before, in
numbers and in categories alike, the fills from before it are kept. New rows replay the kept sweeps.

Differences: a few sweeps of small forests improve the start, and then one sweep of extremely
randomised trees fills no worse than the paper's many. Chained forests trust one another's fills as
if they were observed, so in a row with several holes the guesses confirm each other. After rough
sweeps, a direct forest for each column therefore sees the other columns with their holes, and gets
a share of the fill that grows with how far the last sweep still moved it. In a wide table a forest
sees only the columns most correlated with its own, which is faster and fills better. The learner
gets a category's shares of the vote. The paper's settings are
`trees: 100, sweeps: 10, rough_sweeps: 0, extra_trees: false, predictors: null`.
"""

import math
from dataclasses import dataclass

import numpy as np
from pydantic import NonNegativeInt, PositiveInt

from missmark.core.hashing import derive_seed
from missmark.core.layout import Layout
from missmark.strategies.parts.forest import Forest
from missmark.strategies.parts.screening import likeliest_predictors
from missmark.strategies.zero import Mean

MOST_NODES = 50_000_000
"""A cap on all the forests kept for new rows, about 500 MB. Past it, leaves hold more rows."""
SMALLEST_SPLIT = 5
SMALLEST_CATEGORY_SPLIT = 14
"""For extra trees, which see every row: leaves of one row would give too certain a vote."""
ROUGH_ROWS, ROUGH_ROW_SHARE = 2000, 0.3
"""In a rough sweep, an extra tree takes this many rows or this share of them, whichever is more."""
ROUGH_SHARE = 0.2
"""The share of `trees` that a forest has in the first, rough sweeps."""
DIRECT_SHARE = 0.3
"""The share of `trees` in a direct forest, which sees the other columns with their holes."""
DIRECT_WEIGHT_PER_SD, MOST_DIRECT_WEIGHT = 1.5, 0.5
"""A direct forest's share of a fill, by how many sds the last sweep moved its column's fills."""


@dataclass
class MissForest:
    """Chained forests, one for each column."""

    trees: PositiveInt = 30
    sweeps: PositiveInt = 1
    rough_sweeps: NonNegativeInt = 3
    extra_trees: bool = True
    predictors: PositiveInt | None = 16
    """In a wider table, a column's forests see only this many of the others. None gives all."""
    seed: int = 0

    fills_probabilities = True

    def fit(self, x: np.ndarray, levels: tuple[int, ...]) -> None:
        self.fit_transform(x, levels)

    def fit_transform(self, x: np.ndarray, levels: tuple[int, ...]) -> np.ndarray:
        self.layout_, self.start_ = Layout(levels), Mean()
        self.start_.fit(x, levels)
        self.holes_, filling = np.isnan(x), _Filling(self.start_.transform(x), self.layout_)
        counts = self.holes_.sum(axis=0)
        self.predictors_ = likeliest_predictors(x, self.layout_, self.predictors or x.shape[1])
        self.order_ = [int(j) for j in np.argsort(counts, kind="stable") if counts[j] < len(x)]
        self._smallest_split = self._split_within_memory()
        self.sweeps_: list[dict[int, Forest]] = []
        before, last_change = filling, np.full(2, np.inf)
        for sweep in range(self.rough_sweeps + self.sweeps if x.shape[1] > 1 else 0):
            updated, forests = _Filling(filling.rows.copy(), self.layout_), {}
            for j in (j for j in self.order_ if counts[j]):
                forests[j] = self._grow(updated.rows, j, rough=sweep < self.rough_sweeps)
                updated.overwrite(self.holes_[:, j], j, forests[j], self.predictors_[j])
            change = self._change(filling.rows, updated.rows)
            if sweep > self.rough_sweeps and not (change < last_change).any():
                break
            before, filling, last_change = filling, updated, change
            self.sweeps_.append(forests)
        self.filled_ = filling.rows
        self._for_complete: dict[int, Forest] = {}
        self.direct_ = {
            j: (self._direct_weight(before, filling, j), self._grow(x, j, direct=True))
            for j in (self.sweeps_[-1] if self.rough_sweeps and self.sweeps_ else ())
        }
        return self._with_direct_forests(x, filling.inputs)

    def transform(self, x: np.ndarray) -> np.ndarray:
        holes, filling = np.isnan(x), _Filling(self.start_.transform(x), self.layout_)
        columns = [j for j in self.order_ if holes[:, j].any()]
        for forests in self.sweeps_:
            for j in columns:
                # A column with no training holes gets its forest when a new row first needs it.
                if j not in forests and j not in self._for_complete:
                    self._for_complete[j] = self._grow(self.filled_, j)
                forest = forests.get(j) or self._for_complete[j]
                filling.overwrite(holes[:, j], j, forest, self.predictors_[j])
        return self._with_direct_forests(x, filling.inputs)

    def _direct_weight(self, before: "_Filling", after: "_Filling", j: int) -> float:
        """Near zero where the sweeps have converged on column j, as they then fill it best."""
        holes, block = self.holes_[:, j], self.layout_.blocks[j]
        moved = np.square(after.inputs[holes, block] - before.inputs[holes, block]).mean()
        in_sds = np.sqrt(moved / (after.inputs[~holes, block].var(axis=0).mean() or 1))
        return min(DIRECT_WEIGHT_PER_SD * in_sds, MOST_DIRECT_WEIGHT)

    def _with_direct_forests(self, x: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        for j, (weight, forest) in self.direct_.items():
            holes, block = np.isnan(x[:, j]), self.layout_.blocks[j]
            if holes.any():
                direct = forest.predict(x[np.ix_(holes, self.predictors_[j])])
                inputs[holes, block] += weight * (direct - inputs[holes, block])
        return inputs

    def _grow(self, x: np.ndarray, j: int, rough: bool = False, direct: bool = False) -> Forest:
        observed, predictors = ~self.holes_[:, j], self.predictors_[j]
        levels = self.layout_.levels[j]
        share = ROUGH_SHARE if rough else DIRECT_SHARE if direct else 1
        tries = int(np.sqrt(len(predictors) + 1))
        smallest_split = 2 if levels else SMALLEST_SPLIT
        if self.extra_trees:
            tries = max(tries if rough else 2 * tries, 2)  # random splits need more tries
            smallest_split = SMALLEST_CATEGORY_SPLIT if levels else SMALLEST_SPLIT
        return Forest(
            x[np.ix_(observed, predictors)],
            x[observed, j],
            n_classes=levels,
            trees=math.ceil(share * self.trees),
            extra=self.extra_trees,
            tries=tries,
            smallest_split=max(smallest_split, self._smallest_split),
            seed=derive_seed(self.seed, j, len(self.sweeps_)),
            most_rows=max(ROUGH_ROWS, int(ROUGH_ROW_SHARE * observed.sum())) if rough else None,
        )

    def _split_within_memory(self) -> int:
        """A tree has about four nodes for each `smallest_split` rows."""
        small = ROUGH_SHARE * self.rough_sweeps + DIRECT_SHARE * bool(self.rough_sweeps)
        forests = np.where(self.holes_.any(axis=0), self.sweeps + small, 1)
        return math.ceil(4 * self.trees * forests @ (~self.holes_).sum(axis=0) / MOST_NODES)

    def _change(self, old: np.ndarray, new: np.ndarray) -> np.ndarray:
        """The paper's stopping criteria, for numbers and categories. An absent kind gives zero."""
        categorical = np.array(self.layout_.levels) > 0
        numbers = np.square(new - old)[:, ~categorical].sum()
        size = np.square(new[:, ~categorical]).sum()
        return np.array([numbers / (size or 1), (new != old)[:, categorical].sum()])


class _Filling:
    """Filled rows in two forms: with codes for the forests, and one-hot for the learner."""

    def __init__(self, rows: np.ndarray, layout: Layout) -> None:
        self.rows, self.inputs, self._layout = rows, layout.expand(rows), layout

    def overwrite(self, holes: np.ndarray, j: int, forest: Forest, predictors: np.ndarray) -> None:
        predicted = forest.predict(self.rows[np.ix_(holes, predictors)])
        self.inputs[holes, self._layout.blocks[j]] = predicted
        self.rows[holes, j] = predicted.argmax(1) if self._layout.levels[j] else predicted[:, 0]
