"""Building blocks that work alone and in a stack.

Activations are features by rows: with rows last, a narrow layer still fills the vector units,
which makes it several times faster.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.func import functional_call, vmap

from missmark.core.training import Activation

ACTIVATIONS: dict[Activation, Callable[[Tensor], Tensor]] = {
    "relu": torch.relu_,
    "elu": nn.functional.elu,
    "silu": nn.functional.silu,
    "sigmoid": torch.sigmoid,
}


def affine(weight: Tensor, bias: Tensor, x: Tensor) -> Tensor:
    if weight.ndim == 2:
        return torch.addmm(bias, weight, x)
    if weight.shape[-1] == 1:
        return torch.addcmul(bias, weight, x)
    return _StackedAffine.apply(weight, bias, x)


class _StackedAffine(torch.autograd.Function):
    """`baddbmm`, with each product in the form that is fastest for narrow layers.

    For a vector, the maths library picks its routine by the size of the stack, which would change
    a member's bits. So a layer with one output multiplies and sums.
    """

    @staticmethod
    def forward(context: Any, weight: Tensor, bias: Tensor, x: Tensor) -> Tensor:
        context.save_for_backward(weight, x)
        if weight.shape[-2] == 1:
            return (weight.mT * x).sum(-2, keepdim=True).add_(bias)
        return torch.baddbmm(bias, weight, x)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        (weight, x), needs_x = context.saved_tensors, context.needs_input_grad[2]
        if weight.shape[-2] == 1:
            of_weight = (x * gradient).sum(-1).unsqueeze(-2)
            of_x = weight.mT * gradient if needs_x else None
        else:
            tall = weight.shape[-2] > weight.shape[-1]
            of_weight = (x @ gradient.mT).mT if tall else gradient @ x.mT
            of_x = weight.mT @ gradient if needs_x else None
        return of_weight, gradient.sum(-1, keepdim=True), of_x


class Dense(nn.Module):
    scales: Tensor | None

    def __init__(self, inputs: int, outputs: int, scales: Tensor | None = None) -> None:
        """An input with a small scale starts with less say, and the prior holds it back more."""
        super().__init__()
        self.register_buffer("scales", scales)
        bound = inputs**-0.5
        self.weight = nn.Parameter(torch.empty(outputs, inputs).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.empty(outputs, 1).uniform_(-bound, bound))

    def forward(self, x: Tensor) -> Tensor:
        weight = self.weight if self.scales is None else self.weight * self.scales
        return affine(weight, self.bias, x)


class Mlp(nn.Module):
    def __init__(
        self, widths: Sequence[int], activation: Activation, input_scales: Tensor | None = None
    ) -> None:
        super().__init__()
        first, *rest = pairwise(widths)
        self.layers = nn.ModuleList([Dense(*first, input_scales), *(Dense(*each) for each in rest)])
        self.activation = activation

    @property
    def output_bias(self) -> Tensor:
        """For choosing where the outputs start."""
        return self.layers[-1].get_parameter("bias").data

    def forward(self, x: Tensor) -> Tensor:
        first, *rest = self.layers
        x = first.forward(x)
        for layer in rest:
            x = layer.forward(ACTIVATIONS[self.activation](x))
        return x


class Plain(nn.Module):
    """Any torch module, written with no thought of stacks. Its inputs are rows by features.

    Its class may set `takes_stacks = True` if it also works with a leading member axis on its
    parameters and inputs, and does the same whatever their values. That spares the cost of `vmap`,
    and lets its steps be replayed. With `False` it trains alone.
    """

    def __init__(self, module: nn.Module, *example: Tensor) -> None:
        super().__init__()
        self.module = module
        with torch.no_grad():
            output = module.eval()(*example)
        if not isinstance(output, Tensor) or output.shape[:-1] != example[0].shape[:1]:
            raise TypeError(f"{type(module).__name__}.forward must return rows by features")
        self.width = output.shape[1]
        # Not inherited, since a subclass has a `forward` of its own.
        self.takes_stacks = vars(type(module)).get("takes_stacks")
        self.stackable = self.takes_stacks is not False and self._stacks_exactly(example)

    def forward(self, *inputs: Tensor) -> Tensor:
        if inputs[0].ndim == 2 or (self.stackable and self.takes_stacks):
            return self.module(*inputs)
        parameters = dict(self.module.named_parameters())
        if self.stackable:
            return vmap(self._call)(parameters, inputs)
        alone = {name: value[0] for name, value in parameters.items()}
        return self._call(alone, tuple(value[0] for value in inputs))[None]

    def _call(self, parameters: dict[str, Any], inputs: tuple[Tensor, ...]) -> Tensor:
        return functional_call(self.module, parameters, inputs)

    def _stacks_exactly(self, example: tuple[Tensor, ...]) -> bool:
        """Dropout, batch norm and branches on the data fail under vmap, and a layer of one unit
        gets other bits in another stack. All of those train alone."""
        self.module.train()
        try:
            alone, stacked = (self._first_member(example, size) for size in (1, 3))
        except RuntimeError:
            return False
        return all(map(torch.equal, alone, stacked))

    def _first_member(self, example: tuple[Tensor, ...], size: int) -> list[Tensor]:
        """Its output and gradients, in a stack of copies."""

        def stacked(value: Tensor) -> Tensor:
            return torch.stack([value.detach()] * size).requires_grad_(value.requires_grad)

        parameters = {name: stacked(value) for name, value in self.module.named_parameters()}
        call = self._call if self.takes_stacks else vmap(self._call)
        output = call(parameters, tuple(map(stacked, example)))
        if output.requires_grad:
            (output * (output.detach() + 1)).sum().backward()
        gradients = [value.grad for value in parameters.values() if value.grad is not None]
        return [value[0] for value in (output, *gradients)]
