"""Everything that the trainer needs for one network."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from missmark.core.problem import History
from missmark.core.requests import Train

WARM_UP_STEPS = 100
ROW_MULTIPLE = 32
"""Vector code treats an array's ragged end differently, so a member's bits would depend on its
place in the stack. Batches come in multiples of this, and have no such end."""


def whole_vectors(count: int) -> int:
    return math.ceil(count / ROW_MULTIPLE) * ROW_MULTIPLE


class Trainable(nn.Module):
    """A network whose methods also work when parameters and batch have a leading member axis."""

    def loss(self, *batch: Tensor) -> Tensor:
        """A value to minimise for each row, on the last axis."""
        raise NotImplementedError

    def check(self, *batch: Tensor) -> Tensor:
        """What `TrainingSpec.score` needs, with rows on the last axis."""
        raise NotImplementedError


@dataclass(frozen=True)
class BatchSource:
    n_rows: int
    batches: Callable[[Tensor, torch.Generator], tuple[Tensor, ...]]
    """From row numbers, steps by rows, to tensors whose first axis is the step."""


@dataclass(frozen=True)
class Schedule:
    rate: float
    batch: int
    max_steps: int
    check_every: int
    patience: int | None
    """None: take every step, with a rate that rises and then falls to nothing."""
    decay: float = 0.0
    """This times the weights is added to the gradient."""
    rough_steps: int = 0
    """Until the first check after this many steps, batches come from the spec's `rough` source."""

    def rate_at(self, step: int) -> float:
        if self.patience is not None:
            return self.rate * min(step / WARM_UP_STEPS, 1)
        progress = step / (self.max_steps + 1)
        return self.rate * min(progress / 0.1, (1 - progress) / 0.9)


@dataclass(eq=False)
class TrainingSpec:
    network: Trainable
    train: BatchSource
    validation: BatchSource
    score: Callable[[np.ndarray], float]
    """From the network's `check` of the validation rows, rows first, to a loss."""
    schedule: Schedule
    seed: int
    floats_per_row: int
    """Roughly how many activations a row takes, which bounds the size of a stack."""
    rough: BatchSource | None = None
    """Cheaper batches of the training rows, which are good enough while the weights are far off."""


async def train(spec: TrainingSpec) -> History:
    """Train a network, in a stack with others of its shape. It ends with its best weights."""
    return await Train(spec)
