"""The one MIWAE of a trial, for all the strategies that build on it."""

from dataclasses import fields
from typing import Any

import numpy as np

from missmark.core.problem import Problem
from missmark.core.requests import Transform, share
from missmark.strategies.parts.autoencoder import Autoencoder, fit_vae
from missmark.strategies.parts.completion import TableSampler
from missmark.strategies.parts.image_completion import ImageSampler
from missmark.strategies.parts.image_vae import ImageVae
from missmark.strategies.parts.table_vae import TableVae
from missmark.strategies.parts.vae_settings import VaeSettings

POOL_FLOATS = 2**23
FEWEST_DRAWS, MOST_DRAWS = 16, 64
"""Draws kept of each training row, as `POOL_FLOATS` allows. Other rows get four times as many."""


class SharedSampler(Transform[Any]):
    """From rows to their `Completion`."""

    def __init__(self, sampler: Any) -> None:
        super().__init__(sampler)
        self.sampler = sampler

    def draws(self, x: np.ndarray) -> np.ndarray:
        return self(x).draws


class UsesMiwae(VaeSettings):
    """A strategy whose settings include those of the shared MIWAE."""

    @property
    def vae_settings(self) -> VaeSettings:
        return VaeSettings(**{each.name: getattr(self, each.name) for each in fields(VaeSettings)})

    async def completion(self, problem: Problem, needs_draws: bool = True) -> SharedSampler:
        # Where the draws are cheap, a single imputation shares the pass that makes them.
        cheap = problem.layout.image or FEWEST_DRAWS * problem.train.x.size <= POOL_FLOATS
        kind = ImageVae if problem.layout.image else TableVae
        return await share(
            problem, fit_completion, self.vae_settings, kind, bool(needs_draws or cheap)
        )


async def fit_completion(
    problem: Problem, settings: VaeSettings, kind: type[Autoencoder], pooled: bool
) -> SharedSampler:
    vae: Any = await share(problem, fit_vae, settings, kind)
    x = problem.train.x
    if problem.layout.image:
        completions = SharedSampler(ImageSampler(vae, problem.seed))
        completions.remember(x)
    else:
        room = 2 ** int(np.log2(1 + POOL_FLOATS / x.size))
        n_draws = int(np.clip(room, FEWEST_DRAWS, MOST_DRAWS)) if pooled else 1
        completions = SharedSampler(TableSampler(vae, 4 * n_draws, problem.seed))
        completions.remember(x, TableSampler(vae, n_draws, problem.seed)(x))
    completions.remember(problem.validation.x)
    return completions
