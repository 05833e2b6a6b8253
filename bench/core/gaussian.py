"""Condition a Gaussian on the observed cells of many rows, each with its own holes.

With o and m a row's observed and missing columns, and P the inverse of the covariance:

    Cov(x_m | x_o) = C = inverse(P_mm)        E(x_m | x_o) = mean_m - C P_mo (x_o - mean_o)

So a row costs one inverse the size of its holes, and rows with the same holes share it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

CELLS_AT_ONCE = 2**18
LARGEST_SMALL_BLOCK = 24
SMALLEST_EIGENVALUE = 1e-9
"""A floor for the correlation matrix, so that collinear and constant columns can be handled."""


@dataclass(frozen=True, eq=False)
class Conditional:
    completed: np.ndarray
    """The rows, with each hole set to its conditional mean."""
    covariance_sum: np.ndarray
    """The sum over rows of C, each placed in its row's (m, m) block."""
    log_likelihoods: np.ndarray
    """The log density of each row's observed cells."""
    variances: np.ndarray | None
    """The conditional variance of `direction . x` in each row, if a direction was given."""

    @property
    def log_likelihood(self) -> float:
        return float(self.log_likelihoods.sum())


@dataclass(frozen=True, eq=False)
class Readings:
    """What holes reveal under self-masking: one in column j counts as a measurement `values[j]`,
    with Gaussian noise."""

    values: np.ndarray
    precisions: np.ndarray
    """One over the noise variance; zero where there is no reading."""


class IncompleteRows:
    """Rows with NaN holes, grouped by pattern once, since EM conditions them again at each step."""

    def __init__(self, x: np.ndarray) -> None:
        self._x = np.asarray(x, dtype=np.float64)
        self._missing = np.isnan(self._x)
        self._chunks = list(_group(self._missing))

    def condition(
        self,
        mean: np.ndarray,
        covariance: np.ndarray,
        direction: np.ndarray | None = None,
        readings: Readings | None = None,
    ) -> Conditional:
        """With `readings`, the log-likelihoods include the density of the readings."""
        n, d = self._x.shape
        precision, log_determinant = _invert(covariance)
        posterior = precision + np.diag(readings.precisions) if readings else precision
        completed, total = self._x.copy(), np.zeros(d * d)
        log_likelihoods, variances = np.empty(n), np.zeros(n)
        for rows, patterns, pattern_of_row in self._chunks:
            holes, each = patterns[pattern_of_row], np.arange(len(rows))[:, None]
            cells = patterns[:, :, None] * d + patterns[:, None, :]
            spread, log_block = invert_blocks(posterior.take(cells))
            centred = np.where(self._missing[rows], 0, self._x[rows] - mean)
            pull = -(centred @ precision)[each, holes]
            if readings:
                pull += (readings.precisions * (readings.values - mean))[holes]
            shared = len(patterns) < len(rows)
            shift = np.einsum("rij,rj->ri", spread[pattern_of_row] if shared else spread, pull)
            centred[each, holes] = shift
            filled = shift + mean[holes]
            completed[rows[:, None], holes] = filled

            distance = np.einsum("ri,ri->r", centred @ precision, centred)
            normaliser = log_determinant + (d - holes.shape[1]) * np.log(2 * np.pi)
            log_likelihoods[rows] = -(distance + normaliser + log_block[pattern_of_row]) / 2
            if readings:
                log_likelihoods[rows] += _log_density(readings, holes, filled)
            if direction is not None:
                along = direction[patterns]
                variances[rows] = np.einsum("pi,pij,pj->p", along, spread, along)[pattern_of_row]
            if shared:
                spread *= np.bincount(pattern_of_row)[:, None, None]
            total += np.bincount(cells.ravel(), spread.ravel(), minlength=d * d)
        summed = total.reshape(d, d)
        asked = None if direction is None else variances
        return Conditional(completed, (summed + summed.T) / 2, log_likelihoods, asked)


def condition(x: np.ndarray, mean: np.ndarray, covariance: np.ndarray) -> Conditional:
    return IncompleteRows(x).condition(mean, covariance)


def _group(missing: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Chunks of rows with equally many holes: row numbers, distinct patterns, and each row's."""
    counts, packed = missing.sum(axis=1), np.packbits(missing, axis=1)
    order = np.lexsort((*packed.T, counts))
    for count in np.unique(counts):
        alike = order[counts[order] == count]
        step = max(CELLS_AT_ONCE // max(count**2, missing.shape[1]), 1)
        for start in range(0, len(alike), step):
            rows = alike[start : start + step]
            first = np.r_[True, (packed[rows[1:]] != packed[rows[:-1]]).any(axis=1)]
            patterns = np.nonzero(missing[rows[first]])[1].reshape(first.sum(), count)
            yield rows, patterns, np.cumsum(first) - 1


def _invert(covariance: np.ndarray) -> tuple[np.ndarray, float]:
    """The inverse and the log determinant, found from correlations so that units do not matter."""
    variances = np.diag(covariance)
    sd = np.sqrt(np.where(variances > 0, variances, 1))
    values, vectors = np.linalg.eigh(covariance / np.outer(sd, sd))
    values = np.maximum(values, SMALLEST_EIGENVALUE)
    root = vectors / np.sqrt(values) / sd[:, None]
    return root @ root.T, float(np.log(values).sum() + 2 * np.log(sd).sum())


def invert_blocks(blocks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Inverses and log determinants of a stack of positive definite matrices."""
    lower = np.linalg.cholesky(blocks)
    diagonal = np.diagonal(lower, axis1=1, axis2=2)
    root = np.zeros_like(lower)
    if blocks.shape[1] > LARGEST_SMALL_BLOCK:
        for inverse, each in zip(root, lower, strict=True):
            inverse[:] = lapack.dtrtri(each.T)[0].T
    else:  # forward substitution across the whole stack is faster than a call for each matrix
        for i in range(blocks.shape[1]):
            root[:, i : i + 1, :i] = lower[:, i : i + 1, :i] @ root[:, :i, :i]
            root[:, i, i] = -1
            root[:, i, : i + 1] /= -diagonal[:, i, None]
    return root.transpose(0, 2, 1) @ root, 2 * np.log(diagonal).sum(axis=1)


def _log_density(readings: Readings, holes: np.ndarray, filled: np.ndarray) -> np.ndarray:
    precisions = readings.precisions[holes]
    normalisers = np.log(np.where(precisions > 0, precisions / (2 * np.pi), 1))
    return (normalisers - precisions * (readings.values[holes] - filled) ** 2).sum(axis=1) / 2
