"""TabICL (Qu et al. 2025): a pretrained transformer that reads the training rows as its context.

The package downloads its weights from Hugging Face when they are first needed. It gives a missing
number the training mean, and a missing category a level of its own.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import tabicl
from pydantic import PositiveInt

from missmark.core.problem import Problem, Rows
from missmark.learners.tabular import TabularLearner


@dataclass
class TabIcl(TabularLearner):
    """TabICL, a pretrained transformer."""

    members: PositiveInt = 8
    checkpoint: str | None = None
    """A file of weights, in place of the download."""

    def learn(self, train: Rows, problem: Problem) -> None:
        # Filled here: the package says that it drops a column which all the new rows lack, and a
        # row's prediction would then depend on the others.
        self.fills_ = np.where(self.table_.levels > 0, -1, np.nanmean(train.x, axis=0))
        kind = tabicl.TabICLClassifier if problem.n_classes else tabicl.TabICLRegressor
        self.model_ = kind(
            n_estimators=self.members,
            model_path=self.checkpoint,
            allow_auto_download=self.checkpoint is None,
            device="cpu",
            random_state=problem.seed,
        )
        self.model_.fit(self._filled(train.x), train.y)

    def output(self, x: np.ndarray) -> Any:
        predict = self.model_.predict_proba if len(self.table_.classes) else self.model_.predict
        return predict(self._filled(x))

    def _filled(self, x: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(x), self.fills_, x)
