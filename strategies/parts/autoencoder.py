"""The importance-weighted autoencoder for incomplete rows of Mattei and Frellsen (2019).

    z_k ~ q(z | x_o)        log r_k = log p(x_o | z_k) + log p(z_k) - log q(z_k | x_o)

Training maximises log mean_k r_k. Tensors of z have the shape features by draws by rows.

Differences: early steps take fewer samples, and only one sample, drawn by its weight, is
backpropagated. `VaeSettings` can undo both.
"""

import math
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.quasirandom import SobolEngine

from missmark.core.problem import Problem
from missmark.nn.devices import device_of
from missmark.nn.network import take
from missmark.nn.spec import BatchSource, Schedule, Trainable, TrainingSpec, train
from missmark.strategies.parts.vae_settings import VaeSettings, defaults_for

Vae = TypeVar("Vae", bound="Autoencoder")
CHECKS, ROUGH_CHECKS = 10, 7


class Autoencoder(Trainable):
    """A subclass has the two networks, and lays rows out as suits them."""

    floats_per_draw: int

    def __init__(self, settings: SimpleNamespace, likelihood: Any) -> None:
        super().__init__()
        self.settings, self.likelihood, self.noise_width = settings, likelihood, settings.latent

    @staticmethod
    def arrange(rows: Tensor) -> Tensor:
        """Lay out rows by features as this model's networks take them, with one draw."""
        raise NotImplementedError

    def encode(self, values: Tensor, observed: Tensor) -> Tensor:
        """The means of q and then its sds before softplus, shaped features by rows."""
        raise NotImplementedError

    def decode(self, z: Tensor) -> Tensor:
        raise NotImplementedError

    def posterior(self, values: Tensor, observed: Tensor) -> tuple[Tensor, Tensor]:
        mean, raw_sd = self.encode(values, observed).unsqueeze(-2).chunk(2, -3)
        return mean, nn.functional.softplus(raw_sd.contiguous()) + 1e-3

    def log_joint(
        self, z: Tensor, noise: Tensor, values: Tensor, observed: Tensor
    ) -> tuple[Tensor, Tensor]:
        """log p(x_o, z), up to a constant that cancels against q; and the decoder's output."""
        decoded = self.decode(z)
        prior = -0.5 * z.square().sum(-3)
        return self.likelihood.log_density(decoded, values, observed) + prior, decoded

    def weigh(
        self, q: tuple[Tensor, Tensor], noise: Tensor, values: Tensor, observed: Tensor
    ) -> tuple[Tensor, Tensor]:
        """log r_k, and the decoder's output for each z_k."""
        standard = noise[..., : self.settings.latent, :, :]
        log_joint, decoded = self.log_joint(q[0] + q[1] * standard, noise, values, observed)
        return log_joint + 0.5 * standard.square().sum(-3) + q[1].log().sum(-3), decoded

    def check(self, *batch: Tensor) -> Tensor:
        """The bound on log p(x_o)."""
        values, observed, noise, _ = batch
        return _log_mean_exp(
            self.weigh(self.posterior(values, observed), noise, values, observed)[0]
        )

    def loss(self, *batch: Tensor) -> Tensor:
        if not self.settings.backpropagated:
            return -self.check(*batch)
        values, observed, noise, uniforms = batch
        mean, sd = q = self.posterior(values, observed)
        with torch.no_grad():
            log_weights, _ = self.weigh(q, noise, values, observed)
            weights = log_weights.softmax(-2)
            chosen = resample(weights, uniforms)
        noise = pick(noise, chosen)
        z = mean + sd * noise[..., : self.settings.latent, :, :]
        # The doubly reparameterised gradient (Tucker et al. 2019): the encoder learns through z
        # alone, scaled by its weight once more. It has the same mean and far less noise.
        z = torch.lerp(z.detach(), z, weights.gather(-2, chosen).unsqueeze(-3))
        log_q = -0.5 * ((z - mean.detach()) / sd.detach()).square().sum(-3)
        surrogate = (self.log_joint(z, noise, values, observed)[0] - log_q).mean(-2)
        return surrogate.detach() - surrogate - _log_mean_exp(log_weights)

    def batches(self, x: np.ndarray, samples: int) -> BatchSource:
        device, settings = device_of(self), self.settings
        tables, kept = self.likelihood.prepare(x, device), max(settings.backpropagated, 1)

        def batches(rows: Tensor, generator: torch.Generator) -> tuple[Tensor, ...]:
            steps, size = rows.shape
            shape = steps, self.noise_width, samples, size
            noise = torch.randn(shape, generator=generator, device=device)
            offset = torch.rand(steps, 1, size, generator=generator, device=device)
            uniforms = (torch.arange(kept, device=device)[:, None] + offset) / kept
            return *(self.arrange(take(table, rows)) for table in tables), noise, uniforms

        return BatchSource(len(x), batches)


async def fit_vae(problem: Problem, given: VaeSettings, kind: Callable[..., Vae]) -> Vae:
    """Fit without labels, and keep the weights with the best bound on the validation rows."""
    settings = given.with_defaults(defaults_for(problem))
    vae, every = kind(problem.layout, settings).to(problem.device), settings.steps / CHECKS
    schedule = Schedule(
        settings.rate,
        settings.batch,
        settings.steps,
        check_every=math.ceil(every),
        patience=None,
        rough_steps=ROUGH_CHECKS * math.ceil(every),
    )
    await train(
        TrainingSpec(
            vae,
            train=vae.batches(problem.train.x, settings.samples),
            rough=vae.batches(problem.train.x, settings.rough_samples),
            validation=vae.batches(problem.validation.x, settings.samples),
            score=_negative_mean,
            schedule=schedule,
            seed=problem.seed,
            floats_per_row=vae.floats_per_draw * settings.samples,
        )
    )
    return vae


def quasi_normal(count: int, width: int, seed: int) -> Tensor:
    """Evenly spread standard normal numbers, shaped width by count by one row."""
    uniform = SobolEngine(width, scramble=True, seed=seed).draw(count).clamp(1e-6, 1 - 1e-6)
    return torch.special.ndtri(uniform).T.contiguous()[..., None]


def resample(weights: Tensor, uniforms: Tensor) -> Tensor:
    """Choose a draw for each uniform value, by inverting the cumulative weights."""
    found = torch.searchsorted(weights.mT.cumsum(-1).contiguous(), uniforms.mT.contiguous())
    return found.mT.clamp(max=weights.shape[-2] - 1)


def pick(features: Tensor, chosen: Tensor) -> Tensor:
    return features.gather(
        -2, chosen.unsqueeze(-3).expand(*features.shape[:-2], *chosen.shape[-2:])
    )


def _log_mean_exp(log_weights: Tensor) -> Tensor:
    return log_weights.logsumexp(-2) - math.log(log_weights.shape[-2])


def _negative_mean(bounds: np.ndarray) -> float:
    return -float(bounds.mean())
