"""The predicting network that every neural strategy shares.

A strategy turns each row into K inputs x_k with weights r_k. Training maximises
log mean_k r_k p(y | x_k), which for K = 1 is the ordinary likelihood. Prediction is
sum_k w_k p(y | x_k), with w the normalised r, and takes no label.
"""

import math
from collections.abc import Callable
from typing import Literal, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from missmark.contract.prediction import Mixture, Prediction
from missmark.contract.problem import Predictor, Problem, Rows
from missmark.contract.requests import train
from missmark.training.heads import Head, head_for
from missmark.training.lesson import Feed, Lesson, Schedule, Trainable
from missmark.training.modules import Mlp, Plain

Purpose = Literal["train", "check", "predict"]
PREDICTED_FLOATS = 2**22
"""Activations held at once while predicting."""


class Inputs(Protocol):
    """How a strategy feeds rows to its network."""

    width: int
    """Of each x_k."""

    def draws(self, purpose: Purpose) -> int:
        """K."""

    def feed(self, x: np.ndarray, purpose: Purpose) -> Callable[..., tuple[Tensor, ...]]:
        """A `Feed.batches` for these rows. Without a front, it gives draws by rows by features."""


class Network(Trainable):
    def __init__(self, front: nn.Module | None, body: Mlp | Plain, head: Head) -> None:
        """`front` maps a batch to the x_k and their log r_k, which may be None for equal ones."""
        super().__init__()
        self.front, self.body, self.head = front, body, head

    def forward(self, *batch: Tensor) -> tuple[Tensor, Tensor | None]:
        x, log_weights = self.front.forward(*batch) if self.front else (batch[0], None)
        rows = x.flatten(-3, -2)
        outputs = self.body(rows).mT if isinstance(self.body, Plain) else self.body.forward(rows.mT)
        return outputs.unflatten(-1, x.shape[-3:-1]), log_weights

    def joint(self, y: Tensor, *batch: Tensor) -> Tensor:
        """log r_k + log p(y | x_k)."""
        outputs, log_weights = self.forward(*batch)
        terms = self.head.log_likelihood(outputs, y)
        return terms if log_weights is None else terms + log_weights

    def loss(self, *batch: Tensor) -> Tensor:
        terms = self.joint(*batch)
        draws = terms.shape[-2]
        return -terms.squeeze(-2) if draws == 1 else math.log(draws) - terms.logsumexp(-2)

    def weighted(self, *batch: Tensor) -> tuple[Tensor, Tensor]:
        outputs, log_weights = self.forward(*batch)
        if log_weights is None:
            return outputs, torch.full(outputs.shape[-2:], 1 / outputs.shape[-2])
        return outputs, log_weights.softmax(-2)

    def check(self, *batch: Tensor) -> Tensor:
        return self.head.point(*self.weighted(*batch))


class NetworkPredictor(Predictor):
    def __init__(self, network: Network, inputs: Inputs, floats_per_draw: int, seed: int) -> None:
        self.network, self.inputs, self._seed = network, inputs, seed
        self._chunk = max(PREDICTED_FLOATS // (floats_per_draw * inputs.draws("predict")), 1)
        self.n_parameters = sum(value.numel() for value in network.parameters())

    @torch.no_grad()
    def predict(self, x: np.ndarray) -> Prediction:
        batches, parts = self.inputs.feed(x, "predict"), []
        for rows in torch.arange(len(x)).split(self._chunk):
            batch = batches(rows[None], torch.Generator().manual_seed(self._seed))
            outputs, weights = self.network.weighted(*(tensor[0] for tensor in batch))
            parts.append(self.network.head.prediction(outputs, weights))
        if isinstance(parts[0], Mixture):
            return Mixture(
                *map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True))
            )
        return np.concatenate(parts)  # type: ignore[arg-type]


async def fit_network(
    problem: Problem, inputs: Inputs, front: nn.Module | None = None, body: Plain | None = None
) -> NetworkPredictor:
    """Train `front` and the problem's network, or `body` in that network's place."""
    # Strategies start from the same weights, which takes that luck out of their differences.
    torch.default_generator.manual_seed(problem.seed)
    head = head_for(problem)
    widths = [inputs.width, *problem.hidden_units, head.width]
    network = Network(front, body or Mlp(widths, problem.training.activation), head)
    floats_per_draw = sum(widths) + getattr(front, "floats_per_draw", 0)
    lesson = Lesson(
        network,
        train=_labelled(inputs, problem.train),
        validation=Feed(len(problem.validation.y), inputs.feed(problem.validation.x, "check")),
        score=problem.validation_loss,
        schedule=_schedule(problem),
        seed=problem.seed,
        floats_per_row=floats_per_draw * inputs.draws("train"),
    )
    predictor = NetworkPredictor(network, inputs, floats_per_draw, problem.seed)
    predictor.history = await train(lesson)
    return predictor


def as_tensor(array: np.ndarray) -> Tensor:
    """A copy, in single precision unless it holds codes."""
    return torch.from_numpy(
        np.array(array, np.float32 if array.dtype.kind == "f" else None, order="C")
    )


def take(table: Tensor, rows: Tensor) -> Tensor:
    """`table[rows]`, several times faster."""
    return table.index_select(0, rows.flatten()).unflatten(0, rows.shape)


def _labelled(inputs: Inputs, rows: Rows) -> Feed:
    batches, y = inputs.feed(rows.x, "train"), as_tensor(rows.y)
    return Feed(len(y), lambda taken, generator: (take(y, taken), *batches(taken, generator)))


def _schedule(problem: Problem) -> Schedule:
    """Long tables are checked less often, so that patience spans several passes over them."""
    training = problem.training
    # To the nearest power of two, so that splits that differ by a row still stack.
    rows = 2 ** round(math.log2(len(problem.train.y)))
    stretch = max(rows // (64 * training.batch), 1)
    return Schedule(
        rate=training.rate,
        batch=training.batch,
        max_steps=training.max_steps or 10_000 * stretch,
        check_every=25 if rows <= 4 * training.batch else 50 * stretch,
        patience=training.patience,
        decay=training.penalty / rows,
    )
