"""The permutation-invariant encoder of Ma et al. (2018, 2019).

    code = sum over observed j of h(t_j)

with h one dense ELU layer, and a learned embedding e_j and scalar b_j for each input. Ipsen et al.
(2022) write t_j = x_j e_j (`product`), and their code has t_j = (e_j, b_j, x_j) (`concatenation`).

Differences: t_j holds both by default, since the first cannot say which cell holds a zero, and the
second gives every column the same slope. Embeddings start at unit size, and the sum is divided by
the root of the number of inputs, so that wide tables train.
"""

from typing import Literal

import torch
from pydantic import PositiveInt
from torch import Tensor, nn


class PermutationInvariant(nn.Module):
    """A sum of learned codes, one for each observed cell."""

    takes_stacks = True

    def __init__(
        self,
        n_features: int,
        embedding: PositiveInt = 20,
        code: PositiveInt = 10,
        form: Literal["both", "product", "concatenation"] = "both",
    ) -> None:
        super().__init__()
        self.embeddings = nn.Parameter(torch.randn(n_features, embedding))
        self.offsets = nn.Parameter(torch.zeros(n_features, 1))
        self.h = nn.Linear(2 * embedding + 2, code)
        self.multiplies, self.concatenates = form != "concatenation", form != "product"
        self.floats_per_row = 2 * n_features * code

    def forward(self, values: Tensor, observed: Tensor) -> Tensor:
        # h is linear before its ELU, so the embeddings pass through it once, not once a row.
        e = self.embeddings.mT
        on_product, on_identity, on_value = self.h.weight.tensor_split([e.shape[-2], -1], dim=-1)
        slope = self.multiplies * (on_product @ e) + self.concatenates * on_value
        identity = on_identity @ torch.cat([e, self.offsets.mT], -2)
        level = self.concatenates * identity + self.h.bias[..., None]
        values, observed = (each.mT.unsqueeze(-3).contiguous() for each in (values, observed))
        codes = nn.functional.elu_(torch.addcmul(level[..., None], slope[..., None], values))
        return (codes * observed).sum(-2).mT / e.shape[-1] ** 0.5
