"""The permutation-invariant encoder of Ma et al. (2018, 2019).

    code = sum over observed j of h(e_j, b_j, x_j)

with a learned embedding e_j and scalar b_j for each input, and h one dense ELU layer. This is the
form in the code of Ipsen et al. (2022); `product` gives their paper's h(x_j e_j).
"""

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from missmark import strategy


@strategy("permutation-invariant", cost=0.5)
class PermutationInvariant(nn.Module):
    """A sum of learned codes, one for each observed cell."""

    def __init__(
        self,
        n_features: int,
        embedding: PositiveInt = 20,
        code: PositiveInt = 10,
        product: bool = False,
    ) -> None:
        super().__init__()
        self.embeddings = nn.Parameter(nn.init.xavier_normal_(torch.empty(n_features, embedding)))
        self.offsets = nn.Parameter(torch.zeros(n_features, 1), requires_grad=not product)
        self.h = nn.Linear(embedding if product else embedding + 2, code)
        self.product = product
        self.floats_per_row = 2 * n_features * code

    def forward(self, values: Tensor, observed: Tensor) -> Tensor:
        # h is linear before its ELU, so the embeddings pass through it once, not once a row.
        weight, bias = self.h.weight, self.h.bias[:, None]
        if self.product:
            slope, level = weight @ self.embeddings.T, bias
        else:
            slope = weight[:, -1:]
            level = weight[:, :-1] @ torch.cat([self.embeddings, self.offsets], 1).T + bias
        values, observed = values.T.contiguous(), observed.T.contiguous()
        codes = nn.functional.elu(level[..., None] + slope[..., None] * values)
        return (codes * observed).sum(1).T
