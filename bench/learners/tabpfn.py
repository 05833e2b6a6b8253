"""TabPFN (Hollmann et al. 2025): a pretrained transformer that reads the training rows as its
context, holes and all.

The package downloads its weights when they are first needed. Those of version 2, the default here,
are under Apache 2.0 with a duty of attribution. Later ones are for non-commercial use, and need a
login.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import tabpfn
import torch
from pydantic import PositiveInt
from tabpfn.constants import ModelVersion
from tabpfn.errors import TabPFNValidationError
from tabpfn.inference_config import cpu_sample_limit

from missmark.core.errors import Unsupported
from missmark.core.problem import Problem, Rows
from missmark.learners.tabular import TabularLearner


@dataclass
class TabPfn(TabularLearner):
    """TabPFN, a pretrained transformer."""

    members: PositiveInt = 8
    version: Literal["v2", "v2.5", "v2.6", "v3", "v3.5", "v3.5-fast"] = "v2"
    checkpoint: str | None = None
    """A file of weights, in place of the download."""
    beyond_limits: bool = False
    """Run it on more rows or columns than the package advises."""

    def learn(self, train: Rows, problem: Problem) -> None:
        version = ModelVersion(self.version)
        if len(train.y) > (most := cpu_sample_limit(version)) and not self.beyond_limits:
            raise Unsupported(f"on a CPU, tabpfn takes {most} rows unless it has `beyond_limits`")
        kind = tabpfn.TabPFNClassifier if problem.n_classes else tabpfn.TabPFNRegressor
        self.model_ = kind.create_default_for_version(
            version,
            n_estimators=self.members,
            categorical_features_indices=self.table_.categorical,
            ignore_pretraining_limits=self.beyond_limits,
            fit_mode="fit_with_cache",  # the context is encoded once, before any new row is seen
            inference_precision=torch.float32,  # with less, rounding depends on the other rows
            device="cpu",
            random_state=problem.seed,
            **({"model_path": self.checkpoint} if self.checkpoint else {}),
        )
        try:
            self.model_.fit(train.x, train.y)
        except TabPFNValidationError as error:  # too many classes, columns or rows
            raise Unsupported(str(error)) from None

    def output(self, x: np.ndarray) -> Any:
        return (self.model_.predict_proba if len(self.table_.classes) else self.model_.predict)(x)
