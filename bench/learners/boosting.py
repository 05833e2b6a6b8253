"""Histogram gradient boosting, stopped on the validation rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from missmark.core.layout import Layout
from missmark.core.problem import Predictor, Problem
from missmark.learners.estimator import SklearnModel

LEAF_PENALTY = 1.0
"""Without it, a rare class's leaves take huge steps and boosting diverges."""


@dataclass
class Boosting:
    """Histogram gradient boosting."""

    leaves: Annotated[int, Field(ge=2)] = 24
    rate: PositiveFloat = 0.1
    rounds: PositiveInt = 1000
    patience: PositiveInt = 10

    async def fit(self, problem: Problem) -> Predictor:
        """Trees are added until the loss stalls; the ranking metric then picks how many stay."""
        train, validation, layout = problem.train, problem.validation, problem.layout
        kind = (
            HistGradientBoostingClassifier if problem.n_classes else HistGradientBoostingRegressor
        )
        leaf_rows = np.clip(round(len(train.y) / train.copies) // 10, 2, 20)
        model = kind(
            learning_rate=self.rate,
            max_iter=self.rounds,
            max_leaf_nodes=self.leaves,
            min_samples_leaf=round(leaf_rows * train.copies),
            l2_regularization=LEAF_PENALTY,
            categorical_features=np.array(layout.levels + (0,) * len(layout.flagged)) > 0,
            early_stopping=True,
            n_iter_no_change=self.patience,
            random_state=problem.seed,
        )
        boosted = Boosted(model, problem.n_classes, layout, np.isnan(train.x).all(axis=0))
        known = np.isin(validation.y, train.y) if problem.n_classes else slice(None)
        model.fit(
            boosted.given(train.x),
            train.y,
            sample_weight=train.weights,
            X_val=boosted.given(validation.x)[known],
            y_val=validation.y[known],
            sample_weight_val=None if validation.weights is None else validation.weights[known],
        )
        losses = [problem.validation_loss(stage) for stage in boosted.stages(validation.x)]
        boosted.rounds = int(np.argmin(losses)) + 1
        return boosted


class Boosted(SklearnModel):
    rounds: int

    def __init__(self, model: object, n_classes: int, layout: Layout, empty: np.ndarray) -> None:
        super().__init__(model, n_classes)
        self._layout, self._empty = layout, empty

    def given(self, x: np.ndarray) -> np.ndarray:
        """The model's inputs. A column that was empty in training gets 0, or binning would fail."""
        return np.hstack([np.where(self._empty, 0, x), self._layout.flags(x)])

    def stages(self, x: np.ndarray) -> Iterator[np.ndarray]:
        if self._n_classes:
            return map(self.over_all_classes, self.model.staged_predict_proba(self.given(x)))
        return self.model.staged_predict(self.given(x))

    def predict(self, x: np.ndarray) -> np.ndarray:
        return next(islice(self.stages(x), self.rounds - 1, None))
