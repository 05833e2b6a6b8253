"""Run torch code once, and from then on repeat only its arithmetic, in the same memory.

A small network's step spends most of its time in Python, autograd, views and allocation, which
come out the same at every step. This is to a CPU what a CUDA graph is to a GPU.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from missmark.nn.replay.pruning import needed_for, without_constants
from missmark.nn.replay.quick_calls import quickest
from missmark.nn.replay.recording import Recorder


class Replay:
    """Calls `function`. Each call of this object then updates `result` from the same tensors.

    The function may keep no state in Python, and nothing that it does may depend on the values.
    """

    def __init__(self, function: Callable[[], Tensor]) -> None:
        with Recorder() as recorder:
            self.result = function()
        calls = without_constants(recorder.calls, recorder.numbers)
        calls, edits = needed_for(calls, [self.result]), set(needed_for(calls, []))
        self._whole = list(map(quickest, calls))
        self._edits = [each for each, call in zip(self._whole, calls, strict=True) if call in edits]

    def __call__(self) -> Tensor:
        _run(self._whole)
        return self.result

    def without_result(self) -> None:
        """Repeat only the function's edits to tensors from outside it."""
        _run(self._edits)


@np.errstate(all="ignore")  # as in torch, a network that diverges raises no warning
def _run(calls: list[Callable[[], object]]) -> None:
    with torch.inference_mode():
        for call in calls:
            call()
