"""The predicting network that every neural strategy shares.

A strategy turns each row into K inputs x_k with weights r_k. Training maximises
log mean_k r_k p(y | x_k), which for K = 1 is the ordinary likelihood. Prediction is
sum_k w_k p(y | x_k), with w the normalised r, and takes no label.
"""

import math
from collections.abc import Callable, Iterator
from typing import Literal, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from missmark.core.prediction import Mixture, Prediction
from missmark.core.problem import Predictor
from missmark.nn.devices import device_of, room_on, seeded
from missmark.nn.heads import Head
from missmark.nn.modules import Mlp, Plain
from missmark.nn.spec import Trainable, whole_vectors

Purpose = Literal["train", "check", "predict"]


class Inputs(Protocol):
    """How a strategy feeds rows to its network."""

    width: int
    """Of each x_k."""

    def draws(self, purpose: Purpose) -> int:
        """K."""

    def batches(self, x: np.ndarray, purpose: Purpose) -> Callable[..., tuple[Tensor, ...]]:
        """The `batches` of these rows. Without a front, they are draws by rows by features."""


class Network(Trainable):
    def __init__(
        self, front: nn.Module | None, body: Mlp | Plain, head: Head, weighs_rows: bool = False
    ) -> None:
        """`front` maps a batch to the x_k and their log r_k, which may be None for equal ones.

        A training batch starts with the labels and, with `weighs_rows`, ends with the weights.
        """
        super().__init__()
        self.weighs_rows = weighs_rows
        self.front, self.body, self.head = front, body, head

    def forward(self, *batch: Tensor) -> tuple[Tensor, Tensor | None]:
        x, log_weights = self.body_inputs(*batch)
        return self.outputs(x), log_weights

    def body_inputs(self, *batch: Tensor) -> tuple[Tensor, Tensor | None]:
        """The x_k, as draws by rows by features, and their log r_k."""
        return self.front.forward(*batch) if self.front else (batch[0], None)

    def outputs(self, x: Tensor) -> Tensor:
        rows = x.flatten(-3, -2)
        outputs = self.body(rows).mT if isinstance(self.body, Plain) else self.body.forward(rows.mT)
        return outputs.unflatten(-1, x.shape[-3:-1])

    def joint(self, y: Tensor, *batch: Tensor) -> Tensor:
        """log r_k + log p(y | x_k)."""
        outputs, log_weights = self.forward(*batch)
        terms = self.head.log_likelihood(outputs, y)
        return terms if log_weights is None else terms + log_weights

    def loss(self, *batch: Tensor) -> Tensor:
        terms = self.joint(*batch[:-1] if self.weighs_rows else batch)
        draws = terms.shape[-2]
        losses = -terms.squeeze(-2) if draws == 1 else math.log(draws) - terms.logsumexp(-2)
        return losses * batch[-1] if self.weighs_rows else losses

    def weighted(self, *batch: Tensor) -> tuple[Tensor, Tensor]:
        outputs, log_weights = self.forward(*batch)
        if log_weights is None:
            return outputs, outputs.new_full(outputs.shape[-2:], 1 / outputs.shape[-2])
        return outputs, log_weights.softmax(-2)

    def check(self, *batch: Tensor) -> Tensor:
        return self.head.point(*self.weighted(*batch))


class NetworkPredictor(Predictor):
    def __init__(self, network: Network, inputs: Inputs, floats_per_draw: int, seed: int) -> None:
        self.network, self.inputs, self._seed = network, inputs, seed
        room = room_on(device_of(network)).predicted
        self._chunk = whole_vectors(room // (floats_per_draw * inputs.draws("predict")) + 1)
        self.n_parameters = sum(value.numel() for value in network.parameters())

    @torch.no_grad()
    def predict(self, x: np.ndarray) -> Prediction:
        parts = []
        for batch, kept in self._chunks(x, "predict"):
            outputs, weights = self.network.weighted(*batch)
            parts.append(self.network.head.prediction(outputs[..., kept], weights[:, kept]))
        if isinstance(parts[0], Mixture):
            return Mixture(
                *map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True))
            )
        return np.concatenate(parts)  # type: ignore[arg-type]

    @torch.no_grad()
    def body_inputs(self, x: np.ndarray, most_draws: int) -> tuple[Tensor, Tensor]:
        """What the network's body gets for these rows: the x_k, and their log r_k."""
        inputs, log_weights = [], []
        for batch, kept in self._chunks(x, "check"):
            given, weights = self.network.body_inputs(*batch)
            inputs.append(given[:most_draws, kept].clone())
            weights = given.new_zeros(given.shape[:2]) if weights is None else weights
            log_weights.append(weights[:most_draws, kept])
        return torch.cat(inputs, 1), torch.cat(log_weights, 1)

    def _chunks(self, x: np.ndarray, purpose: Purpose) -> Iterator[tuple[list[Tensor], slice]]:
        """Padded batches that fit in memory, each with the slice that holds its real rows."""
        batches, device = self.inputs.batches(x, purpose), device_of(self.network)
        for rows in torch.arange(len(x)).split(self._chunk):
            padded = rows[torch.arange(whole_vectors(len(rows))) % len(rows)]
            batch = batches(padded[None].to(device), seeded(device, self._seed))
            yield [tensor[0] for tensor in batch], slice(len(rows))


def as_tensor(array: np.ndarray, device: torch.device | str = "cpu") -> Tensor:
    """A copy, in single precision unless it holds codes."""
    return torch.from_numpy(
        np.array(array, np.float32 if array.dtype.kind == "f" else None, order="C")
    ).to(device)


def take(table: Tensor, rows: Tensor) -> Tensor:
    """`table[rows]`, several times faster."""
    if table.is_cpu and table.is_contiguous():
        return torch.from_numpy(table.numpy().take(rows.numpy(), 0))
    return table.index_select(0, rows.flatten()).unflatten(0, rows.shape)
