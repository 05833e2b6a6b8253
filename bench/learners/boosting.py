"""Histogram gradient boosting, stopped on the validation rows."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from missmark.core.problem import Problem
from missmark.learners.sklearn_model import SklearnModel

LEAVES = (6, 24, 96)
"""The sizes of tree that validation chooses among."""
RATE, ROUNDS, PATIENCE = 0.1, 1000, 10
LEAF_PENALTY = 1.0
"""Without it, a rare class's leaves take huge steps and boosting diverges."""


class Boosted(SklearnModel):
    rounds: int
    empty: np.ndarray

    def stages(self, x: np.ndarray) -> Iterator[np.ndarray]:
        x = np.where(self.empty, 0, x)
        if self._n_classes:
            return map(self.over_all_classes, self.model.staged_predict_proba(x))
        return self.model.staged_predict(x)

    def predict(self, x: np.ndarray) -> np.ndarray:
        return next(islice(self.stages(x), self.rounds - 1, None))


def fit_boosting(
    problem: Problem,
    leaves: int,
    rate: float = RATE,
    rounds: int = ROUNDS,
    patience: int = PATIENCE,
) -> Boosted:
    """Trees are added until the loss stalls; the ranking metric then picks how many to keep."""
    train, validation = problem.train, problem.validation
    kind = HistGradientBoostingClassifier if problem.n_classes else HistGradientBoostingRegressor
    known = np.isin(validation.y, train.y) if problem.n_classes else slice(None)
    model = kind(
        learning_rate=rate,
        max_iter=rounds,
        max_leaf_nodes=leaves,
        min_samples_leaf=int(np.clip(len(train.y) // 10, 2, 20)),
        l2_regularization=LEAF_PENALTY,
        categorical_features=np.array(problem.layout.levels) > 0,
        early_stopping=True,
        n_iter_no_change=patience,
        random_state=problem.seed,
    )
    boosted = Boosted(model, problem.n_classes)
    boosted.empty = np.isnan(train.x).all(axis=0)  # scikit-learn cannot bin such a column
    x, x_val = (np.where(boosted.empty, 0, rows.x) for rows in (train, validation))
    model.fit(x, train.y, X_val=x_val[known], y_val=validation.y[known])
    losses = [problem.validation_loss(stage) for stage in boosted.stages(validation.x)]
    boosted.rounds = int(np.argmin(losses)) + 1
    return boosted
