"""Multiple imputation with draws from the trial's MIWAE, which never sees a label.

Classical (Rubin 1987): fit one learner to each of J completed training sets, and pool their
predictions. Draws that ignore the label weaken its link to the imputed columns.
At test time (Josse et al. 2019): fit one learner, and average it over the draws of each new row.
The paper's learner has complete data; here it has the conditional means.
"""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from pydantic import Field

from missmark.core.layout import Layout
from missmark.core.prediction import Prediction, independent_draws, pool
from missmark.core.problem import Predictor, Problem
from missmark.core.requests import together
from missmark.engine.adapters.imputer import fit_learner
from missmark.strategies.parts.shared_miwae import FEWEST_DRAWS, Complete, UsesMiwae


@dataclass
class MultipleImputation(UsesMiwae):
    """One learner for each of several completed training sets, pooled."""

    imputations: Annotated[int, Field(ge=1, le=FEWEST_DRAWS)] = 8

    async def fit(self, problem: Problem) -> Predictor:
        complete = await self.completion(problem)

        async def fit_one(j: int) -> Predictor:
            def fill(x: np.ndarray) -> np.ndarray:
                draws = independent_draws(complete(x).draws, j + 1, problem.seed)
                return problem.layout.expand(draws[:, j])

            return await fit_learner(replace(problem, seed=problem.seed + j), fill)

        return Pooled(
            complete, problem.layout, await together(map(fit_one, range(self.imputations)))
        )


@dataclass
class ImputationAtTestTime(UsesMiwae):
    """One learner, averaged over several completions of each new row."""

    imputations: Annotated[int, Field(ge=1, le=4 * FEWEST_DRAWS)] = 64

    async def fit(self, problem: Problem) -> Predictor:
        complete = await self.completion(problem)
        learner = await fit_learner(problem, lambda x: complete(x).mean)
        return Pooled(complete, problem.layout, [learner] * self.imputations)


class Pooled(Predictor):
    def __init__(self, complete: Complete, layout: Layout, learners: list[Predictor]) -> None:
        self._complete, self._layout, self.learners = complete, layout, learners
        self.n_parameters = sum(learner.n_parameters or 0 for learner in set(learners))
        histories = [learner.history for learner in learners if learner.history]
        self.history = max(histories, key=lambda each: each.hit_step_limit, default=None)

    def predict(self, x: np.ndarray) -> Prediction:
        draws, flags = self._complete(x).draws, self._layout.flags(x)
        rows = (np.hstack([self._layout.expand(draw), flags]) for draw in draws.swapaxes(0, 1))
        return pool([each.predict(given) for each, given in zip(self.learners, rows, strict=False)])
