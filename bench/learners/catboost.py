"""CatBoost (Prokhorenkova et al. 2018). A missing number counts as lower than any other, and a
missing category as a level of its own.

Differences from the library's defaults, for speed: a category of a few levels is one-hot, the
target statistics of the others are not combined, and past two classes a number has 64 borders.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import catboost
import numpy as np
import pandas as pd
from pydantic import Field, PositiveFloat

from missmark.core.problem import Problem, Rows
from missmark.learners.boosted_trees import BoostedTrees

MOST_ONE_HOT_LEVELS = 16


@dataclass
class CatBoost(BoostedTrees):
    """CatBoost's symmetric trees."""

    rate: PositiveFloat = 0.08
    depth: Annotated[int, Field(ge=1, le=16)] = 6

    def grow(self, train: Rows, validation: Rows, problem: Problem) -> tuple[int, int]:
        classes = len(self.table_.classes)
        self.model_ = catboost.CatBoost(
            {
                "loss_function": {0: "RMSE", 2: "Logloss"}.get(classes, "MultiClass"),
                "learning_rate": self.rate,
                "iterations": self.rounds,
                "depth": self.depth,
                "border_count": 64 if classes > 2 else 254,
                "one_hot_max_size": MOST_ONE_HOT_LEVELS,
                "max_ctr_complexity": 1,
                "early_stopping_rounds": self.patience,
                "use_best_model": False,
                "random_seed": problem.seed,
                "thread_count": 1,
                "allow_writing_files": False,
                "logging_level": "Silent",
            }
        )
        training, checked = (self._pool(r.x, r.y, r.weights) for r in (train, validation))
        self.model_.fit(training, eval_set=checked)
        return self.model_.get_best_iteration() + 1, self.model_.tree_count_

    def output(self, x: np.ndarray) -> Any:
        kind = "Probability" if len(self.table_.classes) else "RawFormulaVal"
        return self.model_.predict(self._pool(x), kind, ntree_end=self.kept_, thread_count=1)

    def _pool(self, x: np.ndarray, y: Any = None, weights: Any = None) -> catboost.Pool:
        columns = {
            j: np.nan_to_num(column, nan=levels).astype(int) if levels else column
            for j, (column, levels) in enumerate(zip(x.T, self.table_.levels, strict=True))
        }
        categorical = self.table_.categorical
        return catboost.Pool(pd.DataFrame(columns), y, categorical, weight=weights, thread_count=1)
