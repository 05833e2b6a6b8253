"""Class probabilities in the plane, from each class's density written as many small Gaussians."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from missmark.core.gaussian import Readings

CELLS_AT_ONCE = 2**18


@dataclass(frozen=True, eq=False)
class Kernels:
    """A weighted Gaussian at each quadrature node, with the class that it belongs to."""

    means: np.ndarray
    covariances: np.ndarray
    log_weights: np.ndarray
    """They need not be normalised."""
    labels: np.ndarray

    def probabilities(self, x: np.ndarray, readings: Readings | None = None) -> np.ndarray:
        readings = readings or Readings(np.zeros(2), np.zeros(2))
        missing = np.isnan(x)
        values = np.where(missing, readings.values, x)
        memberships = np.eye(self.labels.max() + 1)[self.labels]
        shares = np.empty((len(x), memberships.shape[1]))
        step = max(CELLS_AT_ONCE // len(self.labels), 1)
        for pattern in np.array(list(product([False, True], repeat=2))):
            used = ~pattern | (readings.precisions > 0)
            noise = pattern[used] / np.where(pattern, readings.precisions, 1)[used]
            covariances = self.covariances[:, used][:, :, used] + np.diag(noise)
            precisions = np.linalg.inv(covariances)
            heights = self.log_weights - np.linalg.slogdet(covariances)[1] / 2
            alike = np.flatnonzero((missing == pattern).all(axis=1))
            for start in range(0, len(alike), step):
                rows = alike[start : start + step]
                offsets = values[rows].T[used, :, None] - self.means.T[used, None, :]
                logs = np.tile(heights, (len(rows), 1))
                for i, j in product(range(len(offsets)), repeat=2):
                    logs -= offsets[i] * offsets[j] * (precisions[:, i, j] / 2)
                shares[rows] = np.exp(logs - logs.max(axis=1, keepdims=True)) @ memberships
        return shares / shares.sum(axis=1, keepdims=True)
