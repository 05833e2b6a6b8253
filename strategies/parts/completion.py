"""Fill holes from a fitted autoencoder, by importance sampling.

With w the normalised weights r_k, the single imputation is sum_k w_k E[x_m | z_k], and draws come
from sampling-importance-resampling. Every row gets the same quasi-random numbers, so its result
does not depend on the other rows, and any first 2^n draws are spread evenly.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.quasirandom import SobolEngine

from missmark.contract.problem import Problem
from missmark.contract.requests import Transform, share
from missmark.strategies.parts.vae import Vae, VaeSettings, as_features, fit_vae, resample

FLOATS_AT_ONCE = 2**20
POOL_FLOATS = 2**23
FEWEST_DRAWS, MOST_DRAWS = 16, 64
"""For each training row, as `POOL_FLOATS` allows. Other rows are fewer, and get four times this."""


@dataclass(frozen=True)
class Completion:
    """Observed cells are as they were; categorical cells hold codes."""

    mean: np.ndarray
    draws: np.ndarray
    """Rows by draws by columns, equally weighted."""
    effective_samples: np.ndarray
    """1 / sum w_k^2 for each row; infinite for a complete one, which needs no samples."""


class Completer:
    def __init__(self, vae: Vae, n_draws: int, seed: int) -> None:
        self.vae, self.n_draws, self.seed = vae, n_draws, seed

    @torch.no_grad()
    def __call__(self, x: np.ndarray) -> Completion:
        vae, likelihood, holes = self.vae, self.vae.likelihood, np.isnan(x)
        noise = quasi_normal(vae.settings.proposals, vae.noise_width, self.seed)
        uniforms, cell_noise = quasi_normal(
            self.n_draws, 1 + x.shape[1], self.seed + 1
        ).tensor_split([1])
        uniforms = torch.special.ndtr(uniforms[0])
        mean, effective = x.copy(), np.full(len(x), np.inf)
        draws = np.repeat(x[:, None].astype(np.float32), self.n_draws, axis=1)
        incomplete = np.flatnonzero(holes.any(axis=1))
        size = max(FLOATS_AT_ONCE // (vae.settings.proposals * vae.floats_per_draw), 8)
        for start in range(0, len(incomplete), size):
            rows = incomplete[start : start + size]
            values, observed = map(as_features, likelihood.prepare(x[rows]))
            # To the encoder an empty row looks like an average one; its posterior is the prior.
            (centre, sd), seen = vae.posterior(values), observed.any(0)
            q = centre * seen, torch.where(seen, sd, 1)
            log_weights, decoded = vae.weigh(q, noise, values, observed)
            weights = log_weights.softmax(0)
            chosen = resample(weights, uniforms.expand(-1, len(rows)))
            fills, drawn = vae.fill(decoded, noise, chosen, cell_noise)
            fill = likelihood.layout.collapse((weights * fills).sum(1).T.numpy())
            mean[rows] = np.where(holes[rows], likelihood.in_table_order(fill), x[rows])
            drawn_rows = likelihood.in_table_order(drawn.permute(2, 1, 0).numpy())
            draws[rows] = np.where(holes[rows, None], drawn_rows, draws[rows])
            effective[rows] = 1 / weights.square().sum(0).numpy()
        return Completion(mean, draws, effective)

    @torch.no_grad()
    def generate(self, n_rows: int) -> np.ndarray:
        """New rows from the model."""
        likelihood, latent = self.vae.likelihood, self.vae.settings.latent
        z, noise = quasi_normal(n_rows, latent + len(likelihood.order), self.seed).tensor_split(
            [latent]
        )
        return likelihood.in_table_order(
            likelihood.draw(self.vae.decode(z), noise)[..., 0].T.numpy()
        )


def pool_is_small(problem: Problem) -> bool:
    """Then a single imputation may as well share the pass that makes the draws."""
    return FEWEST_DRAWS * problem.train.x.size <= POOL_FLOATS


class Complete(Transform[Completion]):
    def __init__(self, completer: Completer) -> None:
        super().__init__(completer)
        self.completer = completer


async def fit_completion(
    problem: Problem, settings: VaeSettings, kind: type[Vae], pooled: bool
) -> Complete:
    vae, x = await share(problem, fit_vae, settings, kind), problem.train.x
    n_draws = int(np.clip(2 ** int(np.log2(1 + POOL_FLOATS / x.size)), FEWEST_DRAWS, MOST_DRAWS))
    n_draws = n_draws if pooled else 1
    complete = Complete(Completer(vae, 4 * n_draws, problem.seed))
    complete.remember(x, Completer(vae, n_draws, problem.seed)(x))
    complete.remember(problem.validation.x)
    return complete


def quasi_normal(count: int, width: int, seed: int) -> Tensor:
    """Width by count by one row."""
    uniform = SobolEngine(width, scramble=True, seed=seed).draw(count).clamp(1e-6, 1 - 1e-6)
    return torch.special.ndtri(uniform).T.contiguous()[..., None]
