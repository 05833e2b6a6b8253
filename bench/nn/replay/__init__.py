"""Run torch code once, and from then on repeat only its arithmetic, in the same memory.

A small network's step spends most of its time in Python, autograd, views and allocation, which
come out the same at every step.
"""

from collections.abc import Callable

from torch import Tensor

from missmark.nn.replay.programs import program
from missmark.nn.replay.pruning import needed_for, without_constants
from missmark.nn.replay.quick_calls import quickest
from missmark.nn.replay.recording import Recorder

DEVICES = "cpu", "cuda"


class Replay:
    """Calls `function`. Each call of this object then updates `result` from the same tensors.

    The function may keep no state in Python, and nothing that it does may depend on the values.
    """

    def __init__(self, function: Callable[[], Tensor]) -> None:
        with Recorder() as recorder:
            self.result = function()
        calls = without_constants(recorder.calls, recorder.numbers)
        # Kept, since a graph knows its tensors only by their addresses.
        self._quick = {call: quickest(call) for call in needed_for(calls, [self.result])}
        self._whole, self._edits = (
            program([self._quick[call] for call in chosen], self.result.device)
            for chosen in (self._quick, needed_for(calls, []))
        )

    def __call__(self) -> Tensor:
        self._whole()
        return self.result

    def without_result(self) -> None:
        """Repeat only the function's edits to tensors from outside it."""
        self._edits()
