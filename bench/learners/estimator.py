"""Fit a class written in scikit-learn's style, as a learner or as a whole strategy."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import StratifiedKFold

from missmark.core.declaration import Declaration
from missmark.core.errors import Unsupported
from missmark.core.layout import Layout
from missmark.core.problem import Predictor, Problem
from missmark.learners.calling import asked_for, construct

CALIBRATION_FOLDS = 5


class SklearnModel(Predictor):
    """A fitted scikit-learn model."""

    def __init__(self, model: Any, n_classes: int) -> None:
        self.model, self._n_classes = model, n_classes

    def predict(self, x: np.ndarray) -> np.ndarray:
        if not self._n_classes:
            mean = np.asarray(self.model.predict(x))
            return mean[:, 0] if mean.shape[1:] == (1,) else mean
        return self.over_all_classes(np.asarray(self.model.predict_proba(x)))

    def over_all_classes(self, probabilities: np.ndarray) -> np.ndarray:
        """A class with no training row gets no column from the model, and zero here."""
        seen = getattr(self.model, "classes_", None)
        if seen is None or probabilities.shape[1:] == (self._n_classes,):
            return probabilities
        full = np.zeros((len(probabilities), self._n_classes))
        full[:, np.asarray(seen, int)] = probabilities
        return full


class Estimated(SklearnModel):
    """A model that gets one-hot rows, or level codes if its `fit` asks for `levels`."""

    def __init__(self, model: Any, n_classes: int, layout: Layout) -> None:
        super().__init__(model, n_classes)
        self._layout = layout
        self._takes_codes = bool(asked_for(model.fit, levels=None))

    def given(self, x: np.ndarray) -> np.ndarray:
        return np.hstack(
            [x if self._takes_codes else self._layout.expand(x), self._layout.flags(x)]
        )

    def predict(self, x: np.ndarray) -> np.ndarray:
        return super().predict(self.given(x))


async def fit_model(
    problem: Problem, declaration: Declaration, settings: Mapping[str, Any]
) -> Predictor:
    """Fit a class that is a model in itself: an estimator, or one with an async `fit`."""
    model = construct(declaration.cls, settings, problem)
    if declaration.kind == "estimator":
        return fit_estimator(problem, model)
    return await model.fit(problem)


def fit_estimator(problem: Problem, model: Any) -> Estimated:
    name, train, layout = type(model).__name__, problem.train, problem.layout
    if problem.n_classes and not hasattr(model, "predict_proba"):
        if not hasattr(model, "decision_function"):
            raise Unsupported(f"{name} has no predict_proba, so it cannot score classes")
        if train.weights is None or asked_for(model.fit, sample_weight=None):
            model = _calibrated(model, problem)
    classifies = hasattr(model, "predict_proba") or hasattr(model, "decision_function")
    if not problem.n_classes and classifies and not asked_for(model.fit, n_classes=0):
        raise Unsupported(f"{name} is a classifier")
    estimated = Estimated(model, problem.n_classes, layout)
    extras = asked_for(
        model.fit,
        levels=layout.levels + (0,) * len(layout.flagged),
        n_classes=problem.n_classes,
        validation=(estimated.given(problem.validation.x), problem.validation.y.copy()),
        sample_weight=None,
    )
    if train.weights is not None:
        if "sample_weight" not in extras:
            raise Unsupported(f"{name} takes no sample_weight, so it cannot honour the weights")
        extras["sample_weight"] = train.weights.copy()
    model.fit(estimated.given(train.x), train.y.copy(), **extras)
    return estimated


def _calibrated(model: Any, problem: Problem) -> CalibratedClassifierCV:
    """Platt scaling, on folds of the training rows, turns an SVM's margins into probabilities."""
    train = problem.train
    # The draws of one row go to one fold, or the margins would be those of training rows.
    source = np.arange(len(train.y)) if train.drawn_from is None else train.drawn_from
    rows, first = np.unique(source, return_index=True)
    folds = StratifiedKFold(CALIBRATION_FOLDS, shuffle=True, random_state=problem.seed)
    with warnings.catch_warnings(action="ignore"):  # about classes with fewer rows than folds
        held_out = [np.isin(source, rows[test]) for _, test in folds.split(rows, train.y[first])]
    splits = [(np.flatnonzero(~held), np.flatnonzero(held)) for held in held_out]
    return CalibratedClassifierCV(model, cv=splits, ensemble=True)
