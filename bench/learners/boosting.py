"""Histogram gradient boosting, stopped on the validation rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from missmark.core.problem import Predictor, Problem, Rows
from missmark.learners.estimator import SklearnModel

LEAF_PENALTY = 1.0
"""Without it, a rare class's leaves take huge steps and boosting diverges."""
LEAVES = 6, 24, 96
BINS = 255


@dataclass
class Boosting:
    """Histogram gradient boosting."""

    leaves: Annotated[int, Field(ge=2)] | None = None
    """By default 6, then 24, then 96, for as long as larger trees validate better."""
    rate: PositiveFloat = 0.1
    rounds: PositiveInt = 1000
    patience: PositiveInt = 10

    async def fit(self, problem: Problem) -> Predictor:
        train, inputs = problem.train, _Inputs(problem)
        if self.leaves:
            return self._boost(problem, inputs, self.leaves)
        best = self._boost(problem, inputs, LEAVES[0])
        for leaves in LEAVES[1:]:
            if len(train.y) < 2 * _leaf_rows(train) * best.model.max_leaf_nodes:
                break  # the rows would hardly fill more leaves
            if (larger := self._boost(problem, inputs, leaves)).loss >= best.loss:
                break
            best = larger
        name = f"{problem.capacity}.leaves" if problem.learner else "leaves"
        best.chosen = {name: best.model.max_leaf_nodes}
        return best

    def _boost(self, problem: Problem, inputs: "_Inputs", leaves: int) -> "Boosted":
        """Trees are added until the loss stalls; the ranking metric then picks how many stay."""
        train, validation = problem.train, problem.validation
        kind = (
            HistGradientBoostingClassifier if problem.n_classes else HistGradientBoostingRegressor
        )
        model = kind(
            learning_rate=self.rate,
            max_iter=self.rounds,
            max_leaf_nodes=leaves,
            min_samples_leaf=_leaf_rows(train),
            l2_regularization=LEAF_PENALTY,
            categorical_features=inputs.categorical,
            early_stopping=True,
            n_iter_no_change=self.patience,
            random_state=problem.seed,
        )
        known = np.isin(validation.y, train.y) if problem.n_classes else slice(None)
        model.fit(
            inputs(train.x),
            train.y,
            sample_weight=train.weights,
            X_val=inputs(validation.x)[known],
            y_val=validation.y[known],
            sample_weight_val=None if validation.weights is None else validation.weights[known],
        )
        boosted = Boosted(model, problem.n_classes, inputs)
        losses = [problem.validation_loss(stage) for stage in boosted.stages(validation.x)]
        boosted.rounds, boosted.loss = int(np.argmin(losses)) + 1, min(losses)
        return boosted


def _leaf_rows(train: Rows) -> int:
    return round(np.clip(round(len(train.y) / train.copies) // 10, 2, 20) * train.copies)


class _Inputs:
    """The model's inputs: the columns and their flags."""

    def __init__(self, problem: Problem) -> None:
        self._layout, x, weights = problem.layout, problem.train.x, problem.train.weights
        self._empty = np.isnan(x).all(axis=0)
        self.categorical = np.array(self._layout.levels + (0,) * len(self._layout.flagged)) > 0
        self._edges: dict[int, np.ndarray] = {}
        if weights is None:
            return
        # scikit-learn sorts a weighted column once for each bin, so it gets those already binned.
        for j, column in enumerate(x.T):
            seen = ~np.isnan(column)
            if len(np.unique(column[seen])) > BINS:
                shares = np.arange(1, BINS) / BINS
                self._edges[j] = np.quantile(
                    column[seen], shares, method="inverted_cdf", weights=weights[seen]
                )

    def __call__(self, x: np.ndarray) -> np.ndarray:
        """A column that was empty in training gets 0, or binning would fail."""
        inputs = np.hstack([np.where(self._empty, 0, x), self._layout.flags(x)])
        for j, edges in self._edges.items():
            inputs[:, j] = np.where(np.isnan(x[:, j]), np.nan, edges.searchsorted(x[:, j]))
        return inputs


class Boosted(SklearnModel):
    rounds: int
    loss: float
    """On the validation rows."""

    def __init__(self, model: object, n_classes: int, inputs: _Inputs) -> None:
        super().__init__(model, n_classes)
        self._inputs = inputs

    def stages(self, x: np.ndarray) -> Iterator[np.ndarray]:
        if self._n_classes:
            return map(self.over_all_classes, self.model.staged_predict_proba(self._inputs(x)))
        return self.model.staged_predict(self._inputs(x))

    def predict(self, x: np.ndarray) -> np.ndarray:
        return next(islice(self.stages(x), self.rounds - 1, None))
