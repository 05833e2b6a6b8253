"""A strategy with its settings and options: one line of a leaderboard."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from missmark.core.capacity import Capacity
from missmark.core.choosing import choose
from missmark.core.declaration import Declaration
from missmark.core.errors import InputError, Unsupported
from missmark.core.fingerprints.values import value_fingerprint
from missmark.core.problem import Predictor, Problem
from missmark.core.requests import together
from missmark.core.settings import check_settings, configure
from missmark.core.training import Training
from missmark.engine.adapters.calling import SUPPLIED
from missmark.engine.adapters.kinds import fit_kind

MOST_CANDIDATES = 1000


@dataclass(frozen=True, eq=False)
class StrategyConfig:
    name: str
    declaration: Declaration
    settings: Mapping[str, Any]
    tune: Mapping[str, Sequence[Any]]
    indicator: bool
    training: Training
    own_capacities: Sequence[Capacity] = ()
    """In place of the suite's."""

    @cached_property
    def fingerprint(self) -> str:
        """Of all that decides its scores, which its name does not."""
        options = dict(self.settings), dict(self.tune), self.indicator, asdict(self.training)
        return value_fingerprint([self.declaration.code, self.declaration.traits, *options])

    @cached_property
    def candidates(self) -> int:
        return math.prod(map(len, self.tune.values()))

    def capacities(self, offered: Sequence[Capacity]) -> list[Capacity]:
        if not self.declaration.network:
            return [None]
        follows_imputer = self.declaration.kind == "imputer"
        return [
            capacity
            for capacity in self.own_capacities or offered
            if capacity != "boosting" or follows_imputer
        ]

    def unfit_for(self, images: bool) -> str | None:
        declared = self.declaration.images
        if not images or declared is True:
            return None
        return f"{self.name} is not run on images: {declared or 'it is made for tables'}"

    async def fit(self, problem: Problem) -> Predictor:
        task = "classification" if problem.n_classes else "regression"
        if task not in self.declaration.tasks:
            raise Unsupported(f"{self.name} does not do {task}")
        if reason := self.unfit_for(problem.layout.image is not None):
            raise Unsupported(reason)
        problem = replace(
            problem,
            layout=replace(problem.layout, flagged=_flagged(problem) if self.indicator else ()),
            capacity=() if problem.capacity is None else problem.capacity,
            training=self.training,
        )
        if not self.tune:
            return await self._fit(problem, {})
        grid = _grid(self.tune)
        fitted = await together(self._try(problem, point) for point in grid)
        usable = [
            pair for pair in zip(grid, fitted, strict=True) if not isinstance(pair[1], Unsupported)
        ]
        if not usable:
            raise fitted[0]
        return choose(problem, usable)

    async def _try(self, problem: Problem, point: Mapping[str, Any]) -> Any:
        try:
            return await self._fit(problem, point)
        except Unsupported as reason:
            return reason

    async def _fit(self, problem: Problem, point: Mapping[str, Any]) -> Predictor:
        kind, cls = self.declaration.kind, self.declaration.cls
        return await fit_kind(kind, cls, {**self.settings, **point}, problem)


def configure_strategy(
    name: str,
    declaration: Declaration,
    settings: Mapping[str, Any] | None = None,
    tune: Mapping[str, Sequence[Any]] | None = None,
    indicator: bool | None = None,
    training: Mapping[str, Any] | None = None,
    capacities: Sequence[Capacity] = (),
) -> StrategyConfig:
    """Check everything that a user may have given."""
    settings, tune = settings or {}, tune or {}
    untouched = (
        not settings and not tune and isinstance(declaration.defined, str)
    )  # a built-in as it is
    if indicator and declaration.indicator is None:
        raise InputError("it already uses the mask, so `indicator` would change nothing")
    if both := sorted(settings.keys() & tune.keys()):
        raise InputError(f"{both[0]!r} is both set and tuned; keep one")
    if (training or capacities) and not declaration.network:
        raise InputError("it has no network, so it takes neither training nor capacities")
    tune = {key: values for key, values in declaration.tune.items() if key not in settings} | {
        **tune
    }
    if not 0 < math.prod(map(len, tune.values())) <= MOST_CANDIDATES:
        raise InputError(f"tune: the lists must give from 1 to {MOST_CANDIDATES} combinations")
    first = {key: values[0] for key, values in tune.items()}

    def checked(**changed: Any) -> dict[str, Any]:
        if untouched:
            return first | changed
        return check_settings(declaration.cls, {**settings, **first, **changed}, SUPPLIED)

    return StrategyConfig(
        name,
        declaration,
        {key: value for key, value in checked().items() if key in settings},
        {key: [checked(**{key: value})[key] for value in tune[key]] for key in sorted(tune)},
        bool(declaration.indicator if indicator is None else indicator),
        configure(Training, {**declaration.training, **(training or {})}),
        capacities,
    )


def _flagged(problem: Problem) -> tuple[int, ...]:
    """The mask of a column that is always, or never, observed in training teaches nothing."""
    if problem.layout.image:  # whole channels, which a convolution can take
        return tuple(range(problem.layout.width))
    holes = np.isnan(problem.train.x)
    return tuple(np.flatnonzero(holes.any(axis=0) & ~holes.all(axis=0)).tolist())


def _grid(tune: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(tune, values, strict=True)) for values in itertools.product(*tune.values())]
