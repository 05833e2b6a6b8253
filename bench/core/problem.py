"""What a strategy is given, and what it gives back."""

from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from missmark.core.labels import NO_LEARNER
from missmark.core.layout import Layout
from missmark.core.learner import Learner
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
    weights: np.ndarray | None = None
    """Positive, if the rows have any. The draws of one row share its weight."""
    drawn_from: np.ndarray | None = None
    """If these rows are several imputations (draws) of others, the original row of each."""

    @property
    def copies(self) -> float:
        """How many draws stand for one row, on average."""
        return 1.0 if self.drawn_from is None else len(self.y) / (int(self.drawn_from[-1]) + 1)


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
    learner: Learner | None = None
    """The model to fit after the strategy; None if the strategy is a whole model."""
    training: Training = field(default_factory=Training)
    device: str = "cpu"
    """Where its networks train. Rows and predictions are always NumPy arrays."""
    n_flags: int = 0
    """How many of a learner's inputs, at the end of each row, are missingness indicators."""

    @property
    def task(self) -> str:
        return "classification" if self.n_classes else "regression"

    @property
    def capacity(self) -> str:
        return self.learner.label if self.learner else NO_LEARNER

    @property
    def hidden_units(self) -> tuple[int, ...]:
        """The widths of the learner's hidden layers; empty unless it is an MLP."""
        return self.learner.settings.get("hidden_units", ()) if self.learner else ()

    def validation_loss(self, prediction: Prediction) -> float:
        """The ranking metric of a prediction for the validation rows; lower is better."""
        rows, point = self.validation, point_of(prediction)
        if rows.drawn_from is None or rows.weights is None:
            return loss(self.metric, rows.y, point, rows.weights)
        # A row's prediction is the mean over its draws.
        starts = np.flatnonzero(np.diff(rows.drawn_from, prepend=-1))
        weights = np.add.reduceat(rows.weights, starts)
        pooled = np.add.reduceat(point.T * rows.weights, starts, axis=-1) / weights
        return loss(self.metric, rows.y[starts], pooled.T, weights)

    def constant_prediction(self) -> np.ndarray:
        """The training mean or class shares, for each validation row."""
        y, weights, rows = self.train.y, self.train.weights, len(self.validation.y)
        if not self.n_classes:
            return np.full(rows, np.average(y, weights=weights))
        counts = np.bincount(y, weights, minlength=self.n_classes)
        return np.tile(counts / counts.sum(), (rows, 1))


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
    validation_prediction: Prediction | None = None
    """For a predictor with parameters fitted on the validation rows: cross-fitted predictions of
    those rows, which keep its validation score honest."""
    learns_from_draws = False
    """Whether its learner sees what `draw` gives, rather than what `impute` does."""

    def predict(self, x: np.ndarray) -> Prediction:
        """Means, class probabilities or a `Mixture`. No row may depend on the others."""
        raise NotImplementedError

    def predict_validation(self, problem: Problem) -> Prediction:
        known = self.validation_prediction
        return self.predict(problem.validation.x) if known is None else known

    def impute(self, x: np.ndarray) -> np.ndarray | None:
        """The rows with their holes filled, if this strategy has such a thing."""
        return None

    def draw(self, x: np.ndarray) -> np.ndarray | None:
        """Equally likely completions, rows by draws by columns, if this strategy has any."""
        return None

    def effective_samples(self, x: np.ndarray) -> float | None:
        """The effective sample size of any importance weights: its median over incomplete rows."""
        return None

    def generate(self, n_rows: int) -> np.ndarray | None:
        """New rows, if this strategy has a generative model."""
        return None


class Strategy(Protocol):
    async def fit(self, problem: Problem) -> Predictor:
        """Await what `missmark.core.requests` offers, so that work is shared and stacked."""
