"""supMIWAE (Ipsen et al. 2022): an ordinary network, trained on many completions of each row.

    objective:   log sum_k w_k p(y | x_k)        prediction:   sum_k w_k p(y | x_k)

The weights w come from a frozen MIWAE and never involve the label.

Difference: the paper draws K weighted completions afresh at every step. Here each row's many
proposals are resampled by weight once, into a pool, and a step takes `draws` from that pool. The
estimate of p(y | x_o) is the same in expectation, and the decoder leaves the training loop.
"""

import copy
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from missmark import strategy
from missmark.contract.layout import Layout
from missmark.contract.prediction import Prediction
from missmark.contract.problem import Predictor, Problem
from missmark.strategies.miwae import UsesMiwae
from missmark.strategies.parts.completion import Complete
from missmark.training.fitting import fit_network
from missmark.training.modules import Plain
from missmark.training.network import NetworkPredictor, Purpose, as_tensor, take

CHECKED_DRAWS = 32


@strategy("supmiwae", kind="strategy", group="miwae", cost=1.0)
@dataclass
class SupMiwae(UsesMiwae):
    """Averages a network's predictions over importance-weighted completions."""

    draws: PositiveInt = 8
    network: nn.Module | None = None
    """Your own, in place of the capacity's: from complete rows to logits, or to one mean."""

    async def fit(self, problem: Problem) -> Predictor:
        pool, body = Pool(await self.completion(problem), problem.layout, self.draws), None
        if self.network:
            body = Plain(copy.deepcopy(self.network), torch.randn(256, pool.width))
        return Averaging(await fit_network(problem, pool, body=body), pool)


class Pool:
    """Feeds a network completions of each row, with the indicator's flags."""

    def __init__(self, complete: Complete, layout: Layout, per_step: int) -> None:
        self.complete, self._per_step, self._layout = complete, per_step, layout
        self._with_flags = Layout(layout.levels + (0,) * len(layout.flagged))
        self.width = self._with_flags.width

    def draws(self, purpose: Purpose) -> int:
        pooled = self.complete.completer.n_draws
        return {"train": self._per_step, "check": CHECKED_DRAWS, "predict": pooled}[purpose]

    def feed(self, x: np.ndarray, purpose: Purpose) -> Callable[..., tuple[Tensor, ...]]:
        draws, flags = self.complete(x).draws, as_tensor(self._layout.flags(x))
        cells, pooled = torch.from_numpy(draws).flatten(0, 1), draws.shape[1]
        count = self.draws(purpose)

        def batches(rows: Tensor, generator: torch.Generator) -> tuple[Tensor, ...]:
            which = torch.arange(count)[:, None].expand(len(rows), -1, 1)
            if purpose == "train":  # an aligned run of quasi-random draws is evenly spread
                start = torch.randint(pooled, (len(rows), 1, rows.shape[1]), generator=generator)
                which = which + start * count
            completed = take(cells, rows[:, None] * pooled + which % pooled)
            if flags.shape[1]:
                repeated = take(flags, rows[:, None]).expand(-1, count, -1, -1)
                completed = torch.cat([completed, repeated], -1)
            if any(self._layout.levels):
                completed = torch.from_numpy(self._with_flags.expand(completed.numpy()))
            return (completed,)

        return batches


class Averaging(Predictor):
    learns_from_draws = True

    def __init__(self, fitted: NetworkPredictor, pool: Pool) -> None:
        self.fitted, self._pool = fitted, pool
        self.n_parameters, self.history = fitted.n_parameters, fitted.history

    def predict(self, x: np.ndarray) -> Prediction:
        return self.fitted.predict(x)

    def impute(self, x: np.ndarray) -> np.ndarray:
        return self._pool.complete(x).mean

    def effective_samples(self, x: np.ndarray) -> float | None:
        sizes = self._pool.complete(x).effective_samples[np.isnan(x).any(axis=1)]
        return float(np.median(sizes)) if len(sizes) else None

    def generate(self, n_rows: int) -> np.ndarray:
        return self._pool.complete.completer.generate(n_rows)

    def draw(self, x: np.ndarray) -> np.ndarray:
        return self._pool.complete(x).draws

    @torch.no_grad()
    def label_guided_weights(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """For each of `draw`'s completions, its share of p(y | x_o).

        For studying labelled rows. Prediction takes no label, so it cannot come here.
        """
        (batch,) = self._pool.feed(x, "predict")(torch.arange(len(x))[None], None)
        return self.fitted.network.joint(as_tensor(y), batch[0]).softmax(0).T.numpy()
