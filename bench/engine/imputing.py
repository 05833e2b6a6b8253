"""Impute, then learn: the imputer is fitted once a trial, and each capacity follows it."""

import inspect
from collections.abc import Mapping
from typing import Any

import numpy as np

from missmark.core.layout import Layout
from missmark.core.prediction import BrokenContract, Prediction
from missmark.core.problem import Predictor, Problem
from missmark.core.requests import Transform, share
from missmark.learners.calling import asked_for, construct
from missmark.learners.completed import fit_on_filled


class Filler:
    """Calls an imputer. Its rows come back one-hot encoded, whichever form it works on."""

    def __init__(self, imputer: Any, layout: Layout) -> None:
        self.imputer, self._layout = imputer, layout
        self.awaits = inspect.iscoroutinefunction(imputer.fit)
        self._takes_codes = self.awaits or bool(asked_for(imputer.fit, levels=None))
        self._gives_codes = self._takes_codes and not getattr(imputer, "fills_probabilities", False)

    def given(self, x: np.ndarray) -> np.ndarray:
        if self.awaits:
            return x  # no copy, since a `Transform` finds its cached output by identity
        return x.copy() if self._takes_codes else self._layout.expand(x)

    def received(self, filled: Any, n_rows: int) -> np.ndarray:
        filled = np.asarray(filled, np.float32 if self._layout.image else float)
        width = len(self._layout.levels) if self._gives_codes else self._layout.width
        # More columns are fine on one-hot rows: scikit-learn's `add_indicator` appends some.
        if (filled[..., :width] if not self._gives_codes else filled).shape != (n_rows, width):
            raise BrokenContract(
                f"transform returned shape {filled.shape} for {n_rows} rows of {width} columns: "
                "keep every row and column, empty ones too"
            )
        if not np.isfinite(filled).all():
            raise BrokenContract("transform left holes or infinities: fill every cell")
        if not self._gives_codes:
            return filled
        for codes, count in zip(filled.T, self._layout.levels, strict=True):
            if count and not np.isin(codes, np.arange(count)).all():
                raise BrokenContract("fill a categorical cell with one of its column's codes")
        return self._layout.expand(filled)

    def __call__(self, x: np.ndarray) -> np.ndarray:
        return self.received(self.imputer.transform(self.given(x)), len(x))


class Fill(Transform[np.ndarray]):
    generate: Any = None
    draw: Any = None


async def fit_imputer(problem: Problem, cls: type, settings: Mapping[str, Any]) -> Fill:
    filler = Filler(construct(cls, settings, problem), problem.layout)
    imputer, x, filled = filler.imputer, problem.train.x, None
    if filler.awaits:
        await imputer.fit(problem)
    else:
        labels = inspect.signature(imputer.fit).parameters.get("y")
        if labels and labels.default is labels.empty:
            raise BrokenContract("an imputer gets no labels: write fit(self, x), or y=None")
        validation = filler.given(problem.validation.x)
        extras = asked_for(imputer.fit, levels=problem.layout.levels, validation=validation)
        if hasattr(imputer, "fit_transform"):
            filled = filler.received(imputer.fit_transform(filler.given(x), **extras), len(x))
        else:
            imputer.fit(filler.given(x), **extras)
    fill = Fill(filler)
    fill.generate, fill.draw = getattr(imputer, "generate", None), getattr(imputer, "draw", None)
    fill.remember(x, filled)
    fill.remember(problem.validation.x)
    return fill


class Imputed(Predictor):
    def __init__(self, fill: Fill, layout: Layout, learner: Predictor) -> None:
        self._fill, self._layout, self.learner = fill, layout, learner
        self.n_parameters, self.history = learner.n_parameters, learner.history
        self.chosen = learner.chosen

    def predict(self, x: np.ndarray) -> Prediction:
        return self.learner.predict(np.hstack([self._fill(x), self._layout.flags(x)]))

    def impute(self, x: np.ndarray) -> np.ndarray:
        return self._layout.collapse(self._fill(x))

    def generate(self, n_rows: int) -> np.ndarray | None:
        return self._fill.generate(n_rows) if self._fill.generate else None


async def impute_then_learn(problem: Problem, cls: type, settings: Mapping[str, Any]) -> Predictor:
    fill = await share(problem, fit_imputer, cls, settings)
    return Imputed(fill, problem.layout, await fit_on_filled(problem, fill))
