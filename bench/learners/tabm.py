"""TabM (Gorishniy et al. 2025): perceptrons that share their matrices and differ in their scales.

Each member has its own loss, and their predictions are averaged. With `bins`, a number enters
through the paper's piecewise-linear embedding. The package takes no holes, so a hole gets its
column's median and a flag.

Differences: the package's size is `members: 32, units: 512`, which needs a GPU, and the paper's
steps are smaller. Numbers are standardised and kept within their training range.
"""

import math
import warnings
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import rtdl_num_embeddings
import tabm
import torch
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn

from missmark.core.problem import Problem, Rows
from missmark.learners.tabular import TabularLearner

EMBEDDING = 8
WEIGHT_DECAY = 3e-4
FEWEST_STEPS_A_CHECK = 8
PREDICTED_AT_ONCE = 2048


@dataclass
class TabM(TabularLearner):
    """TabM: an ensemble of perceptrons that share most of their weights."""

    members: PositiveInt = 8
    units: PositiveInt = 64
    layers: PositiveInt = 2
    bins: NonNegativeInt = 16
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    rate: PositiveFloat = 1e-2
    batch: PositiveInt = 128
    epochs: PositiveInt = 200
    patience: PositiveInt = 12

    def learn(self, train: Rows, problem: Problem) -> None:
        torch.default_generator.manual_seed(problem.seed)
        self.inputs_ = _Inputs(train.x, self.table_.levels)
        numbers, codes = self.inputs_(train.x)
        self.model_ = self._network(numbers)
        y = torch.tensor(train.y, dtype=torch.long if problem.n_classes else torch.float32)
        weights = torch.tensor(np.ones(len(y)) if train.weights is None else train.weights).float()
        optimiser = torch.optim.AdamW(
            self.model_.parameters(), self.rate, weight_decay=WEIGHT_DECAY, fused=True
        )
        # An epoch is as long on draws as on the rows behind them.
        steps = max(math.ceil(len(y) / problem.train.copies / self.batch), FEWEST_STEPS_A_CHECK)
        best_loss, best_epoch, best = math.inf, 0, self.model_.state_dict()
        for epoch in range(self.epochs):
            self.model_.train()
            passes = range(math.ceil(steps * self.batch / len(y)))
            order = torch.cat([torch.randperm(len(y)) for _ in passes])
            for rows in order[: steps * self.batch].split(self.batch):
                losses = self._losses(self._members(numbers[rows], codes[rows]), y[rows])
                optimiser.zero_grad()
                (losses @ weights[rows] / weights[rows].sum()).backward()
                nn.utils.clip_grad_norm_(self.model_.parameters(), 1.0)
                optimiser.step()
            self.model_.eval()
            if (loss := self.validation_loss(problem)) < best_loss:
                best_loss, best_epoch = loss, epoch
                best = {name: value.clone() for name, value in self.model_.state_dict().items()}
            if epoch - best_epoch >= self.patience:
                break
        self.model_.load_state_dict(best)

    @torch.no_grad()
    def output(self, x: np.ndarray) -> Any:
        chunks = zip(*(each.split(PREDICTED_AT_ONCE) for each in self.inputs_(x)), strict=True)
        outputs = torch.cat([self._members(*chunk) for chunk in chunks])
        return (
            (outputs.softmax(-1) if len(self.table_.classes) else outputs[..., 0]).mean(1).numpy()
        )

    def _network(self, numbers: Tensor) -> tabm.TabM:
        embeddings = None
        if self.bins and numbers.numel() and len(numbers) > 2:
            with warnings.catch_warnings(action="ignore"):  # of columns with two values
                count = int(np.clip(self.bins, 2, len(numbers) - 1))
                embeddings = rtdl_num_embeddings.PiecewiseLinearEmbeddings(
                    rtdl_num_embeddings.compute_bins(numbers, count),
                    EMBEDDING,
                    activation=False,
                    version="B",
                )
        return tabm.TabM.make(
            n_num_features=numbers.shape[1],
            cat_cardinalities=self.inputs_.levels,
            num_embeddings=embeddings,
            d_out=len(self.table_.classes) or 1,
            k=self.members,
            d_block=self.units,
            n_blocks=self.layers,
            dropout=self.dropout,
        )

    def _members(self, numbers: Tensor, codes: Tensor) -> Tensor:
        """Rows by members by outputs."""
        return self.model_(*(each if each.shape[1] else None for each in (numbers, codes)))

    def _losses(self, outputs: Tensor, y: Tensor) -> Tensor:
        y = y[:, None].expand(outputs.shape[:2])
        if len(self.table_.classes):
            return nn.functional.cross_entropy(outputs.mT, y, reduction="none").mean(1)
        return (outputs[..., 0] - y).square().mean(1)


class _Inputs:
    """From rows with holes to numbers and level codes. A flag is a category of two levels."""

    def __init__(self, x: np.ndarray, levels: np.ndarray) -> None:
        self._low, self._middle, self._high = np.nanquantile(x, [0, 0.5, 1], 0, method="lower")
        self._numbers = (levels == 0) & (self._low.astype("f4") < self._high.astype("f4"))
        self._categories, self._flagged = levels > 0, np.isnan(x).any(axis=0)
        self.levels = levels[self._categories].tolist() + [2] * int(self._flagged.sum())

    def __call__(self, x: np.ndarray) -> tuple[Tensor, Tensor]:
        holes = np.isnan(x)
        filled = np.where(holes, self._middle, x)
        numbers = filled.clip(self._low, self._high)[:, self._numbers]
        codes = np.hstack([filled[:, self._categories], holes[:, self._flagged]])
        return torch.tensor(numbers).float(), torch.tensor(codes).long()
