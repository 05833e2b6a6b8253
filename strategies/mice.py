"""MICE (van Buuren and Groothuis-Oudshoorn 2011), in the deterministic form that benchmarks use.

Each sweep regresses every column's observed cells on the other columns and overwrites its holes,
as scikit-learn's IterativeImputer does with Bayesian ridge. New rows replay the same regressions.

Differences: with each sweep the regressions learn more from their own fills, so these are bounded
and the sweeps are few, which fills better. Benchmarks have `sweeps: 10, bounded: false`. The
regressions are solved from a Gram matrix that is kept up to date, and each penalty takes one step
of evidence maximisation a sweep. A category is regressed as its one-hot block.
"""

from dataclasses import dataclass

import numpy as np
from pydantic import NonNegativeFloat, PositiveInt
from scipy.linalg import lapack

from missmark.core.layout import Layout
from missmark.strategies.zero import Mean

SMALLEST_PENALTY, LARGEST_PENALTY = 1e-6, 1e6


@dataclass
class Mice:
    """Chained ridge regressions, one for each column."""

    sweeps: PositiveInt = 4
    penalty: NonNegativeFloat | None = None
    """By default each regression finds its own, as Bayesian ridge does."""
    bounded: bool = True
    """Keep each fill within its column's observed range."""

    fills_probabilities = True

    def fit(self, x: np.ndarray, levels: tuple[int, ...]) -> None:
        self.fit_transform(x, levels)

    def fit_transform(self, x: np.ndarray, levels: tuple[int, ...]) -> np.ndarray:
        self.layout_, self.start_ = Layout(levels), Mean()
        self.start_.fit(x, levels)
        design, holes = self._design(x)
        self.ranges_ = design.min(axis=0), design.max(axis=0)
        gram = design.T @ design
        counts = np.array([len(rows) for rows in holes])
        self.order_ = [j for j in np.argsort(counts, kind="stable") if counts[j] < len(x)]
        ridges = [_Ridge(block, len(gram), self.penalty) for block in self.layout_.blocks]
        self.sweeps_: list[dict[int, np.ndarray]] = [{} for _ in range(self.sweeps)]
        for sweep in self.sweeps_:
            for j in (j for j in self.order_ if counts[j]):
                block, rows = self.layout_.blocks[j], design[holes[j]]
                observed = gram - rows.T @ rows
                sweep[j] = ridges[j].solve(observed)  # type: ignore[index]
                design[holes[j], block] = rows[:, block] = self._predict(j, rows, sweep[j])  # type: ignore[arg-type, index]
                gram[block] = observed[block] + rows[:, block].T @ rows
                gram[:, block] = gram[block].T
        # A complete column changes nothing above, but new rows may have holes in it.
        for j in (j for j in self.order_ if not counts[j]):
            ridges[j].solve(gram)  # a first step for the penalty
            weights = ridges[j].solve(gram)
            for sweep in self.sweeps_:
                sweep[j] = weights  # type: ignore[index]
        return design[:, :-1]

    def transform(self, x: np.ndarray) -> np.ndarray:
        design, holes = self._design(x)
        for sweep in self.sweeps_:
            for j in (j for j in self.order_ if len(holes[j])):
                filled = self._predict(j, design[holes[j]], sweep[j])  # type: ignore[arg-type, index]
                design[holes[j], self.layout_.blocks[j]] = filled
        return design[:, :-1]

    def _design(self, x: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
        """The mean-filled rows with a last column of ones, and each column's rows with holes."""
        design = np.column_stack([self.layout_.expand(self.start_.transform(x)), np.ones(len(x))])
        return design, [np.flatnonzero(column) for column in np.isnan(x).T]

    def _predict(self, j: int, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        fitted = rows @ weights
        low, high = (ends[self.layout_.blocks[j]] for ends in self.ranges_)
        return np.minimum(np.maximum(fitted, low), high) if self.bounded else fitted


class _Ridge:
    """One block's regression on all other inputs, with no penalty on the last, the intercept."""

    def __init__(self, block: slice, size: int, penalty: float | None) -> None:
        self._block, self._adapts = block, penalty is None
        self._others = np.delete(np.arange(size), block)
        self._penalised = np.arange(len(self._others) - 1)
        self._penalty = 1.0 if penalty is None else max(penalty, SMALLEST_PENALTY)

    def solve(self, gram: np.ndarray) -> np.ndarray:
        """Weights on every input, zero on the block's own."""
        rows = gram.take(self._others, 0)
        system, target = rows.take(self._others, 1), rows[:, self._block]
        system[self._penalised, self._penalised] += self._penalty
        lower, _ = lapack.dpotrf(system, lower=True)
        root, _ = lapack.dtrtri(lower, lower=True)
        solution = root.T @ (root @ target)
        if self._adapts:  # MacKay's update, with `used` the effective number of weights
            n_rows, size = gram[-1, -1], np.vdot(solution[:-1], solution[:-1])
            used = len(self._penalised) - self._penalty * np.vdot(root[:, :-1], root[:, :-1])
            explained = np.vdot(solution, target) + self._penalty * size
            noise = (gram[self._block, self._block].trace() - explained) / max(n_rows - used, 1)
            floor = SMALLEST_PENALTY * n_rows
            self._penalty = min(max(noise * used / (size + 1e-12), floor), LARGEST_PENALTY)
        weights = np.zeros((len(gram), target.shape[1]))
        weights[self._others] = solution
        return weights
