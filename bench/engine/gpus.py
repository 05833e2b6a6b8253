"""Choose the device without importing torch, where that can be avoided."""

import ctypes
from collections.abc import Callable
from contextlib import suppress

from missmark.core.errors import InputError, unknown

DEVICES = ("auto", "cpu", "cuda")
NO_GPU = "torch finds no GPU here. It needs an NVIDIA driver and a CUDA build of torch"


def local_gpus() -> int:
    """Torch takes seconds to import, so it is asked only where there is a driver."""
    for driver in ("libcuda.so.1", "nvcuda.dll"):
        with suppress(OSError):
            ctypes.CDLL(driver)
            import torch

            # `device_count` alone would count cards whose driver is too old to use.
            return torch.cuda.device_count() if torch.cuda.is_available() else 0
    return 0


def chosen_device(asked: str, address: str | None, say: Callable[[str], object]) -> str:
    """A cluster's GPUs are not known until it is joined, so there `auto` means the CPUs."""
    if asked not in DEVICES:
        raise unknown("device", asked, DEVICES)
    if asked == "cpu" or address:
        return "cuda" if asked == "cuda" else "cpu"
    cards = local_gpus()
    trouble = _trouble(cards) if cards else NO_GPU
    if trouble is None:
        return "cuda"
    if asked == "cuda":
        raise InputError(f"--device cuda: {trouble}; --device cpu runs without")
    if cards:
        say(f"Using the CPUs, since {trouble}.")
    return "cpu"


def _trouble(cards: int) -> str | None:
    """Ray may give a job any of the cards, so each must work."""
    from missmark.engine.gpu_trial import why_unfit

    for card in range(cards):
        if reason := why_unfit(f"cuda:{card}"):
            hint = ". CUDA_VISIBLE_DEVICES can name the other cards" if cards > 1 else ""
            return f"a trial fit failed on GPU {card} ({reason}){hint}"
    return None
