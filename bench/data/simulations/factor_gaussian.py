"""The covariates of Le Morvan et al.: x ~ N(mean, B B' + diag(e)), with a random low-rank B.

Draws use `einsum`, which adds in one order whatever the number of BLAS threads.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from missmark.core.gaussian import IncompleteRows, Readings

Features = Annotated[int, Field(ge=1, le=1000, strict=True)]
Rank = Annotated[float, Field(ge=0, le=1, strict=True)]
Variance = Annotated[float, Field(ge=1e-4, le=1e4, strict=True)]


@dataclass(frozen=True, eq=False)
class FactorGaussian:
    loadings: np.ndarray
    own_variances: np.ndarray
    mean: np.ndarray

    @classmethod
    def random(
        cls,
        features: int,
        rank: float,
        own_variance: tuple[float, float],
        rng: np.random.Generator | np.random.RandomState,
    ) -> "FactorGaussian":
        loadings = rng.standard_normal((features, int(rank * features + 1e-9)))
        own_variances = rng.uniform(min(own_variance), max(own_variance), features)
        return cls(loadings, own_variances, rng.standard_normal(features))

    @property
    def covariance(self) -> np.ndarray:
        return np.einsum("ik,jk->ij", self.loadings, self.loadings) + np.diag(self.own_variances)

    def draw(self, rows: int, rng: np.random.Generator) -> np.ndarray:
        features, factors = self.loadings.shape
        shared, own = rng.spawn(2)
        x = own.standard_normal((rows, features))
        x *= np.sqrt(self.own_variances)
        x += np.einsum("nk,jk->nj", shared.standard_normal((rows, factors)), self.loadings)
        x += self.mean
        return x

    def row_sums(
        self, x: np.ndarray, readings: Readings | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of each row's sum, given its observed cells."""
        ones = np.ones(len(self.mean))
        given = IncompleteRows(x).condition(self.mean, self.covariance, ones, readings)
        assert given.variances is not None
        return given.completed.sum(axis=1), given.variances
