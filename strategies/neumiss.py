"""NeuMiss: a Neumann series for the inverse of each row's observed covariance, learned.

Z is the row with zeros in its holes.
With s the observed mask, M = 1 - s and u = (Z - mu) * s, start from h = u and repeat
h = (h W) * s + u. At capacity `linear` this is the network of Le Morvan et al. (2020), with one W a
step and a mixing layer. Otherwise it is NeuMiss + MLP (Le Morvan et al. 2021), with one W for all.

Differences: Adam on standardised columns, and the 2020 form uses its residual connections. A step
costs the square of the width, so the rare levels of a category with many go round the series, with
zeros in their holes.
"""

from dataclasses import dataclass

import numpy as np
import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn

from missmark.core.problem import Predictor, Problem
from missmark.core.requests import together
from missmark.learners.network import fit_layer


@dataclass
class NeuMiss:
    """Layers that multiply by the mask, to approach the Gaussian Bayes predictor."""

    depth: NonNegativeInt | None = None
    """By default validation chooses between one step and as many as the rows support."""
    residual: bool = True
    """Residual connections for the 2020 form (capacity `linear`). The 2021 form always has them."""
    common_levels: PositiveInt = 16
    """How many of each category's levels enter the series."""

    async def fit(self, problem: Problem) -> Predictor:
        common = _common_inputs(problem, self.common_levels)
        if self.depth is not None:
            return await self._fit(problem, common, self.depth)
        depths = _depths_worth_trying(problem, int(common.sum()))
        fitted = await together((self._fit(problem, common, q) for q in depths), same_seed=True)
        losses = [problem.validation_loss(each.predict(problem.validation.x)) for each in fitted]
        best = int(np.argmin(losses))
        fitted[best].chosen = {"depth": depths[best]}
        return fitted[best]

    async def _fit(self, problem: Problem, common: np.ndarray, depth: int) -> Predictor:
        d = int(common.sum())
        series = (
            SharedBlock(d, depth)
            if problem.hidden_units
            else NeumannImputation(d, depth, self.residual)
        )
        return await fit_layer(problem, series if common.all() else Bypassed(series, common))


def _depths_worth_trying(problem: Problem, d: int) -> list[int]:
    """With fewer rows than one W has weights, depth adds cost and little else. The 2020 form, with
    a W for each step, then only overfits."""
    if len(problem.train.y) >= d * d:
        return [1, 9]
    return [1, 3] if problem.hidden_units else [1]


class NeumannImputation(nn.Module):
    """The 2020 form, up to its last linear layer: Z + M * (mu + h W_mix)."""

    takes_stacks = True

    def __init__(self, d: int, depth: int, residual: bool) -> None:
        super().__init__()
        self.mu = nn.Parameter(torch.zeros(d, 1))
        self.weights = nn.Parameter(torch.stack([_small_matrix(d) for _ in range(depth + 1)]))
        """One for each step, and last W_mix."""
        self.residual = residual
        self.floats_per_row = 2 * d * (depth + 2)

    def forward(self, values: Tensor, observed: Tensor) -> Tensor:
        z, s = values.mT.contiguous(), observed.mT.contiguous()
        *steps, mix = _slowed(self.weights).unbind(-3)
        h = u = (z - self.mu) * s
        for i, weight in enumerate(steps):
            h = _times(weight, h)
            h = torch.addcmul(u, h, s) if self.residual and i > 0 else h * s
        return torch.addcmul(z, self.mu + _times(mix, h), 1 - s).mT


class SharedBlock(nn.Module):
    """The 2021 form. Its output is zero in the holes."""

    takes_stacks = True

    def __init__(self, d: int, depth: int) -> None:
        super().__init__()
        self.mu = nn.Parameter(torch.zeros(d, 1))
        self.weight = nn.Parameter(_small_matrix(d))
        self.depth = depth
        self.floats_per_row = 2 * d * (depth + 1)

    def forward(self, values: Tensor, observed: Tensor) -> Tensor:
        z, s = values.mT.contiguous(), observed.mT.contiguous()
        h = u = (z - self.mu) * s
        weight = _slowed(self.weight)
        for _ in range(self.depth):
            h = torch.addcmul(u, _times(weight, h), s)
        return h.mT


class Bypassed(nn.Module):
    """The series on the `common` inputs, followed by the other inputs as they are."""

    takes_stacks = True

    def __init__(self, series: NeumannImputation | SharedBlock, common: np.ndarray) -> None:
        super().__init__()
        self.series, self.floats_per_row = series, series.floats_per_row + 2 * len(common)
        self.common = nn.Buffer(torch.from_numpy(np.flatnonzero(common)))
        self.rare = nn.Buffer(torch.from_numpy(np.flatnonzero(~common)))

    def forward(self, values: Tensor, observed: Tensor) -> Tensor:
        inner = self.series(*(each.index_select(-1, self.common) for each in (values, observed)))
        return torch.cat([inner, values.index_select(-1, self.rare)], -1)


def _common_inputs(problem: Problem, most_levels: int) -> np.ndarray:
    """True for the numbers, and for each category's commonest levels."""
    layout, common = problem.layout, np.ones(problem.layout.width, bool)
    for codes, levels, block in zip(problem.train.x.T, layout.levels, layout.blocks, strict=True):
        if levels > most_levels:
            counts = np.bincount(codes[~np.isnan(codes)].astype(int), minlength=levels)
            common[block.start + np.argsort(-counts, kind="stable")[most_levels:]] = False
    return common


def _times(weight: Tensor, h: Tensor) -> Tensor:
    """`weight @ h`, without the reshaping that costs more than a small product does."""
    return torch.bmm(weight, h) if h.ndim == 3 else weight @ h


def _slowed(weight: Tensor) -> Tensor:
    """Scale a wide matrix down: Adam moves every entry equally, so its powers would blow up."""
    return weight if weight.shape[-1] <= 10 else weight * (10 / weight.shape[-1])


def _small_matrix(d: int) -> Tensor:
    return nn.init.xavier_uniform_(torch.empty(d, d), gain=0.5)
