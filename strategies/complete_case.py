"""Complete-case analysis, or listwise deletion: only the training rows with no hole are used.

Such a model has no answer for an incomplete row, so a new row's holes get the means and commonest
levels of the rows that it was fitted to.

Where too few rows are complete, it does as an analyst would, and gives up the column with the most
holes until enough are. The rows must also hold more than one value of the target.
"""

from dataclasses import dataclass, replace

import numpy as np
from pydantic import PositiveInt

from missmark.core.layout import Layout
from missmark.core.prediction import Prediction
from missmark.core.problem import Predictor, Problem, Rows
from missmark.learners.completed import fit_on_filled
from missmark.learners.forest import Smoothed
from missmark.strategies.zero import Mean


@dataclass
class CompleteCase:
    """Drops the training rows that have a hole."""

    fewest_rows: PositiveInt = 50
    """Or half of the training rows, if that is fewer."""

    async def fit(self, problem: Problem) -> Predictor:
        train = problem.train
        columns, rows = self._kept(train)
        weights = (
            None if train.weights is None else train.weights[rows] / train.weights[rows].mean()
        )
        cases = Rows(train.x[rows], train.y[rows], weights)
        fitted = _OnKeptColumns(cases.x, problem.layout, columns)
        fitted.follow_with(await fit_on_filled(replace(problem, train=cases), fitted.inputs))
        if problem.n_classes and not np.isin(train.y, cases.y).all():
            # One more row stands for the classes that were dropped, as log loss cannot take a zero.
            shares = problem.constant_prediction()[0]
            fitted.learner = Smoothed(fitted.learner, shares, 1 / (len(cases.y) + 1))
        return fitted

    def _kept(self, train: Rows) -> tuple[np.ndarray, np.ndarray]:
        holes = np.isnan(train.x)
        columns, holes_a_row = np.ones(holes.shape[1], bool), holes.sum(axis=1)
        for j in np.argsort(-holes.sum(axis=0), kind="stable"):
            y = train.y[holes_a_row == 0]
            if not holes[:, j].any() or (
                len(y) >= min(self.fewest_rows, len(holes) / 2) and np.ptp(y)
            ):
                break
            columns[j], holes_a_row = False, holes_a_row - holes[:, j]
        return columns, holes_a_row == 0


class _OnKeptColumns(Predictor):
    def __init__(self, cases: np.ndarray, layout: Layout, columns: np.ndarray) -> None:
        self._layout, self._mean = layout, Mean()
        self._mean.fit(cases, layout.levels)
        self.columns = columns

    def follow_with(self, learner: Predictor) -> None:
        self.learner, self.n_parameters = learner, learner.n_parameters
        self.history, self.chosen = learner.history, learner.chosen

    def inputs(self, x: np.ndarray) -> np.ndarray:
        inputs = self._layout.expand(self._mean.transform(x))
        # A learner needs some input, so with no column left it gets a constant one.
        return (
            inputs[:, self.columns[self._layout.owner]] if self.columns.any() else 0 * inputs[:, :1]
        )

    def predict(self, x: np.ndarray) -> Prediction:
        return self.learner.predict(self.inputs(x))
