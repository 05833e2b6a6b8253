"""MICE with predictive mean matching (Little 1988), the default for numbers in R's mice.

A chain starts from random observed cells. Each sweep regresses every column's observed cells on the
other columns, which gives the estimate b and a draw b* from its posterior. A hole then copies the
cell of one of the few rows whose x'b is nearest to its own x'b*. New rows replay the chains.

Differences: the learner gets the mean of the chains, so `imputations: 1` gives it one completed
table; R has 5 chains. A category is matched on its predicted one-hot block, where R
fits a logistic model. A row's random choices are seeded by its own cells.
"""

from dataclasses import dataclass

import numpy as np
from pydantic import PositiveFloat, PositiveInt
from scipy.linalg import lapack
from scipy.spatial import cKDTree

from missmark.core.layout import Layout
from missmark.data.copies import row_hashes

MOST_POOLED = 2000
"""Of a column's observed cells, this many are kept as donors at each step, which bounds memory."""
MOST_MATCHED = 16
"""A category with more levels is matched along this many principal axes of its predictions."""


@dataclass
class MicePmm:
    """Chained regressions whose fills are observed cells of similar rows."""

    imputations: PositiveInt = 10
    sweeps: PositiveInt = 5
    donors: PositiveInt = 5
    ridge: PositiveFloat = 1e-5
    """Added to the Gram matrix, as a share of its diagonal."""
    seed: int = 0

    fills_probabilities = True

    def fit(self, x: np.ndarray, levels: tuple[int, ...]) -> None:
        self.fit_transform(x, levels)

    def fit_transform(self, x: np.ndarray, levels: tuple[int, ...]) -> np.ndarray:
        self.layout_, rng = Layout(levels), np.random.default_rng(self.seed)
        counts = np.isnan(x).sum(axis=0)
        columns = np.flatnonzero(counts < len(x)).tolist()
        self.chains_: list[list[_Matching]] = []
        total = np.zeros((len(x), self.layout_.width))
        for _ in range(self.imputations):
            rows, chain = _TrainingRows(x, self.layout_), []
            for j in columns:
                chain.append(_Matching(rows, j, rng))
                chain[-1].fill(rows)
            # A column that training has whole is regressed once, for the new rows that lack it.
            whole = {j: _Matching(rows, j, rng, self) for j in columns if not counts[j]}
            for j in columns * self.sweeps:
                chain.append(whole.get(j) or _Matching(rows, j, rng, self))
                chain[-1].fill(rows)
            self.chains_.append(chain)
            total += rows.design[:, :-1]
        return self._in_holes(x, total / self.imputations)

    def transform(self, x: np.ndarray) -> np.ndarray:
        total = sum(self._replay(chain, x) for chain in self.chains_)
        return self._in_holes(x, np.asarray(total) / self.imputations)

    def draw(self, x: np.ndarray) -> np.ndarray:
        """Rows by chains by columns."""
        return np.stack([self.layout_.collapse(self._replay(c, x)) for c in self.chains_], axis=1)

    def _replay(self, chain: list["_Matching"], x: np.ndarray) -> np.ndarray:
        rows = _Rows(x, self.layout_)
        for step in chain:
            step.fill(rows)
        return rows.design[:, :-1]

    def _in_holes(self, x: np.ndarray, fills: np.ndarray) -> np.ndarray:
        inputs = self.layout_.expand(x)
        return np.where(np.isnan(inputs), fills, inputs)


class _Rows:
    """One-hot rows with their current fills, and a last input of ones."""

    def __init__(self, x: np.ndarray, layout: Layout) -> None:
        self.x, self.layout, self.tickets = x, layout, row_hashes(list(x.T))
        self.holes = [np.flatnonzero(column) for column in np.isnan(x).T]
        self.design = np.column_stack([np.nan_to_num(layout.expand(x)), np.ones(len(x))])

    def overwrite(self, j: int, cells: np.ndarray) -> None:
        levels = self.layout.levels[j]
        inputs = cells[:, None] == np.arange(levels) if levels else cells[:, None]
        self.design[self.holes[j], self.layout.blocks[j]] = inputs


class _TrainingRows(_Rows):
    """Keeps the Gram matrix up to date, so that a regression costs only its column's holes."""

    def __init__(self, x: np.ndarray, layout: Layout) -> None:
        super().__init__(x, layout)
        self._gram = self.design.T @ self.design

    def overwrite(self, j: int, cells: np.ndarray) -> None:
        super().overwrite(j, cells)
        block = self.layout.blocks[j]
        self._gram[block] = self.design[:, block].T @ self.design
        self._gram[:, block] = self._gram[block].T

    def observed_gram(self, j: int) -> tuple[np.ndarray, np.ndarray]:
        """That of the rows that have column j, and which inputs are not all zero in them."""
        lacking = self.design[self.holes[j]]
        gram = self._gram - lacking.T @ lacking
        return gram, gram.diagonal() > 1e-8 * self._gram.diagonal()


class _Matching:
    """One step of a chain. With no settings it is a start, at which any row may be the donor."""

    def __init__(
        self, rows: _TrainingRows, j: int, rng: np.random.Generator, settings: MicePmm | None = None
    ) -> None:
        self._column = j
        self._salt = 2 * rng.integers(2**63, dtype=np.uint64) + np.uint64(1)
        pool = rng.permutation(np.flatnonzero(~np.isnan(rows.x[:, j])))[:MOST_POOLED]
        self._cells, self._choices, self._tree = rows.x[pool, j], len(pool), None
        if settings:
            estimate, self._weights = _regress(rows, j, settings.ridge, rng)
            predicted = rows.design[pool] @ estimate
            if predicted.shape[1] > MOST_MATCHED:
                centred = predicted - predicted.mean(axis=0)
                axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -MOST_MATCHED:]
                predicted, self._weights = predicted @ axes, self._weights @ axes
            self._tree = cKDTree(predicted, balanced_tree=False)
            self._choices = min(settings.donors, len(pool))

    def fill(self, rows: _Rows) -> None:
        if not len(holes := rows.holes[self._column]):
            return
        mixed = (rows.tickets[holes] * self._salt) >> np.uint64(32)
        donor = mixed.astype(np.int64) % self._choices
        if self._tree:
            # Unlike a matrix product, einsum rounds a row the same way whatever the others.
            predicted = np.einsum("ri,ik->rk", rows.design[holes], self._weights)
            _, nearest = self._tree.query(predicted, np.arange(self._choices) + 1)
            donor = nearest[np.arange(len(holes)), donor]
        rows.overwrite(self._column, self._cells[donor])


def _regress(
    rows: _TrainingRows, j: int, ridge: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """b and b*, as weights on every input that are zero on the column's own."""
    (gram, used), block = rows.observed_gram(j), rows.layout.blocks[j]
    used[block] = False
    system, target = gram.compress(used, 0).compress(used, 1), gram[used, block]
    root = np.linalg.cholesky(system + np.diag(ridge * system.diagonal())).T
    solution, _ = lapack.dpotrs(root, target)
    squares = gram.diagonal()[block] - (solution * (2 * target - system @ solution)).sum(axis=0)
    sd = np.sqrt(np.maximum(squares, 0) / rng.chisquare(max(gram[-1, -1] - len(system), 1)))
    estimate, drawn = np.zeros((2, len(gram), target.shape[1]))
    estimate[used] = solution
    drawn[used] = solution + sd * lapack.dtrtrs(root, rng.normal(size=target.shape))[0]
    return estimate, drawn
