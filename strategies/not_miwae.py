"""not-MIWAE (Ipsen et al. 2021): MIWAE with a model of why cells go missing.

    log r_k = MIWAE's log r_k + log p(s | x_k)

in the objective and in the imputation weights, with x_k the row completed by draw k and p(s | x) a
product of Bernoullis.

Differences: it has MIWAE's sizes and schedule. Under censoring, no row shows how far past the limit
the hidden values lie, and a shallow p(s | x) rewards draws for being ever farther. So that model
learns faster than the rest, and a weak prior holds back draws that are far from the observed mean.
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

GAIN = 10
"""The masking model's parameters count this many times over, so that Adam moves them faster."""
USUAL_SDS, FAR_PENALTY = 3, 0.02
"""A drawn number pays this much for each squared sd beyond the usual ones."""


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
        raw, bias = GAIN * self.masking.weight, GAIN * self.masking.bias
        weight = torch.where(self.signed, -(raw + 1).abs(), raw * self.uses)
        logits = affine(weight, bias, rows.flatten(-2)).unflatten(-1, rows.shape[-2:])
        log_mask = -nn.functional.softplus((1 - 2 * observed) * logits).sum(-3)
        beyond = ((rows - values).abs() - USUAL_SDS).relu()  # zero for an observed cell
        return log_joint + log_mask - FAR_PENALTY * beyond.square().sum(-3), decoded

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
