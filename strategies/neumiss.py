"""NeuMiss: a Neumann series for the inverse of each row's observed covariance, learned.

Z is the row with zeros in its holes.
With s the observed mask, M = 1 - s and u = (Z - mu) * s, start from h = u and repeat
h = (h W) * s + u. At capacity `linear` this is the network of Le Morvan et al. (2020), with one W a
step and a mixing layer. Otherwise it is NeuMiss + MLP (Le Morvan et al. 2021), with one W for all.

Differences: Adam on standardised columns, and the 2020 form uses its residual connections.
"""

from dataclasses import dataclass

import torch
from pydantic import NonNegativeInt
from torch import Tensor, nn

from missmark.core.problem import Predictor, Problem
from missmark.learners.network import fit_layer


@dataclass
class NeuMiss:
    """Layers that multiply by the mask, to approach the Gaussian Bayes predictor."""

    depth: NonNegativeInt = 3
    residual: bool = True
    """Residual connections for the 2020 form (capacity `linear`). The 2021 form always has them."""

    async def fit(self, problem: Problem) -> Predictor:
        d = problem.layout.width
        if problem.hidden_units:
            return await fit_layer(problem, SharedBlock(d, self.depth))
        return await fit_layer(problem, NeumannImputation(d, self.depth, self.residual))


class NeumannImputation(nn.Module):
    """The 2020 form, up to its last linear layer: Z + M * (mu + h W_mix)."""

    takes_stacks = True

    def __init__(self, d: int, depth: int, residual: bool) -> None:
        super().__init__()
        self.mu = nn.Parameter(torch.zeros(d))
        self.steps = nn.ParameterList(_small_matrix(d) for _ in range(depth))
        self.mix = _small_matrix(d)
        self.residual = residual
        self.floats_per_row = 2 * d * (depth + 2)

    def forward(self, values: Tensor, observed: Tensor) -> Tensor:
        z, s, mu = values.mT.contiguous(), observed.mT.contiguous(), self.mu[..., None]
        h = u = (z - mu) * s
        for i, weight in enumerate(self.steps):
            h = (_slowed(weight) @ h) * s
            if self.residual and i > 0:
                h = h + u
        return (z + (1 - s) * (mu + _slowed(self.mix) @ h)).mT


class SharedBlock(nn.Module):
    """The 2021 form. Its output is zero in the holes."""

    takes_stacks = True

    def __init__(self, d: int, depth: int) -> None:
        super().__init__()
        self.mu = nn.Parameter(torch.zeros(d))
        self.weight = _small_matrix(d)
        self.depth = depth
        self.floats_per_row = 2 * d * (depth + 1)

    def forward(self, values: Tensor, observed: Tensor) -> Tensor:
        z, s = values.mT.contiguous(), observed.mT.contiguous()
        h = u = (z - self.mu[..., None]) * s
        weight = _slowed(self.weight)
        for _ in range(self.depth):
            h = torch.addcmul(u, weight @ h, s)
        return h.mT


def _slowed(weight: Tensor) -> Tensor:
    """Scale a wide matrix down: Adam moves every entry equally, so its powers would blow up."""
    return weight if weight.shape[-1] <= 10 else weight * (10 / weight.shape[-1])


def _small_matrix(d: int) -> nn.Parameter:
    return nn.Parameter(nn.init.xavier_uniform_(torch.empty(d, d), gain=0.5))
