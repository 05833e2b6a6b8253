"""The two-dimensional classification sets of Ipsen, Mattei and Frellsen 2022.

Rows are independent, with random classes and angles; the paper fixes each class's count and spaces
the angles evenly. The densities are the same.
"""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from missmark.data.masks.contract import Mechanism
from missmark.data.simulations.evidence import evidence_of_holes
from missmark.data.simulations.kernels import Kernels
from missmark.data.simulations.population import Drawn, Predictor, Simulation

Noise = Annotated[float, Field(ge=0.01, le=10, strict=True)]


class Plane(Simulation):
    """A set without random parameters, which is therefore its own population."""

    credit = "Ipsen, Mattei and Frellsen 2022"
    classes = 2
    training_rows = 3000
    held_out_rows = 1000
    features = 2

    def population(self, rng: np.random.Generator, split: int) -> Self:
        return self

    def draw(self, rows: int, rng: np.random.Generator) -> Drawn:
        raise NotImplementedError

    def kernels(self) -> Kernels:
        raise NotImplementedError

    def bayes(self, mechanism: Mechanism) -> Predictor:
        return partial(self.kernels().probabilities, readings=evidence_of_holes(mechanism))


@dataclass
class Curves(Plane):
    """Two classes, each uniform along a curve, with round Gaussian noise."""

    noise: Noise = 0.1

    def curve(self, labels: np.ndarray, along: np.ndarray) -> np.ndarray:
        """Points, for `along` from 0 to 1."""
        raise NotImplementedError

    def draw(self, rows: int, rng: np.random.Generator) -> Drawn:
        for_labels, for_places, for_noise = rng.spawn(3)
        labels = for_labels.integers(2, size=rows)
        points = self.curve(labels, for_places.random(rows))
        return Drawn(points + self.noise * for_noise.standard_normal((rows, 2)), labels)

    def kernels(self) -> Kernels:
        count = max(int(25 / self.noise), 100)  # about four kernels per sd on the longest curve
        labels, along = np.repeat([0, 1], count), np.tile((np.arange(count) + 0.5) / count, 2)
        covariances = np.tile(self.noise**2 * np.eye(2), (2 * count, 1, 1))
        return Kernels(self.curve(labels, along), covariances, np.zeros(2 * count), labels)


class HalfMoons(Curves):
    """Two interleaved half circles."""

    def curve(self, labels: np.ndarray, along: np.ndarray) -> np.ndarray:
        arc = unit_vectors(np.pi * along)
        return np.where(labels[:, None] == 0, arc, np.array([1, 0.5]) - arc)


class Circles(Curves):
    """A circle inside another."""

    def curve(self, labels: np.ndarray, along: np.ndarray) -> np.ndarray:
        return unit_vectors(2 * np.pi * along) / (1 + labels[:, None])


@dataclass
class Burger(Plane):
    """Three bands, where the mean of x2 falls inside the class that is less likely."""

    noise: Noise = 0.5

    def draw(self, rows: int, rng: np.random.Generator) -> Drawn:
        for_bands, for_places, for_noise = rng.spawn(3)
        bands = for_bands.integers(-1, 2, size=rows)
        heights = 2 * bands + self.noise * for_noise.standard_normal(rows)
        return Drawn(np.column_stack([for_places.uniform(-2, 2, rows), heights]), np.abs(bands))

    def kernels(self) -> Kernels:
        # x1 is alike in all bands and cancels, so any density can stand for its uniform one.
        covariances = np.tile(np.diag([1, self.noise**2]), (3, 1, 1))
        means = np.array([[0.0, -2], [0, 0], [0, 2]])
        return Kernels(means, covariances, np.zeros(3), np.array([1, 0, 1]))


def unit_vectors(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])
