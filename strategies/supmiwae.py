"""supMIWAE (Ipsen et al. 2022): an ordinary network, trained on many completions of each row.

    objective:   log sum_k w_k p(y | x_k)        prediction:   sum_k w_k p(y | x_k)

The weights w come from a frozen MIWAE and never involve the label.

Difference: the paper draws K weighted completions afresh at every step. Here each row's many
proposals are resampled by weight once, into a pool, and a step takes `draws` from that pool. The
estimate of p(y | x_o) is the same in expectation, and the decoder leaves the training loop.

A learner other than a network cannot maximise that objective. It gets `draws` completions of each
incomplete row, which share the row's weight, and its predictions are averaged in the same way.
"""

import copy
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from missmark.core.errors import InputError, Unsupported
from missmark.core.layout import Layout
from missmark.core.prediction import Prediction
from missmark.core.problem import Predictor, Problem
from missmark.learners.completed import fit_on_draws
from missmark.learners.network import fit_on_inputs
from missmark.nn.fitting import fit_network
from missmark.nn.modules import Plain
from missmark.nn.network import NetworkPredictor, Purpose, as_tensor, take
from missmark.strategies.parts.shared_miwae import SharedSampler, UsesMiwae

CHECKED_DRAWS = 32


@dataclass
class SupMiwae(UsesMiwae):
    """Averages a network's predictions over importance-weighted completions."""

    draws: PositiveInt | None = None
    """Completions of each row in a training step: by default 8, and 2 for images."""
    network: nn.Module | None = None
    """A network to use in place of the capacity's: from complete rows to logits, or to one mean."""

    async def fit(self, problem: Problem) -> Predictor:
        draws = self.draws or (2 if problem.layout.image else 8)
        pool = Pool(await self.completion(problem), problem.layout, draws, problem.device)
        if not (problem.learner and problem.learner.is_network):
            if self.network:
                raise Unsupported(f"its own network leaves no place for {problem.capacity}")
            return Averaging(await fit_on_draws(problem, pool.completions.draws, draws), pool)
        if self.network:
            body = Plain(copy.deepcopy(self.network), torch.randn(256, pool.width))
            return Averaging(await fit_network(problem, pool, body=body), pool)
        return Averaging(await fit_on_inputs(problem, pool), pool)


class Pool:
    """A network's inputs: completions of each row, followed by any missingness indicators."""

    def __init__(
        self, completions: SharedSampler, layout: Layout, per_step: int, device: str
    ) -> None:
        self.completions, self.layout, self.device = completions, layout, torch.device(device)
        self._with_flags = Layout(layout.levels + (0,) * len(layout.flagged))
        self.width, self._per_step = self._with_flags.width, per_step

    def draws(self, purpose: Purpose) -> int:
        pooled = self.completions.sampler.n_draws
        checked = self._per_step if self.layout.image else CHECKED_DRAWS
        return {"train": self._per_step, "check": checked, "predict": pooled}[purpose]

    def batches(self, x: np.ndarray, purpose: Purpose) -> Callable[..., tuple[Tensor, ...]]:
        completion, count, device = self.completions(x), self.draws(purpose), self.device
        pick, pooled = completion.picker(device), completion.n_draws
        flags, owner, level = (
            as_tensor(array, device)
            for array in (self.layout.flags(x), self._with_flags.owner, self._with_flags.level)
        )

        def batches(rows: Tensor, generator: torch.Generator) -> tuple[Tensor, ...]:
            which, rows = torch.arange(count, device=device)[:, None], rows[:, None]
            if purpose == "train":  # an aligned run of quasi-random draws is evenly spread
                start = torch.randint(pooled, rows.shape, generator=generator, device=device)
                which = which + start * count
            completed = pick(rows, which % pooled)
            if flags.shape[1]:
                completed = torch.cat([completed, take(flags, rows).expand(-1, count, -1, -1)], -1)
            if any(self.layout.levels):
                wide = completed.gather(-1, owner.expand(*completed.shape[:-1], -1))
                completed = torch.where(level < 0, wide, wide == level)
            return (completed,)

        return batches


class Averaging(Predictor):
    learns_from_draws = True

    def __init__(self, fitted: Predictor, pool: Pool) -> None:
        self.fitted, self._pool = fitted, pool
        self.n_parameters, self.history = fitted.n_parameters, fitted.history

    def predict(self, x: np.ndarray) -> Prediction:
        return self.fitted.predict(x)

    def impute(self, x: np.ndarray) -> np.ndarray:
        return self._pool.layout.collapse(self._pool.completions(x).mean)

    def effective_samples(self, x: np.ndarray) -> float | None:
        sizes = self._pool.completions(x).effective_samples[np.isnan(x).any(axis=1)]
        return float(np.median(sizes)) if len(sizes) else None

    def generate(self, n_rows: int) -> np.ndarray:
        return self._pool.completions.sampler.generate(n_rows)

    def draw(self, x: np.ndarray) -> np.ndarray:
        return self._pool.completions(x).draws

    @torch.no_grad()
    def label_guided_weights(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """For each of `draw`'s completions, its share of p(y | x_o).

        For studying labelled rows only. Prediction never uses it, so no test label can leak.
        """
        if not isinstance(self.fitted, NetworkPredictor):
            raise InputError("label-guided draws need a network as the capacity")
        (batch,) = self._pool.batches(x, "predict")(torch.arange(len(x))[None], None)
        return self.fitted.network.joint(as_tensor(y), batch[0]).softmax(0).T.numpy()
