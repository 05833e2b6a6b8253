"""Choose the device without importing torch, where that can be avoided."""

import ctypes
from contextlib import suppress

from missmark.core.errors import InputError, unknown

DEVICES = ("auto", "cpu", "cuda")


def local_gpus() -> int:
    """Torch takes seconds to import, so it is asked only where there is a driver."""
    for driver in ("libcuda.so.1", "nvcuda.dll"):
        with suppress(OSError):
            ctypes.CDLL(driver)
            import torch

            # It counts cards even if their driver is too old to use.
            return torch.cuda.device_count() if torch.cuda.is_available() else 0
    return 0


def chosen_device(asked: str, address: str | None) -> str:
    """A cluster's GPUs are not known until it is joined, so there `auto` means the CPUs."""
    if asked not in DEVICES:
        raise unknown("device", asked, DEVICES)
    if asked == "cpu" or address:
        return "cuda" if asked == "cuda" else "cpu"
    if local_gpus():
        return "cuda"
    if asked == "cuda":
        raise InputError(
            "--device cuda: torch finds no GPU here. It needs an NVIDIA driver and a CUDA build "
            "of torch; --device cpu runs without"
        )
    return "cpu"
