"""LightGBM (Ke et al. 2017). A split sends holes to its better side, and parts a category's levels.

Differences from the library's defaults: each tree sees a sample of the rows and columns, and the
least size and the penalty of a leaf are those of `boosting`, which suit small tables.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import lightgbm
import numpy as np
from pydantic import Field

from missmark.core.problem import Problem, Rows
from missmark.learners.boosted_trees import BoostedTrees, Share


@dataclass
class LightGbm(BoostedTrees):
    """LightGBM's boosted trees."""

    leaves: Annotated[int, Field(ge=2, le=2**17)] = 24
    row_share: Share = 0.8
    column_share: Share = 0.8

    def grow(self, train: Rows, validation: Rows, problem: Problem) -> tuple[int, int]:
        classes, copies = len(self.table_.classes), problem.train.copies
        leaf_rows = round(np.clip(len(train.y) / copies // 10, 2, 20) * copies)
        settings = {
            "objective": {0: "regression", 2: "binary"}.get(classes, "multiclass"),
            "num_class": classes if classes > 2 else 1,
            "learning_rate": self.rate,
            "num_leaves": self.leaves,
            "min_data_in_leaf": leaf_rows,
            "min_data_per_group": leaf_rows,
            "lambda_l2": 1.0,
            "bagging_fraction": self.row_share if len(train.y) > 2 * leaf_rows else 1.0,
            "bagging_freq": 1,
            "feature_fraction": self.column_share,
            "feature_pre_filter": False,
            "seed": problem.seed % 2**31,
            "num_threads": 1,
            "deterministic": True,
            "force_col_wise": True,
            "verbosity": -1,
        }
        training = lightgbm.Dataset(
            train.x, train.y, weight=train.weights, categorical_feature=self.table_.categorical
        )
        checked = training.create_valid(validation.x, validation.y, weight=validation.weights)
        stopping = lightgbm.early_stopping(self.patience, verbose=False)
        self.model_ = lightgbm.train(
            settings,
            training,
            self.rounds,
            [checked],
            callbacks=[stopping],
            keep_training_booster=True,
        )
        grown = self.model_.current_iteration()
        self.model_.free_dataset()
        return self.model_.best_iteration, max(grown, 1)

    def output(self, x: np.ndarray) -> Any:
        return self.model_.predict(x, num_iteration=self.kept_, num_threads=1)
