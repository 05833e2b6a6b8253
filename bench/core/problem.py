"""What a strategy is given, and what it gives back."""

from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from missmark.core.capacity import Capacity
from missmark.core.layout import Layout
from missmark.core.metrics import loss
from missmark.core.prediction import Prediction, point_of
from missmark.core.training import Training


@dataclass(frozen=True, eq=False)
class Rows:
    x: np.ndarray
    """Read-only. Numbers are standardised, a categorical cell holds a code, and NaN is a hole.
    Pixels run from 0 to 1."""
    y: np.ndarray
    """Read-only. Standardised for regression, class codes otherwise."""


@dataclass(frozen=True, eq=False)
class Problem:
    """One trial's training and validation rows. It holds no test row and no hidden value."""

    train: Rows
    validation: Rows
    layout: Layout
    n_classes: int
    """0 for regression."""
    metric: str
    seed: int
    capacity: Capacity = None
    training: Training = field(default_factory=Training)
    device: str = "cpu"
    """Where its networks train. Rows and predictions are always NumPy arrays."""

    @property
    def hidden_units(self) -> tuple[int, ...]:
        assert isinstance(self.capacity, tuple), "only a strategy with a network has hidden units"
        return self.capacity

    def validation_loss(self, prediction: Prediction) -> float:
        """The ranking metric of a prediction for the validation rows; lower is better."""
        return loss(self.metric, self.validation.y, point_of(prediction))

    def constant_prediction(self) -> np.ndarray:
        """The training mean or class shares, for each validation row."""
        y, rows = self.train.y, len(self.validation.y)
        if not self.n_classes:
            return np.full(rows, y.mean())
        return np.tile(np.bincount(y, minlength=self.n_classes) / len(y), (rows, 1))


@dataclass
class History:
    """How a network's training went."""

    steps: list[int] = field(default_factory=list)
    train: list[float] = field(default_factory=list)
    validation: list[float] = field(default_factory=list)
    hit_step_limit: bool = False


class Predictor:
    """A fitted strategy. Only `predict` is required."""

    n_parameters: int | None = None
    history: History | None = None
    chosen: dict[str, Any] | None = None
    learns_from_draws = False
    """Whether its learner sees what `draw` gives, rather than what `impute` does."""

    def predict(self, x: np.ndarray) -> Prediction:
        """Means, class probabilities or a `Mixture`. No row may depend on the others."""
        raise NotImplementedError

    def impute(self, x: np.ndarray) -> np.ndarray | None:
        """The rows with their holes filled, if this strategy has such a thing."""
        return None

    def draw(self, x: np.ndarray) -> np.ndarray | None:
        """Equally likely completions, rows by draws by columns, if this strategy has any."""
        return None

    def effective_samples(self, x: np.ndarray) -> float | None:
        """Of its importance weights, if it has any: the median over the incomplete rows."""
        return None

    def generate(self, n_rows: int) -> np.ndarray | None:
        """New rows, if this strategy has a generative model."""
        return None


class Strategy(Protocol):
    async def fit(self, problem: Problem) -> Predictor:
        """Await what `missmark.core.requests` offers, so that work is shared and stacked."""
