"""Run torch code once, and from then on repeat only its arithmetic, in the same memory.

A small network's step spends most of its time in Python, autograd, views and allocation, which
come out the same at every step. This is to a CPU what a CUDA graph is to a GPU.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import torch
from torch import Tag, Tensor
from torch._ops import OpOverload
from torch.utils._python_dispatch import TorchDispatchMode

_DEPENDS_ON_VALUES = {Tag.data_dependent_output, Tag.dynamic_output_shape}


class Replay:
    """Calls `function`. Each call of this object then updates `result` from the same tensors.

    The function may keep no state in Python, and nothing that it does may depend on the values.
    """

    def __init__(self, function: Callable[[], Tensor]) -> None:
        with _Recorder() as recorder:
            self.result = function()
        self._calls = recorder.calls

    def __call__(self) -> Tensor:
        with torch.inference_mode():
            for call in self._calls:
                call()
        return self.result


class _Recorder(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()
        self.calls: list[Callable[[], object]] = []

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or torch would import its compiler, which takes seconds

    def __torch_dispatch__(
        self, operation: OpOverload, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if _DEPENDS_ON_VALUES.intersection(operation.tags):
            raise TypeError(f"{operation} depends on a tensor's values, so it cannot be replayed")
        args = _with_numbers_as_tensors(operation, args)
        result = operation(*args, **(kwargs or {}))
        if operation.is_view or Tag.inplace_view in operation.tags:
            return result  # it goes on looking at the same memory
        # Aliases, since a later call may reshape a tensor in place.
        given, outputs = _aliases(args), list(_tensors(_aliases(result)))
        keywords = {name: _aliases(value) for name, value in (kwargs or {}).items()}
        if operation._schema.is_mutable:
            self.calls.append(partial(operation._op, *given, **keywords))
        elif not _memory(outputs) & _memory(_tensors(given)):
            self.calls.append(_writing_into(outputs, operation, given, keywords))
        return result


def _writing_into(
    outputs: list[Tensor], operation: OpOverload, args: Any, kwargs: dict[str, Any]
) -> Callable[[], object]:
    if operation in (torch.ops.aten.clone.default, torch.ops.aten._to_copy.default):
        return partial(outputs[0].copy_, args[0])
    if found := _with_out_arguments(operation):
        return partial(found[0]._op, *args, **kwargs, **dict(zip(found[1], outputs, strict=True)))

    def compute_and_copy() -> None:
        for output, value in zip(outputs, _tensors(operation(*args, **kwargs)), strict=True):
            output.copy_(value)

    return compute_and_copy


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


def _with_numbers_as_tensors(operation: OpOverload, args: Any) -> list[Any]:
    """Torch would otherwise convert them at every call, which takes longer than the call."""
    like, arguments = next(_tensors(args), None), operation._schema.arguments
    if like is None or not like.is_floating_point():
        return args
    return [
        like.new_tensor(value)
        if isinstance(value, int | float) and isinstance(argument.type, torch.TensorType)
        else value
        for value, argument in zip(args, arguments, strict=False)
    ]


def _aliases(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_aliases(each) for each in value]
    return value.detach() if isinstance(value, Tensor) else value


def _tensors(value: Any) -> Iterator[Tensor]:
    if isinstance(value, list | tuple):
        for each in value:
            yield from _tensors(each)
    elif isinstance(value, Tensor):
        yield value


def _memory(tensors: Any) -> set[int]:
    return {each.untyped_storage().data_ptr() for each in tensors if each.numel()}
