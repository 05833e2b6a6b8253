"""What the learners from other libraries share: rows and classes in a form that they all take."""

from dataclasses import replace
from typing import Any

import numpy as np

from missmark.core.problem import Predictor, Problem, Rows


class Table:
    """The columns that vary in training, flags included, and the classes that occur there."""

    def __init__(self, problem: Problem) -> None:
        self._layout, self._all_classes = problem.layout, problem.n_classes
        x, y = self._flagged(problem.train.x), problem.train.y
        holes = np.isnan(x)
        partly_missing = holes.any(axis=0) & ~holes.all(axis=0)
        self._kept = (np.fmin.reduce(x) < np.fmax.reduce(x)) | partly_missing
        self.levels = np.array(self._layout.levels + (0,) * len(self._layout.flagged))[self._kept]
        self.categorical = np.flatnonzero(self.levels).tolist()
        self.classes = np.unique(y) if problem.n_classes else np.empty(0, int)
        self.teaches = bool(self._kept.any() and np.ptp(y) > 0)
        self._constant = problem.constant_prediction()[:1]

    def columns(self, x: np.ndarray) -> np.ndarray:
        return self._flagged(x)[:, self._kept]

    def rows(self, rows: Rows) -> Rows:
        """With the training classes numbered from zero. Rows of any other class are left out."""
        if not self._all_classes:
            return replace(rows, x=self.columns(rows.x))
        known = np.isin(rows.y, self.classes)
        weights = None if rows.weights is None else rows.weights[known]
        return Rows(self.columns(rows.x[known]), self.classes.searchsorted(rows.y[known]), weights)

    def prediction(self, output: Any) -> np.ndarray:
        """From a library's means or probabilities. A class with no training row gets zero."""
        output = np.asarray(output, float)
        if not self._all_classes:
            return output
        full = np.zeros((len(output), self._all_classes))
        full[:, self.classes] = np.column_stack([1 - output, output]) if output.ndim < 2 else output
        return full

    def constant(self, n_rows: int) -> np.ndarray:
        return self._constant.repeat(n_rows, axis=0)

    def _flagged(self, x: np.ndarray) -> np.ndarray:
        return np.hstack([x, self._layout.flags(x)])


class TabularLearner:
    """A subclass fits and applies its library's model, on rows in the form of `self.table_`."""

    async def fit(self, problem: Problem) -> Predictor:
        self.table_ = Table(problem)
        if self.table_.teaches:  # the libraries refuse a constant target, or no varying column
            self.learn(self.table_.rows(problem.train), problem)
        return Learned(self)

    def learn(self, train: Rows, problem: Problem) -> None:
        raise NotImplementedError

    def output(self, x: np.ndarray) -> Any:
        """Means, or the training classes' probabilities. Of two classes, the second's will do."""
        raise NotImplementedError

    def validation_loss(self, problem: Problem) -> float:
        return problem.validation_loss(Learned(self).predict(problem.validation.x))


class Learned(Predictor):
    def __init__(self, learner: TabularLearner) -> None:
        self.learner = learner

    def predict(self, x: np.ndarray) -> np.ndarray:
        table = self.learner.table_
        if not table.teaches:
            return table.constant(len(x))
        return table.prediction(self.learner.output(table.columns(x)))
