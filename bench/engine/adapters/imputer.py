"""Impute, then learn: the imputer is fitted once a trial, and each capacity follows it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from missmark.core.choosing import choose
from missmark.core.layout import Layout
from missmark.core.prediction import BrokenContract, Prediction
from missmark.core.problem import Predictor, Problem, Rows
from missmark.core.requests import Transform, share
from missmark.engine.adapters.calling import asked_for, construct
from missmark.learners.boosting import LEAVES, fit_boosting
from missmark.learners.linear import fit_linear
from missmark.nn.fitting import fit_network
from missmark.nn.inputs import OneInput


class Filler:
    """Calls an imputer. Its rows come back one-hot encoded, whichever form it works on."""

    def __init__(self, imputer: Any, layout: Layout) -> None:
        self.imputer, self._layout = imputer, layout
        self.awaits = inspect.iscoroutinefunction(imputer.fit)
        self._takes_codes = self.awaits or bool(asked_for(imputer.fit, levels=None))
        self._gives_codes = self._takes_codes and not getattr(imputer, "fills_probabilities", False)

    def given(self, x: np.ndarray) -> np.ndarray:
        if self.awaits:
            return x  # itself, which a shared transform knows again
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
    return Imputed(fill, problem.layout, await fit_learner(problem, fill))


async def fit_learner(problem: Problem, fill: Callable[[np.ndarray], np.ndarray]) -> Predictor:
    """The problem's capacity, on the one-hot rows that `fill` gives and the indicator's flags."""
    train, validation = (
        Rows(np.hstack([fill(rows.x), problem.layout.flags(rows.x)]), rows.y)
        for rows in (problem.train, problem.validation)
    )
    layout = Layout((0,) * train.x.shape[1], image=problem.layout.image)
    problem = replace(problem, train=train, validation=validation, layout=layout)
    if problem.capacity == "boosting":
        return choose(problem, [({"leaves": n}, fit_boosting(problem, n)) for n in LEAVES])
    if problem.capacity == ():
        return fit_linear(problem.train.x, problem.train.y, problem.n_classes)
    return await fit_network(problem, OneInput(_as_they_are, problem.layout.width, problem.device))


def _as_they_are(x: np.ndarray) -> list[np.ndarray]:
    return [x]
