"""Same-shaped networks as one: their weights side by side, and Adam over all of them."""

import copy
from collections import OrderedDict
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from missmark.nn.modules import Plain
from missmark.nn.replay import Replay
from missmark.nn.spec import Trainable, whole_vectors

BETAS = 0.9, 0.999
EPSILON = 1e-8
AVERAGED_SHARE = 0.05
"""Checked and kept weights are a running mean over about this share of the steps so far."""
MEASURED_EVERY = 8
"""The gradient needs only part of the loss, so a replay works the rest out at some steps alone."""


class Stack:
    """Each member's weights are one row of a matrix, so a step costs the same few calls for all."""

    def __init__(self, networks: Sequence[Trainable], decay: float) -> None:
        """`decay` times the weights is added to the gradient."""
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
        self._steps, self._decay, self._one = 0, decay, self.weights.new_ones(())
        # A plugin's module may keep state in Python or branch on its input: replay would miss it.
        plain = (each for each in networks[0].modules() if isinstance(each, Plain))
        self._replays = self.weights.is_cpu and all(each.takes_stacks for each in plain)
        self._replay: Replay | None = None
        self._batch: list[Tensor] = []
        self._losses: list[Tensor] = []
        self._trainable = torch.zeros_like(self.weights[0])
        for own, flags in zip(
            networks[0].parameters(), _views(networks[0], self._trainable), strict=True
        ):
            flags.fill_(own.requires_grad)
        self._bind()

    def learn(self, batches: Sequence[Tensor], rates: Sequence[float]) -> None:
        """A step of Adam for each of the `rates`, on batches whose first axis is the step."""
        gradients = self._replayed(batches) if self._replays else self._eager(batches)
        for _, rate in zip(gradients, rates, strict=True):
            self._update(rate)

    def recent_losses(self) -> list[float]:
        """Each member's mean training loss since this was last asked."""
        losses, self._losses = self._losses, []
        return torch.stack(losses, -1).mean(-1).tolist()

    def _eager(self, batches: Sequence[Tensor]) -> Iterator[None]:
        """Pauses with each batch's gradient in place, as `_replayed` does."""
        for batch in zip(*batches, strict=True):
            self._losses.append(self._backpropagate(batch))
            yield

    def _replayed(self, batches: Sequence[Tensor]) -> Iterator[None]:
        shapes = [each.shape[1:] for each in batches]
        if not self._replay or shapes != [each.shape for each in self._batch]:
            self._batch = [each[0].clone(memory_format=torch.contiguous_format) for each in batches]
            self._replay = Replay(lambda: self._backpropagate(self._batch))
            self._losses.append(self._replay.result.clone())
            yield
            batches = [each[1:] for each in batches]
        kept = [each.numpy() for each in self._batch]
        for batch in zip(*(each.numpy() for each in batches), strict=True):
            for array, values in zip(kept, batch, strict=True):
                array[...] = values
            if self._losses and self._steps % MEASURED_EVERY:
                self._replay.without_result()
            else:
                self._losses.append(self._replay().clone())
            yield

    def _backpropagate(self, batch: Sequence[Tensor]) -> Tensor:
        loss = self._learning.loss(*batch).mean(-1)
        gradients = torch.autograd.grad(loss.sum(), self._leaves, materialize_grads=True)
        torch._foreach_copy_(self._slots, gradients)
        return loss.detach()

    def _update(self, rate: float) -> None:
        self._steps += 1
        gradient, (first, second) = self._gradient, self._moments
        if self._decay:
            gradient.addcmul_(self.weights, self._trainable, value=self._decay)
        first.lerp_(gradient, 1 - BETAS[0])
        second.lerp_(gradient.mul_(gradient), 1 - BETAS[1])
        unbias = (1 - BETAS[1] ** self._steps) ** 0.5
        size = rate * unbias / (1 - BETAS[0] ** self._steps)
        # The root of zero takes a slow path in the maths library.
        root = torch.sqrt(second.clamp_min_(1e-36), out=self._root)
        root.add_(self._one, alpha=EPSILON * unbias)  # a number would first be made a tensor
        self.weights.addcdiv_(first, root, value=-size)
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
        self._gradient, self._root = torch.zeros_like(self.weights), torch.empty_like(self.weights)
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
