"""supMIWAE with all three networks trained on one objective (Ipsen et al. 2022).

    log mean_k r_k p(y | x_k)

Gradients reach the encoder and decoder through the weights and through the completed rows.
Difference: they start from the trial's label-free MIWAE, not from random weights.
"""

import copy
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from missmark.core.layout import Layout
from missmark.core.problem import Predictor, Problem
from missmark.core.requests import share
from missmark.learners.network import fit_on_inputs
from missmark.nn.devices import device_of
from missmark.nn.network import Purpose, as_tensor, take
from missmark.strategies.parts.autoencoder import fit_vae, quasi_normal
from missmark.strategies.parts.shared_miwae import UsesMiwae
from missmark.strategies.parts.table_vae import TableVae


class JointSupMiwae(UsesMiwae):
    """supMIWAE whose generative model learns from the labels too."""

    async def fit(self, problem: Problem) -> Predictor:
        vae = copy.deepcopy(await share(problem, fit_vae, self.vae_settings, TableVae))
        return await fit_on_inputs(problem, Noisy(vae, problem.layout, problem.seed), VaeFront(vae))


class VaeFront(nn.Module):
    def __init__(self, vae: TableVae) -> None:
        super().__init__()
        self.vae, self.floats_per_draw = vae, vae.floats_per_draw

    def forward(
        self, values: Tensor, observed: Tensor, flags: Tensor, noise: Tensor
    ) -> tuple[Tensor, Tensor]:
        vae = self.vae
        log_weights, decoded = vae.weigh(vae.posterior(values, observed), noise, values, observed)
        rows = vae.likelihood.complete(decoded, vae.cell_noise(noise), values, observed)
        flags = flags.expand(*flags.shape[:-2], *rows.shape[-2:])
        return torch.cat([rows, flags], -3).movedim(-3, -1), log_weights


class Noisy:
    """Batches of rows with the VAE's noise: fresh in training, and otherwise the same for all."""

    def __init__(self, vae: TableVae, layout: Layout, seed: int) -> None:
        self._likelihood, self._layout, self._seed = vae.likelihood, layout, seed
        self._settings, self.device = vae.settings, device_of(vae)
        self.width = layout.width + len(layout.flagged)

    def draws(self, purpose: Purpose) -> int:
        return self._settings.proposals if purpose == "predict" else self._settings.samples

    def batches(self, x: np.ndarray, purpose: Purpose) -> Callable[..., tuple[Tensor, ...]]:
        flags = as_tensor(self._layout.flags(x), self.device)
        tables = *self._likelihood.prepare(x, self.device), flags
        common = quasi_normal(self.draws(purpose), self._settings.latent + x.shape[1], self._seed)
        common = common.to(self.device)

        def batches(rows: Tensor, generator: torch.Generator) -> tuple[Tensor, ...]:
            noise = common.expand(len(rows), -1, -1, rows.shape[1])
            if purpose == "train":
                noise = torch.randn(noise.shape, generator=generator, device=self.device)
            return *(TableVae.arrange(take(table, rows)) for table in tables), noise

        return batches
