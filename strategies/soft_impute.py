"""Soft-Impute (Mazumder, Hastie and Tibshirani 2010): matrix completion by the nuclear norm.

    minimise over Z        |X - Z|^2 / 2 on the observed cells  +  lambda |Z|_*

Each step puts Z into the holes of the centred, one-hot rows, and lowers their singular values by
lambda. With Z = U D V', a row of Z is the ridge regression of its observed cells on V sqrt(D)
(Hastie et al. 2015). That is the conditional mean under the covariance V D V' + lambda I, which
is how any row, new or not, is filled.

Differences: the steps have Nesterov's momentum, and reach the same minimum sooner.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveInt

from missmark.core.gaussian import condition


@dataclass
class SoftImpute:
    """Low-rank completion, by shrinking the singular values."""

    shrinkage: Annotated[float, Field(gt=0, le=1)] = 0.1
    """Lambda, as a share of the least value at which every fill would be its column's mean."""
    iterations: PositiveInt = 200
    tolerance: NonNegativeFloat = 1e-4
    """It stops when a step changes Z by less than this share."""

    def fit(self, x: np.ndarray) -> None:
        holes = np.isnan(x)
        self.mean_ = np.nansum(x, axis=0) / np.maximum((~holes).sum(axis=0), 1)
        centred = np.where(holes, 0, x - self.mean_)
        self.lambda_ = self.shrinkage * (_spectrum(centred)[0].max() or 1)
        z = previous = np.zeros_like(centred)
        for step in range(self.iterations):
            completed = np.where(holes, z + step / (step + 3) * (z - previous), centred)
            values, vectors = _spectrum(completed)
            kept = np.maximum(values - self.lambda_, 0)
            shrink = (vectors * kept / np.maximum(values, self.lambda_)) @ vectors.T
            previous, z = z, completed @ shrink
            if np.linalg.norm(z - previous) <= self.tolerance * np.linalg.norm(z):
                break
        self.covariance_ = (vectors * kept) @ vectors.T + self.lambda_ * np.eye(x.shape[1])

    def transform(self, x: np.ndarray) -> np.ndarray:
        return condition(x, self.mean_, self.covariance_).completed


def _spectrum(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Singular values and right vectors. For a long table this is far quicker than an SVD."""
    squares, vectors = np.linalg.eigh(x.T @ x)
    return np.sqrt(np.maximum(squares, 0)), vectors
