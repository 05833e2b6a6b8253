"""The capacity `linear` after an imputer: least squares, or logistic regression."""

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from missmark.learners.sklearn_model import SklearnModel

TIE_BREAKING_PENALTY = 1e-6
"""Picks the least-norm solution among collinear columns, and changes nothing else."""


def fit_linear(x: np.ndarray, y: np.ndarray, n_classes: int) -> SklearnModel:
    model = LogisticRegression(max_iter=1000) if n_classes else Ridge(TIE_BREAKING_PENALTY)
    predictor = SklearnModel(model.fit(x, y), n_classes)
    predictor.n_parameters = model.coef_.size + np.size(model.intercept_)
    return predictor
