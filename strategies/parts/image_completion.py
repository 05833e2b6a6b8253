"""Fill images from a fitted autoencoder, by importance sampling.

Hundreds of observed pixels put nearly all the weight on one proposal, so the proposals are weighed
within groups, and the groups count equally. One group is the paper's rule. A draw is kept as its
z and decoded when it is needed, since whole images would not fit in memory.
"""

import math
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from missmark.nn.devices import device_of, room_on
from missmark.nn.network import as_tensor, take
from missmark.strategies.parts.autoencoder import pick, quasi_normal, resample
from missmark.strategies.parts.completion import Picker
from missmark.strategies.parts.image_vae import ImageVae

DRAWS = 32


@dataclass(frozen=True)
class ImageCompletion:
    """Like a table's `Completion`, but each draw is kept as its z and decoded on demand."""

    mean: np.ndarray
    effective_samples: np.ndarray
    x: np.ndarray
    latents: np.ndarray
    """Images by draws by the size of z."""
    sampler: "ImageSampler"

    @property
    def n_draws(self) -> int:
        return self.latents.shape[1]

    @property
    def draws(self) -> np.ndarray:
        device = device_of(self.sampler.vae)
        rows, which = (torch.arange(count, device=device) for count in self.latents.shape[:2])
        return self.picker(device)(rows[:, None], which).cpu().numpy()

    def picker(self, device: torch.device) -> Picker:
        x, latents = as_tensor(self.x, device), as_tensor(self.latents, device).flatten(0, 1)
        vae, count, whole = self.sampler.vae, self.n_draws, not np.isnan(self.x).any()
        uniforms = np.random.default_rng(self.sampler.seed).uniform(
            1e-6, 1 - 1e-6, (count, x.shape[1])
        )
        noise, size = as_tensor(uniforms, device), room_on(device).predicted // vae.floats_per_draw

        @torch.no_grad()
        def complete(rows: Tensor, which: Tensor) -> Tensor:
            given = take(x, rows)
            if whole:
                return given
            decoded = vae.decoder(take(latents, rows * count + which))
            return torch.where(
                given.isnan(), vae.likelihood.draw(decoded, take(noise, which)), given
            )

        def picked(rows: Tensor, which: Tensor) -> Tensor:
            rows, which = torch.broadcast_tensors(rows, which)
            chunks = (numbers.flatten().split(size + 1) for numbers in (rows, which))
            return torch.cat(list(map(complete, *chunks))).unflatten(0, rows.shape)

        return picked


class ImageSampler:
    def __init__(self, vae: ImageVae, seed: int) -> None:
        self.vae, self.seed = vae, seed
        self.groups = min(vae.settings.groups, vae.settings.proposals)
        self.n_draws = self.groups * math.ceil(DRAWS / self.groups)

    @torch.no_grad()
    def __call__(self, x: np.ndarray) -> ImageCompletion:
        vae, device, groups = self.vae, device_of(self.vae), self.groups
        in_group, each = vae.settings.proposals // groups, self.n_draws // groups
        noise = quasi_normal(groups * in_group, vae.settings.latent, self.seed).to(device)
        uniforms = (torch.arange(each, device=device)[:, None] + 0.5) / each
        starts = in_group * torch.arange(groups, device=device)[:, None, None]
        mean, effective = x.copy(), np.full(len(x), np.inf)
        latents = np.zeros((len(x), self.n_draws, vae.settings.latent), np.float32)
        incomplete = np.flatnonzero(np.isnan(x).any(axis=1))
        size = max(room_on(device).predicted // (groups * in_group * vae.floats_per_draw), 1)
        for start in range(0, len(incomplete), size):
            rows = incomplete[start : start + size]
            values, observed = map(vae.arrange, vae.likelihood.prepare(x[rows], device))
            centre, sd = q = vae.posterior(values, observed)
            log_weights, decoded = vae.weigh(q, noise, values, observed)
            by_group = log_weights.unflatten(0, (groups, in_group)).softmax(1)
            weights = by_group.flatten(0, 1) / groups
            fill = (weights[..., None] * vae.likelihood.expectation(decoded)).sum(0)
            mean[rows] = np.where(np.isnan(x[rows]), fill.cpu().numpy(), x[rows])
            chosen = starts + resample(by_group, uniforms.expand(groups, -1, len(rows)))
            z = pick(centre + sd * noise, chosen.transpose(0, 1).flatten(0, 1))
            latents[rows] = z.permute(2, 1, 0).cpu().numpy()
            effective[rows] = 1 / log_weights.softmax(0).square().sum(0).cpu().numpy()
        return ImageCompletion(mean, effective, x, latents, self)
