"""Fit the problem's learner to rows that a strategy has completed, once or several times each."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from missmark.core.layout import Layout
from missmark.core.prediction import Prediction, independent_draws, pool
from missmark.core.problem import Predictor, Problem, Rows
from missmark.learners.estimator import fit_model

MOST_PREDICTED_DRAWS = 32

RowFunction = Callable[[np.ndarray], np.ndarray]


async def fit_on_filled(problem: Problem, fill: RowFunction) -> Predictor:
    """`fill` gives one-hot rows. The predictor takes those, followed by the indicator's flags."""
    train, validation = (
        Rows(np.hstack([fill(rows.x), problem.layout.flags(rows.x)]), rows.y, rows.weights)
        for rows in (problem.train, problem.validation)
    )
    return await _fit(problem, train, validation)


async def fit_on_draws(problem: Problem, draw: RowFunction, count: int) -> Predictor:
    """An incomplete row enters as `count` draws, which share its weight; a complete one as itself.

    `draw` gives rows by draws by columns. The predictor averages over the draws of a new row.
    """

    def repeated(rows: Rows) -> Rows:
        draws = independent_draws(draw(rows.x), count, problem.seed)
        incomplete = np.isnan(rows.x).any(axis=1)
        row, which = np.nonzero(incomplete[:, None] | (np.arange(count) == 0))
        x = _one_hot(problem.layout, rows.x[row], draws[row, which])
        if not incomplete.any():
            return Rows(x, rows.y, rows.weights)
        shares = np.where(incomplete, 1 / count, 1.0) * (
            1 if rows.weights is None else rows.weights
        )
        return Rows(x, rows.y[row], shares[row], row)

    fitted = await _fit(problem, repeated(problem.train), repeated(problem.validation))
    return AveragedOverDraws([fitted] * MOST_PREDICTED_DRAWS, draw, problem.layout)


class AveragedOverDraws(Predictor):
    """The j-th of the fitted learners predicts from a row's j-th draw, and all are pooled."""

    def __init__(self, learners: list[Predictor], draw: RowFunction, layout: Layout) -> None:
        self.learners, self._draw, self._layout = learners, draw, layout
        self.n_parameters = sum(learner.n_parameters or 0 for learner in set(learners)) or None
        histories = [learner.history for learner in learners if learner.history]
        self.chosen = learners[0].chosen
        self.history = max(histories, key=lambda each: each.hit_step_limit, default=None)

    def predict(self, x: np.ndarray) -> Prediction:
        pairs = zip(self.learners, self._draw(x).swapaxes(0, 1), strict=False)
        return pool([each.predict(_one_hot(self._layout, x, drawn)) for each, drawn in pairs])


def _one_hot(layout: Layout, x: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    """A learner's inputs. Observed cells come from `x`, since draws have only single precision."""
    return np.hstack([layout.expand(np.where(np.isnan(x), drawn, x)), layout.flags(x)])


async def _fit(problem: Problem, train: Rows, validation: Rows) -> Predictor:
    learner, layout = problem.learner, Layout((0,) * train.x.shape[1], image=problem.layout.image)
    assert learner, "only a strategy that takes capacities has a learner"
    problem = replace(problem, train=train, validation=validation, layout=layout)
    return await fit_model(problem, learner.declaration, learner.settings)
