"""not-MIWAE (Ipsen et al. 2021): MIWAE with a model of why cells go missing.

    log r_k = MIWAE's log r_k + log p(s | x_k)

in the objective and in the imputation weights, with x_k the row completed by draw k and p(s | x) a
product of Bernoullis. Differences: it has MIWAE's sizes and schedule.
"""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Literal

import torch
from torch import Tensor, nn

from missmark.core.layout import Layout
from missmark.core.problem import Problem
from missmark.core.requests import share
from missmark.nn.modules import Dense, affine
from missmark.nn.network import as_tensor
from missmark.strategies.miwae import Miwae
from missmark.strategies.parts.autoencoder import pick
from missmark.strategies.parts.shared_miwae import fit_completion
from missmark.strategies.parts.table_vae import TableVae


class MaskingVae(TableVae):
    uses: Tensor
    signed: Tensor

    def __init__(self, layout: Layout, settings: SimpleNamespace) -> None:
        super().__init__(layout, settings)
        levels = layout.levels
        self.noise_width += len(levels)
        self.masking = Dense(self.likelihood.width, len(levels))
        nn.init.zeros_(self.masking.weight)
        nn.init.zeros_(self.masking.bias)
        owner = as_tensor(self.likelihood.layout.owner)
        uses = (owner == torch.arange(len(levels))[:, None]) | (settings.depends_on == "row")
        numbers = owner < self.likelihood.n_numbers
        self.register_buffer("uses", uses)
        self.register_buffer("signed", uses & numbers & (settings.depends_on == "high"))

    def log_joint(
        self, z: Tensor, noise: Tensor, values: Tensor, observed: Tensor
    ) -> tuple[Tensor, Tensor]:
        log_joint, decoded = super().log_joint(z, noise, values, observed)
        rows = self.likelihood.complete(decoded, self.cell_noise(noise), values, observed)
        raw = self.masking.weight
        weight = torch.where(self.signed, -(raw + 1).abs(), raw * self.uses)
        logits = affine(weight, self.masking.bias, rows.flatten(-2)).unflatten(-1, rows.shape[-2:])
        return log_joint - nn.functional.softplus((1 - 2 * observed) * logits).sum(-3), decoded

    def fill(
        self, decoded: Tensor, noise: Tensor, chosen: Tensor, fresh: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The weights depend on the drawn cells, so those very draws must be used."""
        drawn = self.likelihood.draw(decoded, self.cell_noise(noise))
        return self.likelihood.one_hot(drawn), pick(drawn, chosen)


@dataclass
class NotMiwae(Miwae):
    """MIWAE imputation that also learns how holes depend on their own values."""

    depends_on: Literal["own", "high", "row"] = "own"
    """A cell's own value; the same, knowing that high values go missing; or the whole row."""

    async def fit(self, problem: Problem) -> None:
        settings, pooled = self, False  # all its settings, so that `depends_on` reaches the model
        self.completions_ = await share(problem, fit_completion, settings, MaskingVae, pooled)
