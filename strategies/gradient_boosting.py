"""Gradient boosting with missingness incorporated in attributes (Twala et al. 2008).

Each split sends the holes left or right, or parts them from the observed values.
"""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt

from missmark.core.problem import Predictor, Problem
from missmark.learners.boosting import PATIENCE, RATE, ROUNDS, fit_boosting


@dataclass
class GradientBoosting:
    """Boosted trees whose splits route the holes themselves."""

    leaves: Annotated[int, Field(ge=2)] = 24
    rate: PositiveFloat = RATE
    rounds: PositiveInt = ROUNDS
    patience: PositiveInt = PATIENCE

    async def fit(self, problem: Problem) -> Predictor:
        return fit_boosting(problem, self.leaves, self.rate, self.rounds, self.patience)
