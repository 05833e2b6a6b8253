"""How LightGBM, XGBoost and CatBoost are stopped, which is as `boosting` is."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt

from missmark.core.problem import Problem, Rows
from missmark.learners.tabular import TabularLearner

COUNTS_TRIED = 16
"""Numbers of rounds that the ranking metric is taken at, besides the one with the least loss."""

Share = Annotated[float, Field(gt=0, le=1)]


@dataclass
class BoostedTrees(TabularLearner):
    """Trees are added until the library's loss stalls; the ranking metric picks how many stay."""

    rate: PositiveFloat = 0.05
    rounds: PositiveInt = 2000
    patience: PositiveInt = 30

    def learn(self, train: Rows, problem: Problem) -> None:
        validation = self.table_.rows(problem.validation)
        best, grown = self.grow(train, validation if len(validation.y) else train, problem)
        spread = np.geomspace(1, grown, COUNTS_TRIED).round().astype(int).tolist()
        losses = {}
        for self.kept_ in dict.fromkeys([best, *spread]):
            losses[self.kept_] = self.validation_loss(problem)
        self.kept_ = min(losses, key=losses.__getitem__)

    def grow(self, train: Rows, validation: Rows, problem: Problem) -> tuple[int, int]:
        """The number of rounds with the least loss, and that of all. `output` uses `self.kept_`."""
        raise NotImplementedError
