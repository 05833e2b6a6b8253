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

DISTANCES_AT_ONCE = 2**19
SHORTLIST_PER_NEIGHBOUR = 5
"""A row's nearest donors are found once. Only if too few of them have a cell are all searched."""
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
        values, has = np.nan_to_num(self.donors_), 1.0 - np.isnan(self.donors_)
        terms = np.hstack([has, values**2, -2 * values])
        chunks = 1 + len(incomplete) * len(has) // DISTANCES_AT_ONCE
        for rows in np.array_split(incomplete, chunks):
            distances = _distances(filled[rows], terms, has)
            shortlist = _nearest(distances, SHORTLIST_PER_NEIGHBOUR * self.neighbours)
            for holes, block in zip(np.isnan(x[rows]).T, self.layout_.blocks, strict=True):
                if len(needy := np.flatnonzero(holes)):
                    filled[rows[needy], block] = self._mean(distances, needy, shortlist, block)
        return filled

    def _mean(
        self, distances: np.ndarray, rows: np.ndarray, shortlist: np.ndarray, block: slice
    ) -> np.ndarray:
        """For these rows, the mean of the nearest donors that have the block."""
        has = ~np.isnan(self.donors_[:, block.start])
        if not (count := min(self.neighbours, has.sum())):
            return self.means_[block]
        listed = shortlist[rows]
        first = np.argsort(~has[listed], axis=1, kind="stable")[:, :count]
        nearest = np.take_along_axis(listed, first, axis=1)
        if (short := ~has[nearest[:, -1]]).any():
            having = np.flatnonzero(has)
            nearest[short] = having[_nearest(distances[np.ix_(rows[short], having)], count)]  # type: ignore[arg-type]
        usable = np.isfinite(distances[rows[:, None], nearest])[..., None]
        total, found = (self.donors_[:, block][nearest] * usable).sum(axis=1), usable.sum(axis=1)
        return np.where(found, total / np.maximum(found, 1), self.means_[block])


def _distances(rows: np.ndarray, donor_terms: np.ndarray, donor_has: np.ndarray) -> np.ndarray:
    """Rounded, and with no two alike in a row. Infinite where no input is shared."""
    values, has = np.nan_to_num(rows), 1.0 - np.isnan(rows)
    distances, shared = np.hstack([values**2, has, values]) @ donor_terms.T, has @ donor_has.T
    unrelated = shared == 0
    distances /= np.maximum(shared, 1, out=shared)
    np.minimum(distances, FARTHEST, out=distances)
    distances /= DISTANCE_STEP
    np.rint(distances, out=distances)
    distances += np.arange(len(donor_has)) / len(donor_has)
    distances[unrelated] = np.inf
    return distances


def _nearest(distances: np.ndarray, count: int) -> np.ndarray:
    """The places of each row's `count` least distances, from the least."""
    places = distances.argpartition(min(count, distances.shape[1]) - 1, axis=1)[:, :count]
    order = np.take_along_axis(distances, places, axis=1).argsort(axis=1)
    return np.take_along_axis(places, order, axis=1)
