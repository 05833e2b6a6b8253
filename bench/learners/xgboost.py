"""XGBoost (Chen and Guestrin 2016). A split learns a side for holes, and parts a category's levels.

Differences from the library's defaults: a lower rate, and each tree sees a sample of the rows and
columns.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost
from pydantic import PositiveInt

from missmark.core.problem import Problem, Rows
from missmark.learners.boosted_trees import BoostedTrees, Share


@dataclass
class XgBoost(BoostedTrees):
    """XGBoost's boosted trees."""

    depth: PositiveInt = 6
    row_share: Share = 0.8
    column_share: Share = 0.8

    def grow(self, train: Rows, validation: Rows, problem: Problem) -> tuple[int, int]:
        classes = len(self.table_.classes)
        objectives = {0: "reg:squarederror", 2: "binary:logistic"}
        settings = {
            "objective": objectives.get(classes, "multi:softprob"),
            "num_class": classes if classes > 2 else 0,
            "eta": self.rate,
            "max_depth": self.depth,
            "subsample": self.row_share,
            "colsample_bytree": self.column_share,
            "seed": problem.seed,
            "nthread": 1,
        }
        kinds = ["c" if levels else "q" for levels in self.table_.levels]
        common: dict[str, Any] = {"feature_types": kinds, "enable_categorical": True, "nthread": 1}
        training, checked = (
            xgboost.DMatrix(rows.x, rows.y, weight=rows.weights, **common)
            for rows in (train, validation)
        )
        self.model_ = xgboost.train(
            settings,
            training,
            self.rounds,
            evals=[(checked, "validation")],
            early_stopping_rounds=self.patience,
            verbose_eval=False,
        )
        return self.model_.best_iteration + 1, self.model_.num_boosted_rounds()

    def output(self, x: np.ndarray) -> Any:
        return self.model_.inplace_predict(x, iteration_range=(0, self.kept_))
