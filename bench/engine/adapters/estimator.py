"""A scikit-learn estimator that takes rows with holes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from missmark.core.errors import Unsupported
from missmark.core.layout import Layout
from missmark.core.problem import Problem
from missmark.engine.adapters.calling import asked_for, construct
from missmark.learners.sklearn_model import SklearnModel


class Estimated(SklearnModel):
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


async def fit_estimator(problem: Problem, cls: type, settings: Mapping[str, Any]) -> Estimated:
    model = construct(cls, settings, problem)
    gives_probabilities = hasattr(model, "predict_proba")
    if problem.n_classes and not gives_probabilities:
        raise Unsupported(f"{cls.__name__} has no predict_proba, so it cannot score classes")
    if not problem.n_classes and gives_probabilities and not asked_for(model.fit, n_classes=0):
        raise Unsupported(f"{cls.__name__} is a classifier")
    estimated, layout = Estimated(model, problem.n_classes, problem.layout), problem.layout
    extras = asked_for(
        model.fit,
        levels=layout.levels + (0,) * len(layout.flagged),
        n_classes=problem.n_classes,
        validation=(estimated.given(problem.validation.x), problem.validation.y.copy()),
    )
    model.fit(estimated.given(problem.train.x), problem.train.y.copy(), **extras)
    return estimated
