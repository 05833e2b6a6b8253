"""What a strategy can await while it fits.

Awaiting suspends the fit, which lets a `Scheduler` gather the same request from many trials.
"""

from collections.abc import Callable, Coroutine, Generator, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

import numpy as np

from missmark.core.fingerprints.values import value_fingerprint
from missmark.core.problem import Problem
from missmark.core.training import Training

type Fitting[T] = Coroutine[Any, Any, T]


class Request:
    def __await__(self) -> Generator["Request", Any, Any]:
        return (yield self)


@dataclass
class Share(Request):
    key: Hashable
    problem: Problem
    start: Callable[[Problem], Fitting[Any]]


@dataclass
class Train(Request):
    spec: Any
    """A `TrainingSpec` of the `nn` layer."""


@dataclass
class Together(Request):
    fits: list[Fitting[Any]]
    same_seed: bool


async def share[T](problem: Problem, fit: Callable[..., Fitting[T]], *settings: Any) -> T:
    """The result of `fit(problem, *settings)`, computed once a trial whoever asks.

    The fit gets the problem without the caller's learner, `indicator` or `training`. Other callers
    get the same result, so it must not be changed.
    """
    layout = replace(problem.layout, flagged=())
    common = replace(problem, layout=layout, n_flags=0, learner=None, training=Training())
    given = problem.train, problem.validation, layout, problem.metric, problem.seed
    key = (given, fit, _by_value(settings))
    return await Share(key, common, lambda common: fit(common, *settings))


async def together[T](fits: Iterable[Fitting[T]], same_seed: bool = False) -> list[T]:
    """Run several fits side by side, so that their networks can train as one batch (a stack).

    Each gets global random streams of its own. With `same_seed`, each gets the streams that it
    would have had alone, which takes that luck out of a comparison between them.
    """
    return await Together(list(fits), same_seed)


class Transform[T]:
    """A fitted function of rows, such as an imputer, that caches its output by array identity."""

    def __init__(self, function: Callable[[np.ndarray], T]) -> None:
        self._function: Callable[[np.ndarray], T] | None = function
        self._known: list[tuple[np.ndarray, T]] = []
        self._reused: np.ndarray | None = None

    def __call__(self, x: np.ndarray) -> T:
        for rows, output in self._known:
            if rows is x:
                return output
        assert self._function, "a settled transform takes only the trial's own arrays, whole"
        output = self._function(x)
        if x is self._reused:
            self._known.append((x, output))
        return output

    @contextmanager
    def reusing(self, x: np.ndarray) -> Iterator[None]:
        """Inside, the output for these rows is computed at most once. Then it is freed."""
        self._reused = x
        try:
            yield
        finally:
            self._reused = None
            self._known = [(rows, output) for rows, output in self._known if rows is not x]

    def remember(self, x: np.ndarray, output: T | None = None) -> None:
        self._known.append((x, self(x) if output is None else output))

    def settle(self, test: np.ndarray) -> None:
        """Cache the output for the test rows, which come last, and free the model's memory."""
        self.remember(test)
        self._function = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_known": []}


def _by_value(value: Any) -> Hashable:
    """A key made from the contents, since Python reuses the `id` of a temporary array."""
    if is_dataclass(value) and not isinstance(value, type):
        return type(value), _by_value([getattr(value, field.name) for field in fields(value)])
    if isinstance(value, Mapping):
        return frozenset((key, _by_value(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return type(value), tuple(map(_by_value, value))
    # With its type, since 1 and 1.0 can mean a count and a share.
    plain = value is None or isinstance(value, str | int | float | type)
    kind: Hashable = value.__class__
    return kind, value if plain else value_fingerprint(value)
