"""How much work suits a device at one time."""

from typing import NamedTuple

import torch
from torch import Generator

from missmark.core.training import JOBS_PER_GPU

BYTES_PER_FLOAT = 64
"""Of a card's memory for each activation: its gradient, temporaries and waiting batches too."""


class Room(NamedTuple):
    """In activations."""

    stack: int
    """Of one step. On a CPU, a larger stack leaves the cache and gains nothing."""
    fed: int
    """Of the steps whose batches are gathered at a time."""
    predicted: int


def room_on(device: torch.device) -> Room:
    if device.type == "cpu":
        return Room(stack=2**21, fed=2**21, predicted=2**22)
    memory = torch.cuda.get_device_properties(device).total_memory // JOBS_PER_GPU
    floats = memory // BYTES_PER_FLOAT
    return Room(stack=floats, fed=floats, predicted=min(floats, 2**26))


def device_of(module: torch.nn.Module) -> torch.device:
    return next(module.parameters()).device


def seeded(device: torch.device, seed: int) -> Generator:
    return Generator(device).manual_seed(seed)
