"""The commonest ways to feed a network: one input a row, and a layer of its own in front."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from missmark.core.layout import Layout
from missmark.core.problem import Problem
from missmark.nn.modules import Plain
from missmark.nn.network import Purpose, as_tensor, take
from missmark.nn.spec import whole_vectors


class OneInput:
    """K = 1: each row is fed as the arrays that `prepare` makes of it."""

    def __init__(
        self, prepare: Callable[[np.ndarray], list[np.ndarray]], width: int, device: str
    ) -> None:
        self._prepare, self.width, self._device = prepare, width, device

    def draws(self, purpose: Purpose) -> int:
        return 1

    def batches(self, x: np.ndarray, purpose: Purpose) -> Callable[..., tuple[Tensor, ...]]:
        tables = [as_tensor(array, self._device) for array in self._prepare(x)]
        return lambda rows, generator: tuple(take(table, rows[:, None]) for table in tables)


class MaskedRows:
    """Rows as an input layer takes them, and the indicator's flags."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def __call__(self, x: np.ndarray) -> list[np.ndarray]:
        wide = self._layout.expand(x.astype(np.float32))
        observed = ~np.isnan(wide)
        return [np.where(observed, wide, 0), observed.astype(np.float32), self._layout.flags(x)]


class HidingInput(OneInput):
    """Feeds `MaskedRows`. In training, each row loses some more cells, afresh at every step."""

    def __init__(self, layout: Layout, most: float, width: int, device: str) -> None:
        super().__init__(MaskedRows(layout), width, device)
        self._layout, self._most = layout, most

    def batches(self, x: np.ndarray, purpose: Purpose) -> Callable[..., tuple[Tensor, ...]]:
        whole, layout = super().batches(x, purpose), self._layout
        if purpose != "train" or not self._most:
            return whole
        owner, flagged = as_tensor(layout.owner, self._device), list(layout.flagged)

        def batches(rows: Tensor, generator: torch.Generator) -> tuple[Tensor, ...]:
            values, observed, flags = whole(rows, generator)
            hidden = hidden_cells((*values.shape[:-1], x.shape[1]), self._most, generator)
            kept = ~hidden[..., owner]
            return values * kept, observed * kept, flags.masked_fill(hidden[..., flagged], 1)

        return batches


def hidden_cells(shape: tuple[int, ...], most: float, generator: torch.Generator) -> Tensor:
    """Each row, on the last axis, draws a rate up to `most` and hides its cells at that rate."""
    rates = most * torch.rand((*shape[:-1], 1), generator=generator, device=generator.device)
    return torch.rand(shape, generator=generator, device=generator.device) < rates


class LayerFront(nn.Module):
    def __init__(self, layer: Plain, floats_per_draw: int) -> None:
        super().__init__()
        self.layer, self.floats_per_draw = layer, floats_per_draw

    def forward(self, values: Tensor, observed: Tensor, flags: Tensor) -> tuple[Tensor, None]:
        x = self.layer.forward(values.squeeze(-3), observed.squeeze(-3)).unsqueeze(-3)
        return torch.cat([x, flags], -1) if flags.shape[-1] else x, None


def as_they_are(x: np.ndarray) -> list[np.ndarray]:
    return [x]


def layer_inputs(problem: Problem, layer: nn.Module) -> tuple[OneInput, LayerFront]:
    """What it takes to train `layer(values, observed)` in front of the problem's network."""
    rows = MaskedRows(problem.layout)
    values, observed, flags = map(
        as_tensor,
        rows(
            np.resize(
                problem.train.x, (whole_vectors(problem.training.batch), problem.train.x.shape[1])
            )
        ),
    )
    plain = Plain(layer, values, observed)
    front = LayerFront(plain, getattr(layer, "floats_per_row", 2 * problem.layout.width))
    width = plain.width + flags.shape[1]
    return HidingInput(problem.layout, problem.training.hiding, width, problem.device), front
