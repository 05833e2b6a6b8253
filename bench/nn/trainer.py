"""Train a stack. Each member has its own rows, seed, stopping point and best weights."""

import math
from collections.abc import Hashable, Iterator, Sequence
from pickle import PicklingError

import cloudpickle
import numpy as np
import torch
from torch import Tensor, nn

from missmark.core.problem import History
from missmark.nn.devices import device_of, room_on, seeded
from missmark.nn.modules import Plain
from missmark.nn.spec import TrainingSpec, whole_vectors
from missmark.nn.stack import Stack

LEAST_GAIN = 1e-3
"""A check restores patience only if it beats the last such one by this share."""
NEGLIGIBLE_LOSS = 0.05
_BOOKKEEPING = frozenset(vars(nn.Module())) - {"_buffers", "_forward_hooks", "_forward_pre_hooks"}


class Member:
    """One spec's progress."""

    def __init__(self, spec: TrainingSpec) -> None:
        self.spec = spec
        self.history = History()
        self.steps = 0
        self.cancelled = False
        self.error: Exception | None = None
        self.best: list[Tensor] | None = None
        self._device = device_of(spec.network)
        # Rows are shuffled by a stream of their own, so that a strategy that also draws random
        # numbers sees the same batches as one that does not.
        self._shuffler = torch.Generator().manual_seed(spec.seed)
        self._generator = seeded(self._device, spec.seed + 1)
        self._order = torch.empty(0, dtype=torch.long)
        self._best_loss = self._bar = math.inf
        self._stalled = 0

    def next_batches(self, steps: int) -> tuple[Tensor, ...]:
        """Rows come in shuffled passes over the table."""
        spec = self.spec
        count = steps * whole_vectors(spec.schedule.batch)
        feed = spec.rough if spec.rough and self.steps < spec.schedule.rough_steps else spec.train
        if len(self._order) < count:
            passes = range(math.ceil((count - len(self._order)) / feed.n_rows))
            shuffled = [torch.randperm(feed.n_rows, generator=self._shuffler) for _ in passes]
            self._order = torch.cat([self._order, *shuffled])
        rows, self._order = self._order[:count], self._order[count:]
        rows = rows.to(self._device, non_blocking=True)
        return feed.batches(rows.view(steps, -1), self._generator)

    def validation_batches(self) -> tuple[Tensor, ...]:
        chunks, size = _validation_shape(self.spec)
        rows = torch.arange(chunks * size, device=self._device) % self.spec.validation.n_rows
        return self.spec.validation.batches(rows.view(chunks, size), self._generator)

    def record(self, train_loss: float, checked: np.ndarray) -> bool:
        """Note a check of the validation rows, and say whether it is the best so far."""
        loss = self.spec.score(checked[..., : self.spec.validation.n_rows].T)
        self.history.steps.append(self.steps)
        self.history.train.append(train_loss)
        self.history.validation.append(loss)
        self._stalled += 1
        if loss < self._bar:
            self._bar, self._stalled = loss - LEAST_GAIN * max(loss, NEGLIGIBLE_LOSS), 0
        improved = loss < self._best_loss
        self._best_loss = loss if improved else self._best_loss
        return improved

    @property
    def finished(self) -> bool:
        schedule = self.spec.schedule
        out_of_patience = schedule.patience is not None and self._stalled >= schedule.patience
        return self.cancelled or out_of_patience or self.steps >= schedule.max_steps

    def conclude(self) -> None:
        if self.best is None:
            self.error = FloatingPointError(
                "the validation loss was never finite; `missmark check` may say why"
            )
            return
        Stack.restore(self.spec.network, self.best)
        schedule = self.spec.schedule
        if schedule.patience is not None and self.steps >= schedule.max_steps:
            self.history.hit_step_limit = self._stalled < schedule.patience


def train_stack(members: Sequence[Member]) -> Iterator[None]:
    """Train specs with equal `stack_key`, pausing before each stretch between two checks."""
    # Unused weights decay towards zero, and arithmetic on denormal numbers is very slow.
    torch.set_flush_denormal(True)
    try:
        yield from _train(members)
    finally:
        torch.set_flush_denormal(False)


