"""Nearest-neighbour imputation (Troyanskaya et al. 2001), as in scikit-learn's KNNImputer.

The distance between two rows is their mean squared difference over the inputs that both have. A
hole gets the mean of the nearest training rows that have its column.

Differences: of equally near rows the first is taken, so that rounding cannot make a fill depend on
the other new rows. The learner gets a category's shares among the neighbours.
"""

from dataclasses import dataclass

import numpy as np
from pydantic import PositiveInt

from missmark.core.layout import Layout

DISTANCES_AT_ONCE = 2**21
DISTANCE_STEP, FARTHEST = 1e-7, 1e7


@dataclass
class Knn:
    """The mean of the nearest rows that have the cell."""

    neighbours: PositiveInt = 5
    donors: PositiveInt = 10_000
    """A longer table is sampled, or the time would grow as the square of its rows."""
    seed: int = 0

    fills_probabilities = True

    def fit(self, x: np.ndarray, levels: tuple[int, ...]) -> None:
        self.layout_ = Layout(levels)
        sampled = np.random.default_rng(self.seed).permutation(len(x))[: self.donors]
        self.donors_ = self.layout_.expand(x[sampled])
        counts = (~np.isnan(self.donors_)).sum(axis=0)
        self.means_ = np.nansum(self.donors_, axis=0) / np.maximum(counts, 1)

    def transform(self, x: np.ndarray) -> np.ndarray:
        filled, incomplete = self.layout_.expand(x), np.flatnonzero(np.isnan(x).any(axis=1))
        chunks = 1 + len(incomplete) * len(self.donors_) // DISTANCES_AT_ONCE
        for rows in np.array_split(incomplete, chunks):
            distances = self._distances(filled[rows])
            for holes, block in zip(np.isnan(x[rows]).T, self.layout_.blocks, strict=True):
                filled[rows[holes], block] = self._mean_of_nearest(distances[holes], block)
        return filled

    def _distances(self, rows: np.ndarray) -> np.ndarray:
        """Rounded, and with no two alike in a row. Infinite where no input is shared."""
        (a, has_a), (b, has_b) = (
            (np.nan_to_num(r), 1.0 - np.isnan(r)) for r in (rows, self.donors_)
        )
        squares, shared = a**2 @ has_b.T + has_a @ (b**2).T - 2 * a @ b.T, has_a @ has_b.T
        steps = np.round(np.minimum(squares / np.maximum(shared, 1), FARTHEST) / DISTANCE_STEP)
        return np.where(shared > 0, steps + np.arange(len(b)) / len(b), np.inf)

    def _mean_of_nearest(self, distances: np.ndarray, block: slice) -> np.ndarray:
        having = np.flatnonzero(~np.isnan(self.donors_[:, block.start]))
        if not (count := min(self.neighbours, len(having))):
            return self.means_[block]
        nearest = having[distances[:, having].argpartition(count - 1, axis=1)[:, :count]]
        usable = np.isfinite(np.take_along_axis(distances, nearest, axis=1))[..., None]
        total, found = (self.donors_[:, block][nearest] * usable).sum(axis=1), usable.sum(axis=1)
        return np.where(found, total / np.maximum(found, 1), self.means_[block])
