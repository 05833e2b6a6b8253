"""What a simulation is: settings that draw a population, which in turn draws rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from missmark.data.masks.contract import Mechanism

Predictor = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True, eq=False)
class Drawn:
    complete: np.ndarray
    y: np.ndarray
    missing: np.ndarray | None = None
    """The population's own holes, if it has any."""


class Population(Protocol):
    """The distribution from which one split's rows are drawn."""

    def draw(self, rows: int, rng: np.random.Generator) -> Drawn:
        """Independent rows. With the same `rng`, a smaller sample is the start of a larger."""

    def bayes(self, mechanism: Mechanism) -> Predictor:
        """The best predictor after this fitted mechanism. Raises `Unsupported` if unknown."""


class Simulation:
    """A subclass is a dataclass of settings. Users see its docstring's first line."""

    credit: ClassVar[str]
    classes: ClassVar[int] = 0
    """The number of classes; 0 for regression."""
    missing_rate: ClassVar[float] = 0.0
    training_rows: ClassVar[int] = 10_000
    held_out_rows: ClassVar[int] = 10_000
    """The default for validation, and again for testing."""
    features: int

    def population(self, rng: np.random.Generator, split: int) -> Population:
        raise NotImplementedError
