"""A random forest (Breiman 2001), from scikit-learn. Its splits can route holes themselves."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveInt
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from missmark.core.problem import Predictor, Problem
from missmark.learners.estimator import fit_estimator

MOST_LEAVES = 4096
"""Roughly the most in one tree. On a long table leaves hold more rows, which bounds memory."""


@dataclass
class Forest:
    """A random forest."""

    trees: PositiveInt = 200
    leaf_rows: PositiveInt = 1
    features: Annotated[float, Field(gt=0, le=1)] | None = None
    """The share of columns tried at a split: by default half, or sqrt(d) of d for classes."""

    async def fit(self, problem: Problem) -> Predictor:
        rows = round(len(problem.train.y) / problem.train.copies)
        kind = RandomForestClassifier if problem.n_classes else RandomForestRegressor
        model = kind(
            self.trees,
            min_samples_leaf=max(self.leaf_rows, rows // MOST_LEAVES),
            max_features=self.features or ("sqrt" if problem.n_classes else 0.5),
            max_samples=rows,  # a tree takes as many draws as the table has rows
            random_state=problem.seed,
        )
        fitted = fit_estimator(problem, model)
        if not problem.n_classes:
            return fitted
        return Smoothed(fitted, problem.constant_prediction()[0], 1 / (self.trees + 1))


class Smoothed(Predictor):
    """Mixes in the class shares as one more tree, since log loss punishes a zero probability."""

    def __init__(self, forest: Predictor, shares: np.ndarray, weight: float) -> None:
        self.forest, self._shares, self._weight = forest, shares, weight

    def predict(self, x: np.ndarray) -> np.ndarray:
        votes = np.asarray(self.forest.predict(x))
        return (1 - self._weight) * votes + self._weight * self._shares
