"""Learnable imputation (Ipsen et al. 2022): x = Z + M * fill, trained with the network.

Z is the row with zeros in its holes, and M is 1 in the holes.
"""

import torch
from torch import Tensor, nn


class Learnable(nn.Module):
    """One constant a column, learned together with the network."""

    takes_stacks = True

    def __init__(self, n_features: int) -> None:
        super().__init__()
        self.fill = nn.Parameter(torch.zeros(n_features))

    def forward(self, values: Tensor, observed: Tensor) -> Tensor:
        return values + (1 - observed) * self.fill.unsqueeze(-2)
