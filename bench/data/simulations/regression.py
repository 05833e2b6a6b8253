"""Gaussian covariates with y = f(T) + noise, where T = 1 + beta . x and beta is constant.

Le Morvan et al. 2020 (NeuMiss) for the linear f, and 2021 for the others. Given a row's observed
cells T is Gaussian, so the Bayes predictor is the mean of f under that Gaussian.
"""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from missmark.core.gaussian import Readings
from missmark.data.masks.contract import Mechanism
from missmark.data.simulations import links
from missmark.data.simulations.evidence import evidence_of_holes
from missmark.data.simulations.factor_gaussian import FactorGaussian, Features, Rank, Variance
from missmark.data.simulations.population import Drawn, Predictor, Simulation


@dataclass(frozen=True, eq=False)
class SingleIndex:
    covariates: FactorGaussian
    beta: float
    link: links.Link
    noise_variance: float

    def draw(self, rows: int, rng: np.random.Generator) -> Drawn:
        for_x, for_noise = rng.spawn(2)
        x = self.covariates.draw(rows, for_x)
        noise = np.sqrt(self.noise_variance) * for_noise.standard_normal(rows)
        return Drawn(x, self.link(1 + self.beta * x.sum(axis=1), 0.0) + noise)

    def bayes(self, mechanism: Mechanism) -> Predictor:
        return partial(self.predict, readings=evidence_of_holes(mechanism))

    def predict(self, x: np.ndarray, readings: Readings | None = None) -> np.ndarray:
        sums, variances = self.covariates.row_sums(x, readings)
        return self.link(1 + self.beta * sums, self.beta**2 * variances)


@dataclass
class GaussianLinear(Simulation):
    """Correlated Gaussian features and a linear target."""

    credit = "Le Morvan et al. 2020, NeuMiss networks"
    link: ClassVar[links.Link] = links.linear

    features: Features = 10
    rank: Rank = 0.5
    own_variance: tuple[Variance, Variance] = (0.01, 0.1)
    snr: Annotated[float, Field(ge=1e-6, le=1e12, strict=True)] | None = 10.0
    """The signal's variance over the noise's; None for no noise."""
    paper_draws: bool = False
    """Whether split i draws its parameters from `RandomState(i)`, like NeuMiss's repeat i."""

    def population(self, rng: np.random.Generator, split: int) -> SingleIndex:
        source = np.random.RandomState(split) if self.paper_draws else rng
        covariates = FactorGaussian.random(self.features, self.rank, self.own_variance, source)
        link, variance = type(self).link, covariates.covariance.sum()
        beta = self._beta(variance)
        signal = links.signal_variance(link, 1 + beta * covariates.mean.sum(), beta**2 * variance)
        return SingleIndex(covariates, beta, link, signal / self.snr if self.snr else 0.0)

    def _beta(self, variance_of_sum: float) -> float:
        return 1.0


@dataclass
class Curved(GaussianLinear):
    """The non-linear targets, in which T has unit variance."""

    credit = "Le Morvan et al. 2021, What's a good imputation to predict with missing values?"
    training_rows = 20_000

    features: Features = 50
    rank: Rank = 0.3

    def _beta(self, variance_of_sum: float) -> float:
        return float(1 / np.sqrt(variance_of_sum))


class Bowl(Curved):
    """Correlated Gaussian features and a quadratic target."""

    link = links.bowl


class Wave(Curved):
    """Correlated Gaussian features and a target with a sharp ripple."""

    link = links.wave


class Step(Curved):
    """Correlated Gaussian features and a target with a jump."""

    link = links.step
