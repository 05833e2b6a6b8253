"""MIWAE imputation (Mattei and Frellsen 2019): each hole's importance-weighted conditional mean.

Differences: the defaults of `parts/vae_settings.py`. The learner gets a category's probabilities.
"""

import numpy as np

from missmark.core.problem import Problem
from missmark.strategies.parts.completion import TableSampler
from missmark.strategies.parts.shared_miwae import MOST_DRAWS, UsesMiwae


class Miwae(UsesMiwae):
    """Single imputation from a deep latent variable model."""

    fills_probabilities = True

    async def fit(self, problem: Problem) -> None:
        self.completions_ = await self.completion(problem, needs_draws=False)

    def transform(self, x: np.ndarray) -> np.ndarray:
        return self.completions_(x).mean

    def draw(self, x: np.ndarray) -> np.ndarray:
        own = self.completions_.sampler  # on a long table, it makes too few draws
        return TableSampler(own.vae, 4 * MOST_DRAWS, own.seed)(x).draws

    def generate(self, n_rows: int) -> np.ndarray:
        return self.completions_.sampler.generate(n_rows)
