"""Same-shaped networks as one: their weights side by side, and Adam over all of them."""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor, nn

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
        self._steps = 0
        self._trainable = torch.zeros_like(self.weights[0])
        for own, flags in zip(
            networks[0].parameters(), _views(networks[0], self._trainable), strict=True
        ):
            flags.fill_(own.requires_grad)
        self._bind()

    def step(self, batch: Sequence[Tensor], rate: float, decay: float) -> Tensor:
        """One step of Adam. Returns the loss of each member and row."""
        loss = self._learning.loss(*batch)
        seed = torch.full_like(loss, 1 / loss.shape[-1])
        gradients = torch.autograd.grad(loss, self._leaves, seed, allow_unused=True)
        for slot, value in zip(self._slots, gradients, strict=True):
            slot.zero_() if value is None else slot.copy_(value)
        self._steps += 1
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
        return loss.detach()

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
        return copy.deepcopy(self._template, {**views, **self._buffers})


def _views(network: Trainable, weights: Tensor) -> list[Tensor]:
    """The last axis of `weights`, cut into the network's parameters."""
    views, start = [], 0
    for parameter in network.parameters():
        part = weights[..., start : start + parameter.numel()]
        views.append(part.view((*weights.shape[:-1], *parameter.shape)))
        start += parameter.numel()
    return views
