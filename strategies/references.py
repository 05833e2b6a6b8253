"""Unranked lines that give a leaderboard its scale."""

import numpy as np

from missmark.core.problem import Predictor
from missmark.data.trials.trial import Oracle
from missmark.strategies.zero import Zero


class Constant:
    """The training mean or class shares, whatever the row."""

    def fit(
        self,
        x: np.ndarray,
        y: np.ndarray,
        levels: tuple[int, ...],
        n_classes: int,
        sample_weight: np.ndarray | None = None,
    ) -> None:
        """Asking for `levels` spares the one-hot encoding of the rows."""
        outcomes = y[:, None] == np.arange(n_classes) if n_classes else y
        self.value_ = np.average(outcomes, axis=0, weights=sample_weight)

    def predict(self, x: np.ndarray) -> np.ndarray:
        return np.full(len(x), self.value_)

    def predict_proba(self, x: np.ndarray) -> np.ndarray:
        return np.tile(self.value_, (len(x), 1))


class CompleteData(Zero):
    """The same learner on the rows before masking. A table's own holes get zeros."""


class Bayes:
    """The best possible predictor, where a simulation has one in closed form."""

    async def fit(self, problem: Oracle) -> Predictor:
        return problem.bayes()
