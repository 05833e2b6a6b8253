"""MICE with predictive mean matching (Little 1988), the default for numbers in R's mice.

A chain starts from random observed cells. Each sweep regresses every column's observed cells on the
other columns, which gives the estimate b and a draw b* from its posterior. A hole then copies the
cell of one of the few rows whose x'b is nearest to its own x'b*. New rows replay the chains.

Differences: the learner gets the mean of the chains, so `imputations: 1` gives it one completed
table; R has 5 chains. A category is matched on its whole one-hot block, where R
fits a logistic model. A row's random choices are seeded by its own cells.
"""

from dataclasses import dataclass

import numpy as np
from pydantic import PositiveFloat, PositiveInt
from scipy import linalg
from scipy.spatial import cKDTree

from missmark.core.layout import Layout
from missmark.data.copies import row_hashes

MOST_POOLED = 2000
"""Of a column's observed cells, this many are kept as donors at each step, which bounds memory."""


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
            rows, chain = _Rows(x, self.layout_), []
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
        self.blocks, self.holes, self.tickets = layout.blocks, np.isnan(x), row_hashes(list(x.T))
        self.design = np.column_stack([np.nan_to_num(layout.expand(x)), np.ones(len(x))])


class _Matching:
    """One step of a chain. With no settings it is a start, at which any row may be the donor."""

    def __init__(
        self, rows: _Rows, j: int, rng: np.random.Generator, settings: MicePmm | None = None
    ) -> None:
        self._column, self._block = j, rows.blocks[j]
        self._salt = 2 * rng.integers(2**63, dtype=np.uint64) + np.uint64(1)
        observed = rows.design[rng.permutation(np.flatnonzero(~rows.holes[:, j]))]
        pool, self._tree = observed[:MOST_POOLED], None
        self._cells, self._choices = pool[:, self._block].copy(), len(pool)
        if settings:
            estimate, self._weights = self._regress(observed, settings.ridge, rng)
            self._tree = cKDTree(pool @ estimate)
            self._choices = min(settings.donors, len(pool))

    def _regress(
        self, observed: np.ndarray, ridge: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """b and b*, as weights on every input that are zero on the column's own."""
        gram = observed.T @ observed
        used = gram.diagonal() > 0
        used[self._block] = False
        system = gram[used][:, used]
        root = linalg.cholesky(system + np.diag(ridge * system.diagonal()), check_finite=False)
        estimate = np.zeros((len(gram), self._cells.shape[1]))
        estimate[used] = linalg.cho_solve((root, False), gram[used, self._block])
        squares = np.square(observed[:, self._block] - observed @ estimate).sum(axis=0)
        sd = np.sqrt(squares / rng.chisquare(max(len(observed) - used.sum(), 1)))
        drawn = estimate.copy()
        drawn[used] += sd * linalg.solve_triangular(root, rng.normal(size=drawn[used].shape))
        return estimate, drawn

    def fill(self, rows: _Rows) -> None:
        holes = np.flatnonzero(rows.holes[:, self._column])
        if not len(holes):
            return
        mixed = (rows.tickets[holes] * self._salt) >> np.uint64(32)
        donor = mixed.astype(np.int64) % self._choices
        if self._tree:
            # Unlike a matrix product, einsum rounds a row the same way whatever the others.
            predicted = np.einsum("ri,ik->rk", rows.design[holes], self._weights)
            _, nearest = self._tree.query(predicted, np.arange(self._choices) + 1)
            donor = nearest[np.arange(len(holes)), donor]
        rows.design[holes, self._block] = self._cells[donor]
