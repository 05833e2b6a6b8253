"""A masked autoencoder, in the manner of ReMasker (Du et al. 2024) and CACTI (Gorla et al. 2025).

Each cell is a token of a transformer, which learns to restore observed cells that are hidden from
it. They are hidden at random, as in ReMasker, or where another training row has its holes, as in
CACTI. A hole is then filled with what the transformer gives for it.

Differences: one small transformer sees all the tokens, where the papers have an encoder for the
visible ones and a decoder. Only hidden cells count in the loss. A category has a softmax, whose
probabilities the learner gets. CACTI's embeddings of the columns' names are left out.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import torch
from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor, nn

from missmark.core.layout import Layout
from missmark.core.problem import Problem
from missmark.nn.modules import Plain
from missmark.nn.network import as_tensor, take
from missmark.nn.spec import BatchSource, Schedule, Trainable, TrainingSpec, train

CHECKS = 5
CHECKED_ROWS = 512
"""A few validation rows are repeated up to this number, each time with other cells hidden."""
CELLS_AT_ONCE = 2**13
Share = Annotated[float, Field(ge=0, le=1)]


@dataclass
class MaskedAutoencoder:
    """A transformer over a row's cells, trained to restore those hidden from it."""

    hidden_share: Share = 0.25
    copied_share: Share = 0.5
    """Of the rows in a batch, those that take another row's holes and not random ones."""
    heads: PositiveInt = 2
    head_width: PositiveInt = 16
    layers: PositiveInt = 2
    steps: PositiveInt | None = None
    """By default 600 for a thousand rows, growing as a root of their number."""
    batch: PositiveInt = 64
    rate: PositiveFloat = 1e-2

    fills_probabilities = True

    async def fit(self, problem: Problem) -> None:
        torch.default_generator.manual_seed(problem.seed)
        self.layout_, x, held_out = problem.layout, problem.train.x, problem.validation.x
        self.network_ = network = _Restorer(self.layout_, self)
        patterns = as_tensor(~np.isnan(x)).float()
        held_out = np.tile(held_out, (math.ceil(CHECKED_ROWS / len(held_out)), 1))
        training, validation = (
            BatchSource(len(rows), self._batches(rows, patterns)) for rows in (x, held_out)
        )
        steps = self.steps or round(600 * max(len(x) / 1000, 0.3) ** 0.4)
        schedule = Schedule(self.rate, self.batch, steps, math.ceil(steps / CHECKS), None)
        floats = 16 * self.layers * self.heads * self.head_width * x.shape[1]
        await train(
            TrainingSpec(network, training, validation, _mean, schedule, problem.seed, floats)
        )

    @torch.no_grad()
    def transform(self, x: np.ndarray) -> np.ndarray:
        size, inputs = max(CELLS_AT_ONCE // x.shape[1], 1), self.layout_.expand(x)
        chunks = zip(*(each.split(size) for each in self._tensors(x)), strict=True)
        fills = torch.cat([self.network_.expectation(*chunk) for chunk in chunks])
        return np.where(np.isnan(inputs), fills.numpy(), inputs)

    def _tensors(self, x: np.ndarray) -> tuple[Tensor, Tensor]:
        values = np.nan_to_num(self.layout_.expand(x))
        return as_tensor(values).float(), as_tensor(~np.isnan(x)).float()

    def _batches(self, x: np.ndarray, patterns: Tensor) -> Callable[..., tuple[Tensor, ...]]:
        values, observed = self._tensors(x)

        def batches(rows: Tensor, generator: torch.Generator) -> tuple[Tensor, ...]:
            seen = take(observed, rows)
            copied = take(patterns, torch.randint(len(patterns), rows.shape, generator=generator))
            random = (torch.rand(seen.shape, generator=generator) >= self.hidden_share).float()
            copies = torch.rand(*rows.shape, 1, generator=generator) < self.copied_share
            return take(values, rows), seen, seen * torch.where(copies, copied, random)

        return batches


class _Restorer(Trainable):
    """Tensors are rows by inputs or columns, after the trainer's axis of members if it has one."""

    def __init__(self, layout: Layout, settings: MaskedAutoencoder) -> None:
        super().__init__()
        self.layout = layout
        example = torch.zeros(1, layout.width), torch.zeros(1, len(layout.levels))
        self.transformer = Plain(_Transformer(layout, settings), *example)

    def expectation(self, values: Tensor, shown: Tensor) -> Tensor:
        outputs = self.transformer(values, shown)
        return torch.where(as_tensor(self.layout.level < 0), outputs, outputs.exp())

    def check(self, *batch: Tensor) -> Tensor:
        """Half the squared error of the hidden numbers, and the log loss of the hidden levels."""
        values, observed, shown = batch
        outputs, numbers = self.transformer(values, shown), as_tensor(self.layout.level < 0)
        errors = torch.where(numbers, (outputs - values).square() / 2, -outputs * values)
        return (errors * (observed - shown)[..., as_tensor(self.layout.owner)]).sum(-1)

    loss = check


class _Transformer(nn.Module):
    """From the shown cells to each number's mean and each level's log probability."""

    takes_stacks = False

    def __init__(self, layout: Layout, settings: MaskedAutoencoder) -> None:
        super().__init__()
        columns, width = len(layout.levels), settings.heads * settings.head_width
        self.owner, self.numbers = as_tensor(layout.owner), as_tensor(layout.level < 0)
        self.value, self.readout = (
            nn.Parameter(torch.randn(layout.width, width) * scale) for scale in (0.5, 0.1 / width)
        )
        self.column, self.hole = (nn.Parameter(torch.randn(columns, width) / 2) for _ in range(2))
        self.bias = nn.Parameter(torch.zeros(layout.width))
        self.blocks = nn.Sequential(
            *(_Block(width, settings.heads) for _ in range(settings.layers))
        )

    def forward(self, values: Tensor, shown: Tensor) -> Tensor:
        tokens = torch.where(shown[..., None] > 0, self.column, self.hole)
        visible = values * shown[:, self.owner]
        tokens = self.blocks(tokens.index_add(1, self.owner, visible[..., None] * self.value))
        outputs = (tokens.index_select(1, self.owner) * self.readout).sum(-1) + self.bias
        logits = outputs.clamp(-20, 20)
        totals = torch.zeros_like(shown).index_add(1, self.owner, logits.exp())
        return torch.where(self.numbers, outputs, logits - totals.log().index_select(1, self.owner))


class _Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads, self.mix = heads, nn.Linear(width, width)
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, tokens: Tensor) -> Tensor:
        parts = self.project(tokens).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        attended = nn.functional.scaled_dot_product_attention(*parts)
        tokens = tokens + self.mix(attended.transpose(1, 2).flatten(2))
        return tokens + self.feed(tokens)


def _mean(losses: np.ndarray) -> float:
    return float(losses.mean())
