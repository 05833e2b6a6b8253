"""A linear model for each pattern of holes, or a polynomial in the mask (Le Morvan et al. 2020).

    f(x) = base(Z, M) + sum over terms A of g_A(M) (w_A . Z + b_A)

Z is the row with zeros in its holes, M is 1 in the holes, and a term A is a set of columns.
Per pattern, g_A is 1 on the rows that miss exactly A. At degree q, it is 1 on those that miss all
of A, for each set of at most q columns. The default is per pattern if the usual pattern has more
rows than weights, and otherwise the highest degree that the rows can support.

Differences: the terms are ridge corrections to the linear model on values and mask, so that a rare
or unseen pattern falls back on that model. The expanded columns are never formed.
"""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np
from pydantic import NonNegativeInt, PositiveFloat
from scipy import sparse

from missmark.core.errors import Unsupported
from missmark.core.layout import Layout
from missmark.core.prediction import point_of
from missmark.core.problem import Predictor, Problem
from missmark.core.requests import share
from missmark.learners.linear import fit_linear
from missmark.strategies.parts.gated_ridge import GatedRidge, most_terms

MOST_DEFAULT_COLUMNS = 3000


def n_columns(d: int, degree: int) -> int:
    """The width of the expanded design matrix, for d columns that all have holes."""
    return sum(math.comb(d, k) * (d - k + 1) for k in range(min(degree, d) + 1))


@dataclass
class PatternOls:
    """Linear or logistic regression whose weights depend on which cells are missing."""

    penalty: PositiveFloat = 10
    degree: NonNegativeInt | Literal["pattern"] | None = None

    async def fit(self, problem: Problem) -> Predictor:
        holes, base = np.isnan(problem.train.x), await share(problem, fit_base)
        return PatternModel(
            problem, base, *self._terms(holes, problem.layout.width + 1), self.penalty
        )

    def _terms(self, holes: np.ndarray, width: int) -> tuple[np.ndarray, bool]:
        """The sets A as rows of a mask, and whether a row must match one exactly."""
        patterns, counts = np.unique(holes, axis=0, return_counts=True)
        supported = len(holes) >= width * len(patterns) and len(patterns) <= most_terms(width)
        if self.degree == "pattern" or (self.degree is None and supported):
            return patterns[np.argsort(-counts, kind="stable")[: most_terms(width)]], True
        shares = holes.mean(axis=0)
        varying = [j for j in np.argsort(-shares, kind="stable") if 0 < shares[j] < 1]
        d, degree = len(varying), self.degree
        if degree is None:
            room = min(len(holes), MOST_DEFAULT_COLUMNS) * (d + 1) / width
            degree = max([1, *(q for q in range(min(d, 12) + 1) if n_columns(d, q) <= room)])
            varying = varying[: most_terms(width) - 1]
        sizes = range(min(degree, d) + 1)
        if sum(math.comb(len(varying), k) for k in sizes) > most_terms(width):
            raise Unsupported(f"degree {degree} has too many terms for {d} incomplete columns")
        sets = [list(chosen) for k in sizes for chosen in combinations(varying, k)]
        return np.array([np.isin(np.arange(holes.shape[1]), chosen) for chosen in sets]), False


async def fit_base(problem: Problem) -> Predictor:
    design = np.hstack(_values_and_holes(problem.layout, problem.train.x))
    return fit_linear(design, problem.train.y, problem.n_classes)


def _values_and_holes(layout: Layout, x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.nan_to_num(layout.expand(x)), np.isnan(x).astype(float)


class PatternModel(Predictor):
    def __init__(
        self, problem: Problem, base: Predictor, terms: np.ndarray, exact: bool, penalty: float
    ) -> None:
        self._layout = problem.layout
        self._base, self._terms, self._exact = base, terms, exact
        self._ridge = GatedRidge(*self._parts(problem.train.x), problem.train.y, penalty)
        self.n_parameters = (self._base.n_parameters or 0) + int(
            np.count_nonzero(self._ridge.weights)
        )
        self.chosen = {"degree": "pattern" if exact else int(terms.sum(axis=1).max())}

    def predict(self, x: np.ndarray) -> np.ndarray:
        return self._ridge.predict(*self._parts(x))

    def _parts(self, x: np.ndarray) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
        """Which terms apply to each row, the inputs of every term, and the base prediction."""
        values, holes = _values_and_holes(self._layout, x)
        sizes, gates = self._terms.sum(axis=1), []
        for rows in np.array_split(holes, 1 + len(x) * len(sizes) // 2**22):
            applies = rows @ self._terms.T == sizes
            if self._exact:
                applies &= rows.sum(axis=1, keepdims=True) == sizes
            gates.append(sparse.csr_array(applies, dtype=float))
        base = point_of(self._base.predict(np.hstack([values, holes])))
        return sparse.vstack(gates, "csr"), np.column_stack([values, np.ones(len(x))]), base