def _train(members: Sequence[Member]) -> Iterator[None]:
    yield
    active, spec = list(members), members[0].spec
    schedule, step = spec.schedule, 0
    torch.default_generator.manual_seed(spec.seed)  # for dropout, which always trains alone
    stack = Stack([member.spec.network for member in members], schedule.decay)
    validation = _stacked([member.validation_batches() for member in members])
    fed_steps = _fed_steps(members)
    while active:
        stop = min(step + schedule.check_every, schedule.max_steps)
        while step < stop:
            steps = range(step + 1, min(step + fed_steps, stop) + 1)
            batches = _stacked([member.next_batches(len(steps)) for member in active])
            stack.learn(batches, list(map(schedule.rate_at, steps)))
            step = steps[-1]
        train_loss = stack.recent_losses()
        checked = torch.cat([stack.check(batch) for batch in zip(*validation, strict=True)], -1)
        for place, (member, outputs) in enumerate(zip(active, checked.cpu().numpy(), strict=True)):
            member.steps = step
            if member.record(train_loss[place], outputs):
                member.best = stack.snapshot(place)
        staying = [place for place, member in enumerate(active) if not member.finished]
        if len(staying) < len(active):
            active = [active[place] for place in staying]
            validation = [tensor[:, staying] for tensor in validation]
            stack.keep(staying)
        if active:
            yield
    for member in members:
        member.conclude()


def stack_key(spec: TrainingSpec) -> Hashable:
    """Equal for specs that differ only in their rows, seeds and weights."""
    modules = list(spec.network.modules())
    if any(isinstance(module, Plain) and not module.stackable for module in modules):
        return spec
    # A stack runs the first member's code for all, so whatever else the modules hold must agree.
    held = [{k: v for k, v in vars(module).items() if k not in _BOOKKEEPING} for module in modules]
    try:
        state = cloudpickle.dumps([_by_value(each) for each in held])
    except (TypeError, PicklingError):
        return spec
    shapes = [(value.shape, value.requires_grad) for value in spec.network.parameters()]
    sizes = spec.schedule, spec.floats_per_row, _validation_shape(spec)
    return tuple(map(type, modules)), state, tuple(shapes), sizes


def stack_size(spec: TrainingSpec, waiting: int) -> int:
    """How many of the waiting specs to take next, so that the stacks come out even."""
    most = _batches_in(room_on(device_of(spec.network)).stack, spec)
    return math.ceil(waiting / math.ceil(waiting / most))


def _fed_steps(members: Sequence[Member]) -> int:
    spec = members[0].spec
    device = device_of(spec.network)
    if device.type == "cpu":  # not by the size of the stack, which would change a member's draws
        return _batches_in(room_on(device).fed, spec)
    floats = sum(tensor.numel() for tensor in Member(spec).next_batches(1))
    return max(room_on(device).fed // (floats * len(members)), 1)


def _batches_in(floats: int, spec: TrainingSpec) -> int:
    return max(floats // (spec.schedule.batch * spec.floats_per_row), 1)


def _validation_shape(spec: TrainingSpec) -> tuple[int, int]:
    chunks = math.ceil(spec.validation.n_rows / (4 * spec.schedule.batch))
    return chunks, whole_vectors(math.ceil(spec.validation.n_rows / chunks))


def _stacked(batches: list[tuple[Tensor, ...]]) -> list[Tensor]:
    if len(batches) == 1:
        return [tensor.unsqueeze(1) for tensor in batches[0]]
    return [torch.stack(parts, dim=1) for parts in zip(*batches, strict=True)]


def _by_value(value: object) -> object:
    """A pickled tensor holds its address, so equal ones would differ."""
    if isinstance(value, dict):
        return {key: _by_value(item) for key, item in value.items()}
    return value.tolist() if isinstance(value, Tensor) else value
