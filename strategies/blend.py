"""A weighted mean of the predictions of a few strong and unlike strategies.

    f(x) = sum_m w_m f_m(x)        w = s * equal + (1 - s) * picks / their number

The picks are made one at a time, with replacement, each for the member that most lowers the ranking
metric on the validation rows (Caruana et al. 2004). With n such rows, the share of equal weights is
s = prior_rows / (prior_rows + n), so that a few rows cannot overturn it.

The validation rows set the weights, so their own predictions are cross-fitted: each fold of them
gets the weights that the other folds give.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import NonNegativeFloat

from missmark.core.metrics import loss
from missmark.core.prediction import checked_point, point_of
from missmark.core.problem import Predictor, Problem

PICKS = 20
FOLDS = 5


@dataclass
class Blend:
    """An ensemble: a weighted mean of a few strong and unlike strategies."""

    members: list[Any] | None = None
    """Written as a suite's strategies are. The harness fits them, once a trial."""
    prior_rows: NonNegativeFloat = 50

    def combine(self, problem: Problem, members: Mapping[str, Predictor]) -> Predictor:
        x, rows = problem.validation.x, np.arange(len(problem.validation.y))
        points = np.array(
            [checked_point(each.predict(x), len(x), problem.n_classes) for each in members.values()]
        )
        blended = Blended(members, self.weights(problem, points, rows))
        blended.validation_prediction = cross_fitted = np.empty_like(points[0])
        for held in np.array_split(np.random.default_rng(problem.seed).permutation(rows), FOLDS):
            weights = self.weights(problem, points, np.setdiff1d(rows, held))
            cross_fitted[held] = np.tensordot(weights, points[:, held], 1)
        return blended

    def weights(self, problem: Problem, points: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """From the members' predictions for these validation rows."""
        count, validation = len(points), problem.validation
        if not len(rows):
            return np.full(count, 1 / count)
        y, points = validation.y[rows], points[:, rows]
        row_weights = None if validation.weights is None else validation.weights[rows]

        def loss_of(weights: np.ndarray) -> float:
            mean = np.tensordot(weights / weights.sum(), points, 1)
            return loss(problem.metric, y, mean, row_weights)

        equal_share = self.prior_rows / (self.prior_rows + len(rows))
        weights = np.full(count, equal_share / count)
        for _ in range(PICKS):
            options = weights + np.eye(count) * (1 - equal_share) / PICKS
            # Among equal losses, as accuracy often has, the member with the least weight wins.
            weights = min(options, key=lambda option: (loss_of(option), option @ option))
        return weights


class Blended(Predictor):
    def __init__(self, members: Mapping[str, Predictor], weights: np.ndarray) -> None:
        self.members, self.weights = members, weights
        self.chosen = {"weights": dict(zip(members, weights.round(3).tolist(), strict=True))}

    def predict(self, x: np.ndarray) -> np.ndarray:
        points = [point_of(member.predict(x)) for member in self.members.values()]
        return np.tensordot(self.weights, points, 1)
