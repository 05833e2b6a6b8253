"""MIWAE imputation (Mattei and Frellsen 2019): each hole's importance-weighted conditional mean.

Differences: see `VaeSettings`. A category takes its likeliest level.
"""

from dataclasses import fields

import numpy as np

from missmark import strategy
from missmark.contract.problem import Problem
from missmark.contract.requests import share
from missmark.strategies.parts.completion import (
    MOST_DRAWS,
    Complete,
    Completer,
    fit_completion,
    pool_is_small,
)
from missmark.strategies.parts.vae import Vae, VaeSettings


class UsesMiwae(VaeSettings):
    """A strategy whose settings include those of the trial's shared MIWAE."""

    @property
    def vae_settings(self) -> VaeSettings:
        return VaeSettings(**{each.name: getattr(self, each.name) for each in fields(VaeSettings)})

    async def completion(self, problem: Problem, pooled: bool = True) -> Complete:
        return await share(problem, fit_completion, self.vae_settings, Vae, pooled)


@strategy("miwae", kind="imputer", group="miwae", cost=2.0)
class Miwae(UsesMiwae):
    """Single imputation from a deep latent variable model."""

    async def fit(self, problem: Problem) -> None:
        self.complete_ = await self.completion(problem, pooled=pool_is_small(problem))

    def transform(self, x: np.ndarray) -> np.ndarray:
        return self.complete_(x).mean

    def draw(self, x: np.ndarray) -> np.ndarray:
        completer = self.complete_.completer
        return Completer(completer.vae, 4 * MOST_DRAWS, completer.seed)(x).draws

    def generate(self, n_rows: int) -> np.ndarray:
        return self.complete_.completer.generate(n_rows)
