"""A small real fit on a device. Torch only warns of a card for which it has no kernels."""

import warnings

import torch
from torch import Tensor, nn

from missmark.nn.devices import seeded
from missmark.nn.spec import Trainable
from missmark.nn.stack import Stack

STEPS, ROWS, COLUMNS = 20, 32, 4


class _Linear(Trainable):
    def __init__(self) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(COLUMNS, 1))

    def loss(self, *batch: Tensor) -> Tensor:
        x, y = batch
        return ((x @ self.weight).squeeze(-1) - y).square()


def why_unfit(device: str) -> str | None:
    """What keeps networks from training on the device, or None if nothing does."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            first, last = _losses(torch.device(device))
        except Exception as error:  # torch raises many kinds, some straight from Exception
            # Its warning names the card and those that this build supports; the error does not.
            told = [str(each.message) for each in caught if "capability" in str(each.message)]
            lines = (told[0] if told else str(error)).strip().splitlines()
            return (lines[0] if lines else type(error).__name__).rstrip(".")
    return None if last < first / 2 else "a small network did not learn"


def _losses(device: torch.device) -> tuple[float, float]:
    """Draw, multiply, differentiate and step, and wait for the result: CUDA reports errors late."""
    stack = Stack([_Linear().to(device), _Linear().to(device)], decay=0)
    x = torch.randn(STEPS, 2, ROWS, COLUMNS, generator=seeded(device, 0), device=device)

    def mean_loss() -> float:
        stack.learn((x, x.sum(-1)), rates=[0.1] * STEPS)
        return sum(stack.recent_losses())

    return mean_loss(), mean_loss()
