"""The importance-weighted autoencoder for incomplete rows of Mattei and Frellsen (2019).

    z_k ~ q(z | x_o)        log r_k = log p(x_o | z_k) + log p(z_k) - log q(z_k | x_o)

Training maximises log mean_k r_k. Tensors are features by draws by rows.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from pydantic import NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn

from missmark.contract.problem import Problem
from missmark.contract.requests import train
from missmark.strategies.parts.likelihood import TableLikelihood
from missmark.training.lesson import Feed, Lesson, Schedule, Trainable
from missmark.training.modules import Mlp
from missmark.training.network import take
from missmark.training.settings import Activation

CHECKS = 10


@dataclass
class VaeSettings:
    latent: PositiveInt = 10
    hidden: tuple[PositiveInt, ...] = (128, 128)
    activation: Activation = "relu"
    smallest_sd: PositiveFloat = 0.1
    samples: PositiveInt = 25
    """K, while the model is fitted."""
    backpropagated: NonNegativeInt = 2
    """This many of the K, redrawn by weight, give an unbiased gradient. 0: use them all."""
    steps: PositiveInt | None = None
    """By default it grows with the table."""
    batch: PositiveInt = 64
    rate: PositiveFloat = 5e-3
    """The peak of a schedule that rises and then falls."""
    proposals: PositiveInt = 512
    """K, when holes are filled."""


class Vae(Trainable):
    def __init__(self, levels: tuple[int, ...], settings: VaeSettings) -> None:
        super().__init__()
        self.settings, latent = settings, settings.latent
        self.likelihood = TableLikelihood(levels, settings.smallest_sd)
        hidden, activation = settings.hidden, settings.activation
        self.encoder = Mlp([self.likelihood.width, *hidden, 2 * latent], activation)
        self.decoder = Mlp([latent, *hidden, self.likelihood.n_outputs], activation)
        self.floats_per_draw = sum(hidden) + 2 * self.likelihood.n_outputs
        self.noise_width = latent

    def posterior(self, values: Tensor) -> tuple[Tensor, Tensor]:
        mean, raw_sd = self.encoder.forward(values.squeeze(-2)).unsqueeze(-2).chunk(2, -3)
        return mean, nn.functional.softplus(raw_sd.contiguous()) + 1e-3

    def decode(self, z: Tensor) -> Tensor:
        return self.decoder.forward(z.flatten(-2)).unflatten(-1, z.shape[-2:])

    def log_joint(
        self, z: Tensor, noise: Tensor, values: Tensor, observed: Tensor
    ) -> tuple[Tensor, Tensor]:
        """log p(x_o, z), but for a constant that q shares, and the decoder's output."""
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

    def fill(
        self, decoded: Tensor, noise: Tensor, chosen: Tensor, fresh: Tensor
    ) -> tuple[Tensor, Tensor]:
        """What each z_k adds to the single imputation, and whole rows for the chosen ones."""
        return self.likelihood.expectation(decoded), self.likelihood.draw(
            pick(decoded, chosen), fresh
        )

    def check(self, *batch: Tensor) -> Tensor:
        """The bound on log p(x_o)."""
        values, observed, noise, _ = batch
        return _log_mean_exp(self.weigh(self.posterior(values), noise, values, observed)[0])

    def loss(self, *batch: Tensor) -> Tensor:
        if not self.settings.backpropagated:
            return -self.check(*batch)
        values, observed, noise, uniforms = batch
        mean, sd = q = self.posterior(values)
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

    def feed(self, x: np.ndarray) -> Callable[..., tuple[Tensor, ...]]:
        tables, settings = self.likelihood.prepare(x), self.settings

        def batches(rows: Tensor, generator: torch.Generator) -> tuple[Tensor, ...]:
            steps, size = rows.shape
            noise = torch.randn(
                steps, self.noise_width, settings.samples, size, generator=generator
            )
            offset = torch.rand(steps, 1, size, generator=generator)
            kept = max(settings.backpropagated, 1)
            uniforms = (torch.arange(kept)[:, None] + offset) / kept
            return *(as_features(take(table, rows)) for table in tables), noise, uniforms

        return batches


async def fit_vae(problem: Problem, settings: VaeSettings, kind: type[Vae] = Vae) -> Vae:
    """Labels play no part. The weights with the best bound on the validation rows are kept."""
    vae = kind(problem.layout.levels, settings)
    steps = settings.steps or default_steps(len(problem.train.x))
    train_feed, validation = (
        Feed(len(r.x), vae.feed(r.x)) for r in (problem.train, problem.validation)
    )
    schedule = Schedule(settings.rate, settings.batch, steps, math.ceil(steps / CHECKS), None)
    floats = vae.floats_per_draw * settings.samples
    await train(Lesson(vae, train_feed, validation, _negative_mean, schedule, problem.seed, floats))
    return vae


def default_steps(n_rows: int) -> int:
    """Grows as the root of the rows, in strides, so that splits which differ by a row stack."""
    return 250 * int(np.clip(round(6 * (n_rows / 1000) ** 0.4), 2, 80))


def as_features(rows: Tensor) -> Tensor:
    """From rows by features to features by one draw by rows."""
    return rows.mT.unsqueeze(-2).contiguous()


def resample(weights: Tensor, uniforms: Tensor) -> Tensor:
    """For each uniform value, the number of the draw whose stretch of the weights holds it."""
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
