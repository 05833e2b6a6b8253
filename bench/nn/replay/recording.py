"""Note each operation that torch code performs, with the memory that it reads and writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tag, Tensor
from torch._ops import OpOverload
from torch.utils._python_dispatch import TorchDispatchMode

aten = torch.ops.aten
_DEPENDS_ON_VALUES = {Tag.data_dependent_output, Tag.dynamic_output_shape}
_TAKES_ONLY_A_SHAPE = {aten.ones_like, aten.zeros_like, aten.new_ones, aten.new_zeros}


@dataclass(eq=False)
class Call:
    operation: OpOverload
    args: list[Any]
    kwargs: dict[str, Any]
    outputs: list[Tensor]
    """The tensors that it made or, if it works in place, those that it edited."""

    def __post_init__(self) -> None:
        self.in_place = self.operation._schema.is_mutable
        given = [self.args, list(self.kwargs.values())]
        self.reads = memory([] if self.operation.overloadpacket in _TAKES_ONLY_A_SHAPE else given)
        self.writes = memory(self.outputs)


class Recorder(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()
        self.calls: list[Call] = []
        self.numbers: list[Tensor] = []
        """The tensors that stand for Python's numbers in those calls."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or torch would import its compiler, which takes seconds

    def __torch_dispatch__(
        self, operation: OpOverload, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if _DEPENDS_ON_VALUES.intersection(operation.tags):
            raise TypeError(f"{operation} depends on a tensor's values, so it cannot be replayed")
        args, kwargs = self._with_numbers_as_tensors(operation, args), kwargs or {}
        result = operation(*args, **kwargs)
        if operation.is_view or Tag.inplace_view in operation.tags:
            return result  # it goes on looking at the same memory
        if operation._schema.is_mutable:
            outputs = _edited(operation, args, kwargs)
        elif memory(outputs := result) & memory(args):
            return result  # a view that does not declare itself
        # Aliases, since a later call may reshape a tensor in place.
        keywords = {name: _aliases(value) for name, value in kwargs.items()}
        self.calls.append(Call(operation, _aliases(args), keywords, [*tensors(_aliases(outputs))]))
        return result

    def _with_numbers_as_tensors(self, operation: OpOverload, args: Any) -> list[Any]:
        """Torch would otherwise convert them at every call, which takes longer than the call."""
        like, args = next(tensors(args), None), list(args)
        if like is None or not like.is_floating_point():
            return args
        for place, (value, wanted) in enumerate(
            zip(args, operation._schema.arguments, strict=False)
        ):
            if isinstance(value, int | float) and isinstance(wanted.type, torch.TensorType):
                args[place] = like.new_tensor(value)
                self.numbers.append(args[place])
        return args


def tensors(value: Any) -> Iterator[Tensor]:
    if isinstance(value, list | tuple):
        for each in value:
            yield from tensors(each)
    elif isinstance(value, Tensor):
        yield value


def memory(value: Any) -> set[int]:
    """The addresses of the blocks that these tensors are views of."""
    return {each.untyped_storage().data_ptr() for each in tensors(value) if each.numel()}


def _edited(operation: OpOverload, args: list[Any], kwargs: dict[str, Any]) -> list[Any]:
    arguments = operation._schema.arguments
    given = dict(zip((each.name for each in arguments), args, strict=False)) | kwargs
    return [given.get(each.name) for each in arguments if each.is_write]


def _aliases(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_aliases(each) for each in value]
    return value.detach() if isinstance(value, Tensor) else value
