"""Same-shaped networks as one: their weights side by side, and Adam over all of them."""

import copy
from collections import OrderedDict
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from missmark.nn.modules import Plain
from missmark.nn.replay import Replay
from missmark.nn.spec import Trainable, whole_vectors

BETAS = 0.9, 0.999
EPSILON = 1e-8
AVERAGED_SHARE = 0.05
"""Checked and kept weights are a running mean over about this share of the steps so far."""


class Stack:
    """Each member's weights are one row of a matrix, so a step costs the same few calls for all."""

    def __init__(self, networks: Sequence[Trainable]) -> None:
        rows = [nn.utils.parameters_to_vector(network.parameters()) for network in networks]
        size = len(rows[0])
        self.weights = nn.functional.pad(
            torch.stack(rows).detach(), (0, whole_vectors(size) - size)
        )
        self.average = self.weights.clone()
        self._moments = torch.zeros_like(self.weights), torch.zeros_like(self.weights)
        self._template = networks[0]
        self._buffers = {id(buffer): buffer.clone() for buffer in networks[0].buffers()}
        # Each module has a dozen empty tables of hooks, which would take most of a copy's time.
        tables = (value for module in networks[0].modules() for value in vars(module).values())
        self._unused = {id(t): t for t in tables if isinstance(t, OrderedDict) and not t}
        self._steps = 0
        # A plugin's module may keep state in Python or branch on its input: replay would miss it.
        plain = (each for each in networks[0].modules() if isinstance(each, Plain))
        self._replays = self.weights.is_cpu and all(each.takes_stacks for each in plain)
        self._replay: Replay | None = None
        self._batch: list[Tensor] = []
        self._trainable = torch.zeros_like(self.weights[0])
        for own, flags in zip(
            networks[0].parameters(), _views(networks[0], self._trainable), strict=True
        ):
            flags.fill_(own.requires_grad)
        self._bind()

    def step(self, batch: Sequence[Tensor], rate: float, decay: float) -> Tensor:
        """One step of Adam. Returns each member's mean loss."""
        loss = self._replayed(batch) if self._replays else self._backpropagate(batch)
        self._update(rate, decay)
        return loss

    def _backpropagate(self, batch: Sequence[Tensor]) -> Tensor:
        loss = self._learning.loss(*batch).mean(-1)
        gradients = torch.autograd.grad(loss.sum(), self._leaves, materialize_grads=True)
        torch._foreach_copy_(self._slots, gradients)
        return loss.detach()

    def _replayed(self, batch: Sequence[Tensor]) -> Tensor:
        if self._replay and [each.shape for each in batch] == [each.shape for each in self._batch]:
            for kept, tensor in zip(self._batch, batch, strict=True):
                kept.copy_(tensor)
            return self._replay().clone()
        self._batch = [each.clone(memory_format=torch.contiguous_format) for each in batch]
        self._replay = Replay(lambda: self._backpropagate(self._batch))
        return self._replay.result.clone()

    def _update(self, rate: float, decay: float) -> None:
        self._steps += 1
        if decay:
            self._gradient.addcmul_(self.weights, self._trainable, value=decay)
        first, second = self._moments
        first.lerp_(self._gradient, 1 - BETAS[0])
        second.lerp_(self._gradient.square_(), 1 - BETAS[1])
        unbias = (1 - BETAS[1] ** self._steps) ** 0.5
        size = rate * unbias / (1 - BETAS[0] ** self._steps)
        # The root of zero takes a slow path in the maths library.
        root = second.clamp_(min=1e-36).sqrt()
        self.weights.addcdiv_(first, root.add_(EPSILON * unbias), value=-size)
        self.average.lerp_(self.weights, 1 / (1 + AVERAGED_SHARE * (self._steps - 1)))

    @torch.no_grad()
    def check(self, batch: Sequence[Tensor]) -> Tensor:
        return self._averaged.check(*batch)

    def snapshot(self, member: int) -> list[Tensor]:
        return [self.average[member].clone(), *(value.clone() for value in self._buffers.values())]

    @staticmethod
    @torch.no_grad()
    def restore(network: Trainable, snapshot: list[Tensor]) -> None:
        values = [*_views(network, snapshot[0]), *snapshot[1:]]
        for target, value in zip([*network.parameters(), *network.buffers()], values, strict=True):
            target.copy_(value)
        network.eval()

    def keep(self, members: list[int]) -> None:
        self.weights, self.average = self.weights[members], self.average[members]
        self._moments = self._moments[0][members], self._moments[1][members]
        self._bind()

    def _bind(self) -> None:
        self._replay = None
        self._learning = self._viewing(self.weights).train()
        self._averaged = self._viewing(self.average).eval()
        self._gradient = torch.zeros_like(self.weights)
        slots = zip(
            self._learning.parameters(), _views(self._template, self._gradient), strict=True
        )
        self._leaves, self._slots = zip(*(s for s in slots if s[0].requires_grad), strict=True)

    def _viewing(self, weights: Tensor) -> Trainable:
        """A copy of the network whose parameters are views of `weights`."""
        pairs = zip(self._template.parameters(), _views(self._template, weights), strict=True)
        views = {id(own): nn.Parameter(view, own.requires_grad) for own, view in pairs}
        return copy.deepcopy(self._template, {**views, **self._buffers, **self._unused})


def _views(network: Trainable, weights: Tensor) -> list[Tensor]:
    """The last axis of `weights`, cut into the network's parameters."""
    views, start = [], 0
    for parameter in network.parameters():
        part = weights[..., start : start + parameter.numel()]
        views.append(part.view((*weights.shape[:-1], *parameter.shape)))
        start += parameter.numel()
    return views
