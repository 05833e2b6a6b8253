"""The quickest way to repeat a recorded call. Each gives the very bits that torch gave.

On a few hundred numbers, a call to NumPy takes a third of the time of one to torch. It is used
only where IEEE 754 fixes the result: sums, matrix products and the like round differently.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch._ops import OpOverload

from missmark.nn.replay.recording import Call, aten, tensors

Quick = Callable[[], object]

_ARITHMETIC: dict[str, tuple[np.ufunc, Callable[..., object]]] = {
    "add": (np.add, torch.add),
    "sub": (np.subtract, torch.sub),
    "mul": (np.multiply, torch.mul),
    "div": (np.divide, torch.div),
    "neg": (np.negative, torch.neg),
}
_BINDINGS: dict[OpOverload, Callable[..., object]] = {
    aten.addcmul.default: torch.addcmul,
    aten.baddbmm.default: torch.baddbmm,
    aten.bmm.default: torch.bmm,
    aten.cat.default: torch.cat,
    aten.exp.default: torch.exp,
    aten.log.default: torch.log,
    aten.sum.dim_IntList: torch.sum,
}
"""These read their arguments sooner than `torch.ops` does."""


def quickest(call: Call) -> Quick:
    operation, args, kwargs, outputs = call.operation, call.args, call.kwargs, call.outputs
    if operation is aten._foreach_copy_.default:
        copies = [_copy(x, out) for out, x in zip(*args[:2], strict=True)]
        return lambda: [copy() for copy in copies]
    if _is_a_copy(call):
        return _copy(args[0], outputs[0])
    if simple := _as_arithmetic(call):
        return _elementwise(*simple, outputs[0])
    if call.in_place:
        return partial(operation._op, *args, **kwargs)
    if operation in _BINDINGS:
        return partial(_BINDINGS[operation], *args, **kwargs, out=outputs[0])
    if operation.overloadpacket in (aten.zeros, aten.zeros_like, aten.new_zeros):
        return outputs[0].zero_
    if found := _with_out_arguments(operation):
        return partial(found[0]._op, *args, **kwargs, **dict(zip(found[1], outputs, strict=True)))

    def compute_and_copy() -> None:
        for output, value in zip(outputs, tensors(operation(*args, **kwargs)), strict=True):
            output.copy_(value)

    return compute_and_copy


def _is_a_copy(call: Call) -> bool:
    by_one = aten.mul.Scalar, aten.div.Scalar, aten.pow.Tensor_Scalar
    copies = aten.clone.default, aten._to_copy.default
    return call.operation in copies or (call.operation in by_one and call.args[1] == 1)


def _copy(x: Tensor, out: Tensor) -> Quick:
    if not x.dtype == out.dtype == torch.float32:
        return partial(out.copy_, x)
    return partial(out.numpy().__setitem__, ..., x.numpy())


def _as_arithmetic(call: Call) -> tuple[str, list[Any]] | None:
    """The name in `_ARITHMETIC` and the operands, if the call comes to just one of those."""
    name, args = call.operation.overloadpacket.__name__.rstrip("_"), call.args
    if call.kwargs or any(each.dtype != torch.float32 for each in tensors([args, call.outputs])):
        return None
    match [name, *args]:
        case ["add" | "sub" | "mul" | "div", _, _] | ["neg", _]:
            return name, args
        case ["rsub", x, number]:
            return "sub", [number, x]
        case ["pow", x, int() | float() as power] if power == 2:
            return "mul", [x, x]
    return None


def _elementwise(name: str, operands: list[Any], out: Tensor) -> Quick:
    in_numpy, in_torch = _ARITHMETIC[name]
    operands = [x if isinstance(x, Tensor) else out.new_tensor(x) for x in operands]
    in_order = all(
        x.numel() == 1 or (x.shape == out.shape and x.is_contiguous()) for x in (*operands, out)
    )
    if not in_order:  # torch is the faster at broadcasting
        return partial(in_torch, *operands, out=out)
    arrays = [x.numpy().reshape(()) if x.numel() == 1 else x.numpy() for x in operands]
    return partial(in_numpy, *arrays, out.numpy())


@cache
def _with_out_arguments(operation: OpOverload) -> tuple[OpOverload, list[str]] | None:
    """The overload that writes its results into given tensors, and its names for those."""

    def inputs(overload: OpOverload) -> list[tuple[str, str]]:
        return [(a.name, str(a.type)) for a in overload._schema.arguments if not a.is_out]

    packet = operation.overloadpacket
    for overload in (getattr(packet, name) for name in packet.overloads()):
        names = [argument.name for argument in overload._schema.arguments if argument.is_out]
        if len(names) == len(operation._schema.returns) and inputs(overload) == inputs(operation):
            return overload, names
    return None
