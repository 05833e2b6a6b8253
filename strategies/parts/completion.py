"""Fill a table's holes from a fitted autoencoder, by importance sampling.

With w the normalised weights r_k, the single imputation is sum_k w_k E[x_m | z_k], and draws come
from sampling-importance-resampling. Every row gets the same quasi-random numbers, so its result
does not depend on the other rows, and any first 2^n draws are spread evenly.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from missmark.core.layout import Layout
from missmark.nn.devices import device_of, room_on
from missmark.nn.network import take
from missmark.strategies.parts.autoencoder import quasi_normal, resample
from missmark.strategies.parts.table_vae import TableVae

Picker = Callable[[Tensor, Tensor], Tensor]
"""From indices of rows and of draws, which broadcast together, to those completed rows."""


@dataclass(frozen=True)
class Completion:
    """Single and multiple imputations of some rows. Observed cells are as they were."""

    mean: np.ndarray
    """One-hot rows, with probabilities in a missing category's block."""
    draws: np.ndarray
    """Rows by draws by columns, equally weighted. Categorical cells hold codes."""
    effective_samples: np.ndarray
    """1 / sum w_k^2 for each row; infinite for a complete one, which needs no samples."""

    @property
    def n_draws(self) -> int:
        return self.draws.shape[1]

    def picker(self, device: torch.device) -> Picker:
        cells = torch.from_numpy(self.draws).flatten(0, 1).to(device)
        return lambda rows, which: take(cells, rows * self.n_draws + which)


class TableSampler:
    def __init__(self, vae: TableVae, n_draws: int, seed: int) -> None:
        self.vae, self.n_draws, self.seed = vae, n_draws, seed

    @torch.no_grad()
    def __call__(self, x: np.ndarray) -> Completion:
        vae, likelihood, holes = self.vae, self.vae.likelihood, np.isnan(x)
        device = device_of(vae)
        noise = quasi_normal(vae.settings.proposals, vae.noise_width, self.seed).to(device)
        fresh = quasi_normal(self.n_draws, 1 + x.shape[1], self.seed + 1).to(device)
        uniforms, cell_noise = torch.special.ndtr(fresh[0]), fresh[1:]
        mean, effective = Layout(likelihood.levels).expand(x), np.full(len(x), np.inf)
        draws = np.repeat(x[:, None].astype(np.float32), self.n_draws, axis=1)
        incomplete = np.flatnonzero(holes.any(axis=1))
        floats = 4 * vae.settings.proposals * vae.floats_per_draw  # with the temporaries
        size = max(room_on(device).predicted // floats, 8)
        for start in range(0, len(incomplete), size):
            rows = incomplete[start : start + size]
            values, observed = map(vae.arrange, likelihood.prepare(x[rows], device))
            # To the encoder an empty row looks like an average one; its posterior is the prior.
            (centre, sd), seen = vae.posterior(values, observed), observed.any(0)
            q = centre * seen, torch.where(seen, sd, 1)
            log_weights, decoded = vae.weigh(q, noise, values, observed)
            weights = log_weights.softmax(0)
            chosen = resample(weights, uniforms.expand(-1, len(rows)))
            fills, drawn = vae.fill(decoded, noise, chosen, cell_noise)
            fill = likelihood.inputs_in_table_order((weights * fills).sum(1).T.cpu().numpy())
            mean[rows] = np.where(np.isnan(mean[rows]), fill, mean[rows])
            drawn_rows = likelihood.in_table_order(drawn.permute(2, 1, 0).cpu().numpy())
            draws[rows] = np.where(holes[rows, None], drawn_rows, draws[rows])
            effective[rows] = 1 / weights.square().sum(0).cpu().numpy()
        return Completion(mean, draws, effective)

    @torch.no_grad()
    def generate(self, n_rows: int) -> np.ndarray:
        """New rows from the model."""
        likelihood, latent = self.vae.likelihood, self.vae.settings.latent
        numbers = quasi_normal(n_rows, latent + len(likelihood.order), self.seed)
        z, noise = numbers.to(device_of(self.vae)).tensor_split([latent])
        return likelihood.in_table_order(
            likelihood.draw(self.vae.decode(z), noise)[..., 0].T.cpu().numpy()
        )
