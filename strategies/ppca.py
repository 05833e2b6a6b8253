"""Probabilistic PCA (Tipping and Bishop 1999), fitted to incomplete rows by exact EM.

    x = W z + mu + N(0, v I),  z ~ N(0, I)

The fill is the conditional mean, mu_m + W_m E[z | x_o]. Categories enter as one-hot blocks.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt

from missmark.core.gaussian import invert_blocks

SMALLEST_NOISE = 1e-4
MOST_SHARED_RANK = 32
"""A rank given as a share stops here, since a row costs the cube of the rank."""
FLOATS_AT_ONCE = 2**20


@dataclass
class Ppca:
    """Conditional means under a low-rank Gaussian."""

    rank: PositiveInt | Annotated[float, Field(gt=0, lt=1)] = 0.5
    """A number of components, or a share of min(inputs - 1, `MOST_SHARED_RANK`)."""
    iterations: PositiveInt = 30
    tolerance: PositiveFloat = 2e-3
    """EM stops when the log-likelihood of an observed cell gains less than this. Later steps
    mostly lower the noise, and fill worse."""

    def fit(self, x: np.ndarray) -> None:
        observed = ~np.isnan(x)
        self._start(np.where(observed, x, 0), observed)
        self.log_likelihoods_: list[float] = []
        for _ in range(self.iterations):
            self._step(x)
            gains = np.diff(self.log_likelihoods_[-2:])
            if len(gains) and gains[0] < self.tolerance * observed.sum():
                break

    def transform(self, x: np.ndarray) -> np.ndarray:
        latent = np.concatenate([mean for _, _, mean, _, _ in self._posteriors(x)])
        return np.where(np.isnan(x), self.mean_ + latent @ self.loadings_.T, x)

    def _start(self, values: np.ndarray, observed: np.ndarray) -> None:
        """The closed-form fit to the covariance of pairs that were observed together."""
        d = values.shape[1]
        share = max(round(self.rank * min(d - 1, MOST_SHARED_RANK)), 1)
        rank = min(self.rank, d) if isinstance(self.rank, int) else share
        self.mean_ = values.sum(axis=0) / np.maximum(observed.sum(axis=0), 1)
        centred = (values - self.mean_) * observed
        pairs = observed.T.astype(float) @ observed
        variances, axes = np.linalg.eigh(centred.T @ centred / np.maximum(pairs, 1))
        self.noise_ = max(np.abs(variances[: max(d - rank, 1)]).mean(), SMALLEST_NOISE)
        self.loadings_ = axes[:, -rank:] * np.sqrt(
            np.maximum(variances[-rank:] - self.noise_, 0.01)
        )

    def _posteriors(self, x: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
        """By chunks: values, mask, the mean and covariance of z, and each row's log density."""
        d, rank = self.loadings_.shape
        outer = (self.loadings_[:, :, None] * self.loadings_[:, None, :]).reshape(d, -1)
        for rows in np.array_split(x, 1 + len(x) * (rank**2 + d) // FLOATS_AT_ONCE):
            observed, values = (~np.isnan(rows)).astype(float), np.nan_to_num(rows)
            centred = (values - self.mean_) * observed
            precision = (observed @ outer).reshape(-1, rank, rank) / self.noise_ + np.eye(rank)
            covariance, log_determinant = invert_blocks(precision)
            pull = centred @ self.loadings_ / self.noise_
            mean = np.einsum("rij,rj->ri", covariance, pull)
            distance = np.square(centred).sum(axis=1) / self.noise_ - (mean * pull).sum(axis=1)
            normaliser = log_determinant + observed.sum(axis=1) * np.log(2 * np.pi * self.noise_)
            yield values, observed, mean, covariance, -(distance + normaliser) / 2

    def _step(self, x: np.ndarray) -> None:
        d, rank = self.loadings_.shape
        moments, cross = np.zeros((d, (rank + 1) ** 2)), np.zeros((d, rank + 1))
        log_likelihood = 0.0
        for values, observed, mean, covariance, log_density in self._posteriors(x):
            u = np.column_stack([mean, np.ones(len(mean))])
            second = u[:, :, None] * u[:, None, :]
            second[:, :-1, :-1] += covariance
            moments += observed.T @ second.reshape(len(u), -1)
            cross += values.T @ u
            log_likelihood += log_density.sum()
        self.log_likelihoods_.append(log_likelihood)
        systems = moments.reshape(d, rank + 1, rank + 1) + 1e-9 * np.eye(rank + 1)
        solution = np.linalg.solve(systems, cross[:, :, None])[:, :, 0]
        self.loadings_, self.mean_ = solution[:, :-1], solution[:, -1]
        residual = np.nansum(np.square(x)) - np.vdot(solution, cross)
        self.noise_ = max(residual / max(moments[:, -1].sum(), 1), SMALLEST_NOISE)
