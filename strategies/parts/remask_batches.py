"""Remask's training batches. All that is random comes with the batch, so its networks stack."""

import math
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from missmark.core.problem import Problem
from missmark.nn.inputs import hidden_cells
from missmark.nn.network import as_tensor, take
from missmark.nn.spec import BatchSource
from missmark.strategies.parts.remask_inputs import RowEncoder

BATCH = 128
COPIED_ROWS = 20_000
FEWEST_COPIES, MOST_COPIES = 4, 32
SMALLEST_VARIANCE = 0.1
"""Or a nearly constant column's errors would outweigh all others."""


class RemaskedRows:
    """Copies of the training rows, each with its own hidden cells.

    Conditioning a Gaussian is slow, so the copies are made once, and all the networks share them.
    """

    def __init__(
        self, problem: Problem, encoder: RowEncoder, hiding: float, reconstruction: float
    ) -> None:
        train, (n, d) = problem.train, problem.train.x.shape
        copies = int(np.clip(COPIED_ROWS // n, FEWEST_COPIES, MOST_COPIES))
        hidden = hidden_cells((copies * n, d), hiding, torch.Generator().manual_seed(problem.seed))
        self._hidden, self._owner = hidden, as_tensor(encoder.owner)
        self._of_cells = encoder.of_cells(train.x)
        self._of_row = encoder.of_row(np.where(hidden, np.nan, np.tile(train.x, (copies, 1))))
        self.width = self._of_cells.shape[1] + self._of_row.shape[1]
        self._y = as_tensor(train.y)
        self._weights = as_tensor(np.ones(n) if train.weights is None else train.weights)

        # Errors count in their column's variance, and a row's hidden cells as one on average.
        owner, observed = problem.layout.owner, ~np.isnan(train.x)
        squares = np.bincount(owner, self._of_cells[:, : len(owner)].square().sum(0))
        variances = np.maximum(squares / np.maximum(observed.sum(axis=0), 1), SMALLEST_VARIANCE)
        hidden_a_row = observed.sum() / n * hiding / 2 or math.inf
        self._value_weights = as_tensor(
            (observed * reconstruction / variances / hidden_a_row)[:, owner]
        )

    def __len__(self) -> int:
        return len(self._hidden)

    def __getitem__(self, copies: Tensor) -> tuple[Tensor, ...]:
        """Inputs, labels, row weights, the values to restore, and the weight of each."""
        rows, width = copies % len(self._y), self._value_weights.shape[1]
        cells = take(self._of_cells, rows)
        hidden = self._hidden[copies.flatten()].float().index_select(1, self._owner).view_as(cells)
        return (
            torch.cat([cells * (1 - hidden), take(self._of_row, copies)], -1),
            take(self._y, rows),
            take(self._weights, rows),
            cells[..., :width],
            take(self._value_weights, rows) * hidden[..., :width],
        )


class Perturbed:
    """Batches of those rows with noise on their inputs, followed by each layer's dropout mask."""

    def __init__(
        self, rows: RemaskedRows, dropout: float, units: tuple[int, int], seed: int
    ) -> None:
        """`units` is the network's depth and width."""
        rng, self._rows = np.random.default_rng(seed), rows
        self._normal = _Windows(rng.standard_normal, (BATCH, rows.width))
        self._masks = _Windows(
            lambda count: (rng.random(count) >= dropout) / (1 - dropout), (*units, BATCH)
        )

    def with_noise(self, sd: float) -> BatchSource:
        def batches(copies: Tensor, generator: torch.Generator) -> tuple[Tensor, ...]:
            x, *rest = self._rows[copies]
            # A missing cell's inputs stay zero.
            x.addcmul_(x.sign(), self._normal(len(copies), generator), value=sd)
            return x, *rest, self._masks(len(copies), generator)

        return BatchSource(len(self._rows), batches)


class _Windows:
    """Random stretches of one long draw, which cost far less than fresh random numbers."""

    def __init__(self, draw: Callable[[int], np.ndarray], shape: tuple[int, ...]) -> None:
        size, self._shape = math.prod(shape), shape
        self._windows = as_tensor(draw(4 * size)).unfold(0, size, 1)

    def __call__(self, steps: int, generator: torch.Generator) -> Tensor:
        starts = torch.randint(len(self._windows), (steps,), generator=generator).tolist()
        return torch.stack([self._windows[start] for start in starts]).view(steps, *self._shape)
