"""The Gaussian pattern mixture of Le Morvan et al. 2020 (linear predictor).

The holes come first, and the row is then drawn from the Gaussian that owns that pattern of holes.
y = 1 + the row's sum, without noise.
"""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from pydantic import Field

from missmark.core.errors import InputError, Unsupported
from missmark.data.masks.contract import Mechanism
from missmark.data.masks.mcar import NoHoles
from missmark.data.simulations.evidence import evidence_of_holes
from missmark.data.simulations.factor_gaussian import FactorGaussian, Rank, Variance
from missmark.data.simulations.population import Drawn, Predictor, Simulation


@dataclass(frozen=True, eq=False)
class Mixture:
    components: list[FactorGaussian]
    owners: np.ndarray
    """The component of each pattern; bit j of a pattern's number is set if column j is missing."""

    def draw(self, rows: int, rng: np.random.Generator) -> Drawn:
        for_patterns, *for_components = rng.spawn(1 + len(self.components))
        # Components are equally likely, although some own one pattern more than others.
        chances = 1 / (np.bincount(self.owners)[self.owners] * len(self.components))
        patterns = for_patterns.choice(len(self.owners), rows, p=chances)
        x = np.empty((rows, len(self.components[0].mean)))
        for number, component in enumerate(self.components):
            owned = self.owners[patterns] == number
            x[owned] = component.draw(int(owned.sum()), for_components[number])
        return Drawn(x, 1 + x.sum(axis=1), _bits(patterns, x.shape[1]))

    def bayes(self, mechanism: Mechanism) -> Predictor:
        if type(mechanism) is not NoHoles:
            # Added holes conceal the row's own pattern, and so its component.
            informative = evidence_of_holes(mechanism) is not None
            if informative or len(self.components) > 1:
                raise Unsupported("the Bayes predictor is known for the mixture's own holes only")
        return self.predict

    def predict(self, x: np.ndarray) -> np.ndarray:
        owners = self.owners[np.isnan(x) @ (1 << np.arange(x.shape[1]))]
        means = np.empty(len(x))
        for number, component in enumerate(self.components):
            means[owners == number] = 1 + component.row_sums(x[owners == number])[0]
        return means


@dataclass
class PatternMixture(Simulation):
    """A linear target, where each pattern of holes has one of a few Gaussians; half is missing."""

    credit = "Le Morvan et al. 2020, Linear predictor on linearly-generated data"
    missing_rate = 0.5

    features: Annotated[int, Field(ge=1, le=20, strict=True)] = 10
    components: Annotated[int, Field(ge=1, le=1024, strict=True)] = 3
    rank: Rank = 0.5
    own_variance: tuple[Variance, Variance] = (0.1, 1.0)

    def __post_init__(self) -> None:
        if self.components > 2**self.features:
            raise InputError(
                f"components: {self.features} features have only {2**self.features} patterns of "
                f"holes, got {self.components}"
            )

    def population(self, rng: np.random.Generator, split: int) -> Mixture:
        drawn = [
            FactorGaussian.random(self.features, self.rank, self.own_variance, rng)
            for _ in range(self.components)
        ]
        gap = 2 * np.mean([np.diag(component.covariance) for component in drawn])
        means = gap * _bits(np.arange(self.components), self.features)
        components = [replace(one, mean=mean) for one, mean in zip(drawn, means, strict=True)]
        return Mixture(components, rng.permutation(2**self.features) % self.components)


def _bits(numbers: np.ndarray, width: int) -> np.ndarray:
    return (numbers[:, None] >> np.arange(width) & 1).astype(bool)
