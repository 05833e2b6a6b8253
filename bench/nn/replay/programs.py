"""Run a list of calls as one: in a loop on a CPU, and as a graph on a GPU."""

from functools import cache, partial

import numpy as np
import torch

from missmark.nn.replay.quick_calls import Quick


def program(calls: list[Quick], device: torch.device) -> Quick:
    if device.type != "cuda":
        return partial(_run, calls)
    graph = torch.cuda.CUDAGraph()
    # Not `torch.cuda.graph`, which would wait for the card and empty its cache every time.
    with torch.cuda.stream(_side_stream(device)):
        graph.capture_begin()
        try:
            _run(calls)
        finally:
            graph.capture_end()
    return graph.replay


@np.errstate(all="ignore")  # as in torch, a network that diverges raises no warning
def _run(calls: list[Quick]) -> None:
    with torch.inference_mode():
        for call in calls:
            call()


@cache
def _side_stream(device: torch.device) -> torch.cuda.Stream:
    """The default stream cannot be captured, and cuBLAS keeps a workspace for each new one."""
    return torch.cuda.Stream(device)
