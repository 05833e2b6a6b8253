"""Remask: a few networks that learn to predict while further cells are hidden from them.

A training row x loses the observed cells in a random set H, and a network h minimises

    -log p(y | h(x without H))  +  reconstruction * mean_{j in H} |x_j - r_j(h(x without H))|^2

The prediction is the mean over the networks, each at its best step on the validation rows. They
train with different amounts of noise on their inputs, since no one amount suits every table.

It combines published ideas. Hiding observed cells and restoring them is ReMasker's task (Du, Melis
and Wang 2024), and NAIM hides cells to train a predictor (Caruso, Soda and Guarrasi 2024).
Reconstruction as a side task comes from supervised autoencoders (Le, Patterson and White 2018),
the bins from Gorishniy, Rubachev and Babenko (2022), and the averaging from deep ensembles
(Lakshminarayanan, Pritzel and Blundell 2017). `parts/remask_inputs.py` has what we add.
"""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn

from missmark.core.prediction import Prediction, pool
from missmark.core.problem import History, Predictor, Problem
from missmark.core.requests import together
from missmark.core.training import Share
from missmark.nn.fitting import rounded_rows
from missmark.nn.heads import Head, head_for
from missmark.nn.modules import Dense
from missmark.nn.network import take
from missmark.nn.spec import BatchSource, Schedule, Trainable, TrainingSpec, train, whole_vectors
from missmark.strategies.parts.remask_batches import BATCH, Perturbed, RemaskedRows
from missmark.strategies.parts.remask_inputs import RowEncoder

CHECKS = 15
ROWS_AT_ONCE = 4096


@dataclass
class Remask:
    """Networks trained while further cells are hidden, which they also reconstruct."""

    networks: PositiveInt = 4
    hiding: Share = 0.5
    """Each copy of a row loses a share of its cells, uniform from 0 to this."""
    reconstruction: NonNegativeFloat = 1.0
    gaussian: bool = True
    """Whether the inputs include fills and residuals under a Gaussian."""
    mark_holes: bool = True
    """Whether the inputs tell real holes from hidden cells, where holes bear on the target."""
    noise: NonNegativeFloat = 0.25
    """The sd of the noise on the last network's inputs. It rises evenly from 0 for the first."""
    bins: NonNegativeInt = 8
    width: PositiveInt = 96
    depth: PositiveInt = 3
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    rate: PositiveFloat = 1e-2
    """The peak of a schedule that rises and then falls."""
    steps: PositiveInt | None = None
    """By default 600 for about 1,000 rows, growing as the root of the rows."""

    async def fit(self, problem: Problem) -> Predictor:
        encoder = RowEncoder(problem, self.bins, self.gaussian, self.mark_holes)
        rows = RemaskedRows(problem, encoder, self.hiding, self.reconstruction)
        perturbed = Perturbed(rows, self.dropout, (self.depth, self.width), problem.seed)
        checked = encoder(problem.validation.x)
        validation = BatchSource(len(checked), lambda taken, _: (take(checked, taken),))
        steps = self.steps or max(round(600 * math.sqrt(rounded_rows(problem) / 1024)), 400)
        schedule = Schedule(self.rate, BATCH, steps, math.ceil(steps / CHECKS), patience=None)
        floats = 2 * rows.width + 8 * self.depth * self.width

        async def one(seed: int, noise: float) -> tuple[TwoHeaded, History]:
            head = head_for(problem, learns_scale=True)
            network = TwoHeaded(rows.width, self.width, self.depth, head, problem.layout.width)
            training, score = perturbed.with_noise(noise), problem.validation_loss
            spec = TrainingSpec(network, training, validation, score, schedule, seed, floats)
            return network, await train(spec)

        noises = np.linspace(0, self.noise, self.networks).tolist()
        fitted = await together(one(problem.seed + 2 * i, sd) for i, sd in enumerate(noises))
        has_fills = bool(self.hiding and self.reconstruction)
        return Averaged(encoder, [network for network, _ in fitted], fitted[0][1], has_fills)


class TwoHeaded(Trainable):
    """Residual SiLU layers, whose outputs are the prediction and the row's own values."""

    def __init__(self, inputs: int, width: int, depth: int, head: Head, values: int) -> None:
        super().__init__()
        self.first = Dense(inputs, width)
        self.blocks = nn.ModuleList(Dense(width, width) for _ in range(depth - 1))
        self.last, self.head = Dense(width, head.width + values), head
        self.last.weight.data /= 10  # it starts near a constant

    def forward(self, x: Tensor, dropout: Tensor | None = None) -> tuple[Tensor, Tensor]:
        def activation(z: Tensor, layer: int) -> Tensor:
            z = nn.functional.silu(z)
            return z if dropout is None else z * dropout.select(-3, layer)

        h = activation(self.first.forward(x.mT), 0)
        for layer, block in enumerate(self.blocks, 1):
            h = h + activation(block.forward(h), layer)
        outputs, values = self.last.forward(h).tensor_split([self.head.width], -2)
        return outputs.unsqueeze(-2), values  # a head takes draws, and here there is one

    def loss(self, *batch: Tensor) -> Tensor:
        x, y, row_weights, values, value_weights, dropout = batch
        outputs, restored = self.forward(x, dropout)
        errors = ((restored - values.mT).square() * value_weights.mT).sum(-2)
        return row_weights * (errors - self.head.log_likelihood(outputs, y).squeeze(-2))

    def check(self, *batch: Tensor) -> Tensor:
        outputs, _ = self.forward(*batch)
        return self.head.point(outputs, outputs.new_ones(outputs.shape[-2:]))


class Averaged(Predictor):
    def __init__(
        self, encoder: RowEncoder, networks: list[TwoHeaded], history: History, has_fills: bool
    ) -> None:
        self.encoder, self.networks, self.history = encoder, networks, history
        self._has_fills = has_fills
        self.n_parameters = sum(value.numel() for each in networks for value in each.parameters())

    @torch.no_grad()
    def predict(self, x: np.ndarray) -> Prediction:
        pairs = zip(self.networks, self._outputs(x, marked=True), strict=True)
        return pool([each.head.prediction(out, torch.ones(1, len(x))) for each, (out, _) in pairs])

    def impute(self, x: np.ndarray) -> np.ndarray | None:
        if not self._has_fills:
            return None
        # Only hidden cells were ever restored, so the holes must look like those.
        values = np.mean([each.numpy() for _, each in self._outputs(x, marked=False)], axis=0)
        return np.where(np.isnan(x), self.encoder.decode(values.T), x)

    @torch.no_grad()
    def _outputs(self, x: np.ndarray, marked: bool) -> list[list[Tensor]]:
        """Each network's. Rows are padded, so that their bits do not depend on how many come."""
        padded, chunks = np.resize(x, (whole_vectors(len(x)), x.shape[1])), []
        for start in range(0, len(padded), ROWS_AT_ONCE):
            inputs = self.encoder(padded[start : start + ROWS_AT_ONCE], marked)
            chunks.append([network.forward(inputs) for network in self.networks])
        return [
            [torch.cat(parts, -1)[..., : len(x)] for parts in zip(*own, strict=True)]
            for own in zip(*chunks, strict=True)
        ]
