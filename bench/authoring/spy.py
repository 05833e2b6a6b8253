"""Watch a plugin's methods, to catch what the harness's copies would otherwise hide."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from missmark.core.layout import Layout
from missmark.core.prediction import BrokenContract

WATCHED = ("fit", "fit_transform", "transform", "predict", "predict_proba", "forward")


def spied_on(cls: type, levels: tuple[int, ...]) -> type:
    """A subclass that raises `BrokenContract` when a call changes what it must not."""
    methods = {name: inspect.getattr_static(cls, name, None) for name in WATCHED}
    watched = {
        name: _watch(method, name, levels)
        for name, method in methods.items()
        if inspect.isfunction(method) and not inspect.iscoroutinefunction(method)
    }
    return type(cls.__name__, (cls,), watched)


def _watch(method: Callable[..., Any], name: str, levels: tuple[int, ...]) -> Callable[..., Any]:
    @functools.wraps(method)
    def watched(self: Any, *given: Any, **extras: Any) -> Any:
        before = [_copy(value) for value in given]
        output = method(self, *given, **extras)
        for old, new in zip(before, map(_copy, given), strict=True):
            if old is not None and not np.array_equal(old, new, equal_nan=True):
                raise BrokenContract(f"{name} changed its input: work on a copy")
        if name.endswith("transform"):
            rows, filled = before[0], np.asarray(output, float)
            if getattr(self, "fills_probabilities", False) and len(levels) == rows.shape[1]:
                rows = Layout(levels).expand(rows)
            seen = ~np.isnan(rows)
            kept = filled[..., : rows.shape[1]]
            if kept.shape == rows.shape and not np.allclose(kept[seen], rows[seen], atol=1e-5):
                raise BrokenContract(f"{name} changed observed cells: write only into the holes")
        return output

    return watched


def _copy(value: Any) -> Any:
    """A snapshot of an array. Under vmap this fails, so the trainer runs the layer unstacked."""
    if isinstance(value, torch.Tensor):
        return np.array(value.tolist())
    return np.array(value) if isinstance(value, np.ndarray) else None
