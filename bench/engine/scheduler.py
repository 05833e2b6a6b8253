"""Run many fits as coroutines in one thread, and time each.

Work that they have in common is done once, and networks of one shape train as one batch (a stack).
"""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from missmark.core.hashing import derive_seed
from missmark.core.problem import Problem
from missmark.core.requests import Fitting, Share, Together, Train
from missmark.engine.randomness import seed_globals, steady_environment
from missmark.nn.trainer import Member, stack_key, stack_size, train_stack


class OutOfTime(Exception):
    pass


@dataclass(eq=False)
class Account:
    """The time spent on one cell, or on one shared fit."""

    fit_seconds: float = 0.0
    predict_seconds: float = 0.0
    uses: set["Account"] = field(default_factory=set)

    @property
    def seconds(self) -> float:
        return self.fit_seconds + self.predict_seconds

    def with_shared(self) -> set["Account"]:
        """This account and, once each, those of all the shared fits that it used."""
        return {self}.union(*(used.with_shared() for used in self.uses))


@dataclass(eq=False)
class ScheduledFit:
    fit: Fitting[Any]
    seed: int
    account: Account = field(default_factory=Account)
    shared_on: Problem | None = None
    done: bool = False
    value: Any = None
    """What to resume the fit with and, once it is done, its result."""
    error: BaseException | None = None
    """What to raise inside the fit and, once it is done, why it failed."""
    resumes: int = 0
    awaited: "ScheduledFit | list[ScheduledFit] | None" = None
    waiters: list["ScheduledFit"] = field(default_factory=list)


@dataclass
class Busy:
    """Announces the next stretch of work, which times out after this many seconds."""

    seconds: float


class Scheduler:
    def __init__(
        self,
        timeout: float | None = None,
        on_shared: Callable[[Problem, Any], None] = lambda problem, result: None,
    ) -> None:
        """`on_shared` sees each shared result as it is made; its time counts as prediction."""
        self._timeout = timeout
        self._on_shared = on_shared
        self._ready: deque[ScheduledFit] = deque()
        self._shared: dict[Hashable, ScheduledFit] = {}
        self._untrained: dict[Hashable, list[tuple[ScheduledFit, Member]]] = defaultdict(list)

    def run(self, tasks: list[ScheduledFit]) -> Iterator[ScheduledFit | Busy]:
        """Yield each of the tasks as it ends and, under a time-out, a `Busy` before any work."""
        self._ready.extend(tasks)
        given = set(tasks)
        while self._ready or self._untrained:
            if not self._ready:
                yield from self._train_one_stack()
                continue
            if self._timeout:
                yield Busy(self._timeout - self._ready[0].account.seconds)
            task = self._ready.popleft()
            self._advance(task)
            if task.done and task in given:
                yield task

    def close(self) -> None:
        """Abandon the fits that wait their turn. Python would warn of each that never began."""
        for task in self._ready:
            task.fit.close()

    def _advance(self, task: ScheduledFit) -> None:
        task.resumes += 1
        seed_globals(derive_seed(task.seed, task.resumes))
        started = time.perf_counter()
        try:
            request = task.fit.throw(task.error) if task.error else task.fit.send(task.value)
            task.value = task.error = None
            self._accept(task, request)
        except StopIteration as stop:
            task.done, task.value, task.error = True, stop.value, None
        except (Exception, SystemExit) as error:
            task.done, task.error = True, error
        task.account.fit_seconds += time.perf_counter() - started
        if task.done:
            self._finish(task)

    def _accept(self, task: ScheduledFit, request: object) -> None:
        match request:
            case Train(spec):
                self._untrained[stack_key(spec)].append((task, Member(spec)))
            case Share(key, problem, start):
                if key not in self._shared:
                    self._shared[key] = ScheduledFit(
                        start(problem), problem.seed, shared_on=problem
                    )
                    self._ready.appendleft(self._shared[key])
                task.account.uses.add(self._shared[key].account)
                self._wait(task, self._shared[key])
            case Together(fits, same_seed):
                own_seeds = (derive_seed(task.seed, task.resumes, n) for n in range(len(fits)))
                seeds = [task.seed] * len(fits) if same_seed else own_seeds
                children = [
                    ScheduledFit(*pair, task.account) for pair in zip(fits, seeds, strict=True)
                ]
                self._ready.extendleft(reversed(children))
                self._wait(task, children)
            case _:
                raise TypeError("a fit may only await share(), train() and together()")

    def _wait(self, task: ScheduledFit, awaited: ScheduledFit | list[ScheduledFit]) -> None:
        others = awaited if isinstance(awaited, list) else [awaited]
        if pending := next((other for other in others if not other.done), None):
            task.awaited = awaited
            pending.waiters.append(task)
            return
        task.error = next((other.error for other in others if other.error), None)
        task.value = [other.value for other in others] if others is awaited else others[0].value
        task.awaited = None
        self._ready.appendleft(task)

    def _finish(self, task: ScheduledFit) -> None:
        if task.shared_on and not task.error:
            started = time.perf_counter()
            try:
                self._on_shared(task.shared_on, task.value)
            except (Exception, SystemExit) as error:
                task.error = error
            task.account.predict_seconds += time.perf_counter() - started
        if self._over_time(task.account.seconds):
            task.error = OutOfTime()
        while task.waiters:
            waiter = task.waiters.pop()
            assert waiter.awaited
            self._wait(waiter, waiter.awaited)

    def _train_one_stack(self) -> Iterator[Busy]:
        key, waiting = next(iter(self._untrained.items()))
        size = stack_size(waiting[0][1].spec, len(waiting))
        stack, self._untrained[key] = waiting[:size], waiting[size:]
        if not self._untrained[key]:
            del self._untrained[key]
        yield from self._train(stack)

    def _train(self, stack: list[tuple[ScheduledFit, Member]]) -> Iterator[Busy]:
        members = [member for _, member in stack]
        started, failed = time.perf_counter(), False

        def share_of(member: Member) -> float:
            steps = sum(other.steps for other in members)
            return (time.perf_counter() - started) * member.steps / max(steps, 1)

        try:
            for _ in train_stack(members):
                if self._timeout:
                    for task, member in stack:
                        if not member.finished:
                            member.cancelled = self._over_time(
                                task.account.seconds + share_of(member)
                            )
                    yield Busy(self._timeout)
        except (Exception, SystemExit) as error:
            failed = True
            if len(stack) == 1:
                stack[0][0].error = error
        # Retrying by halves isolates a faulty network, and needs less GPU memory. This is outside
        # the handler, where the traceback would keep that memory.
        if failed and len(stack) > 1:
            for half in (stack[: len(stack) // 2], stack[len(stack) // 2 :]):
                yield from self._train([(task, Member(member.spec)) for task, member in half])
            return
        for task, member in stack:
            task.account.fit_seconds += share_of(member)
            task.value = member.history
            task.error = task.error or (OutOfTime() if member.cancelled else member.error)
            self._ready.append(task)

    def _over_time(self, seconds: float) -> bool:
        return self._timeout is not None and seconds > self._timeout


def complete[T](fit: Fitting[T], seed: int) -> T:
    """Drive one fit to its end."""
    with steady_environment():
        (task,) = Scheduler().run([ScheduledFit(fit, seed)])
    assert isinstance(task, ScheduledFit)
    if task.error:
        raise task.error
    return task.value
