"""Columns of any kind as numbers that a mechanism can respond to."""

from collections.abc import Sequence

import numpy as np

from missmark.data.table import Column

FARTHEST = 256.0
"""Standard scores are clipped here, so that an infinite cell is merely extreme."""


class Scores:
    """Numbers keep their value. Each level gets a random one, as its code is not a magnitude."""

    def __init__(self, x: np.ndarray, columns: Sequence[Column], rng: np.random.Generator) -> None:
        self._levels = {
            index: rng.standard_normal(len(column.levels))
            for index, column in enumerate(columns)
            if column.levels
        }
        self.mean, self.sd = np.array([_moments(column) for column in self.values(x).T]).T

    def values(self, x: np.ndarray) -> np.ndarray:
        """A copy of `x`, with its holes, in which levels are replaced by their numbers."""
        values = x.copy()
        for index, numbers in self._levels.items():
            seen = ~np.isnan(x[:, index])
            values[seen, index] = numbers[x[seen, index].astype(np.intp)]
        return values

    def standard(self, x: np.ndarray) -> np.ndarray:
        """Distances from the training mean in standard deviations; zero for a hole."""
        scores = self.values(x)
        with np.errstate(over="ignore"):
            scores -= self.mean
            scores /= self.sd
        np.clip(scores, -FARTHEST, FARTHEST, out=scores)
        scores[np.isnan(scores)] = 0
        return scores


def varies(x: np.ndarray) -> np.ndarray:
    """For each column, whether it has two different observed values."""
    return np.fmax.reduce(x, axis=0) > np.fmin.reduce(x, axis=0)


def _moments(column: np.ndarray) -> tuple[float, float]:
    finite = column[np.isfinite(column)]
    if not finite.size:
        return np.nan, 1.0  # every later value then scores zero, like a hole
    if finite.min() == finite.max():
        return finite[0], 1.0
    unit = np.abs(finite).max()  # squares of very large or small values leave float64's range
    scaled = finite / unit
    return scaled.mean() * unit, scaled.std() * unit
