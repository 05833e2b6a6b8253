"""Keep a fit's result free of whatever else the process has done."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from threadpoolctl import threadpool_limits


def seed_globals(seed: int) -> None:
    """Torch layers draw their first weights from the global generator, and plugins may too."""
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    torch.default_generator.manual_seed(seed)


@contextmanager
def steady_environment() -> Iterator[None]:
    """Use one thread, since rounding depends on their number. Restore the caller's state after."""
    threads = torch.get_num_threads()
    states = random.getstate(), np.random.get_state(), torch.get_rng_state()  # noqa: NPY002
    try:
        with threadpool_limits(1), torch.enable_grad():
            torch.set_num_threads(1)
            yield
    finally:
        torch.set_num_threads(threads)
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002
        torch.set_rng_state(states[2])
