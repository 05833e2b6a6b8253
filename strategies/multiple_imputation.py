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

from missmark.core.prediction import independent_draws
from missmark.core.problem import Predictor, Problem
from missmark.core.requests import together
from missmark.learners.completed import AveragedOverDraws, fit_on_filled
from missmark.strategies.parts.shared_miwae import FEWEST_DRAWS, UsesMiwae


@dataclass
class MultipleImputation(UsesMiwae):
    """One learner for each of several completed training sets, pooled."""

    imputations: Annotated[int, Field(ge=1, le=FEWEST_DRAWS)] = 8

    async def fit(self, problem: Problem) -> Predictor:
        completions = await self.completion(problem)

        async def fit_one(j: int) -> Predictor:
            def fill(x: np.ndarray) -> np.ndarray:
                draws = independent_draws(completions.draws(x), j + 1, problem.seed)
                return problem.layout.expand(draws[:, j])

            return await fit_on_filled(replace(problem, seed=problem.seed + j), fill)

        learners = await together(map(fit_one, range(self.imputations)))
        return AveragedOverDraws(learners, completions.draws, problem.layout)


@dataclass
class ImputationAtTestTime(UsesMiwae):
    """One learner, averaged over several completions of each new row."""

    imputations: Annotated[int, Field(ge=1, le=4 * FEWEST_DRAWS)] = 64

    async def fit(self, problem: Problem) -> Predictor:
        completions = await self.completion(problem)
        learner = await fit_on_filled(problem, lambda x: completions(x).mean)
        return AveragedOverDraws([learner] * self.imputations, completions.draws, problem.layout)
