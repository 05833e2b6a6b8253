"""Estimate the time and memory of cells, to cut them into jobs and to forecast a run.

Built-ins go by their measured `timings`. Plugins, and everything on images, go by the `cost` that
they declare. No estimate has any bearing on a result.
"""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from missmark.core.declaration import Declaration
from missmark.core.learner import Learner
from missmark.engine.plan import Cell, DatasetPlan
from missmark.engine.timings import UNITS, Shape, Timing, shared_timing_of, timing_of
from missmark.suite.strategy_config import StrategyConfig

CELL_SECONDS = 0.002
"""For scoring and storing a cell."""
DRAWS_SLOWING = 3
"""How many times longer a learner takes on weighted draws than on filled rows."""
STACK_SECONDS = 0.2
"""The fixed cost of a stack that has not been timed."""
LARGEST_STACK = 20
"""Beyond about this many members, a stack saves no more of each one's time."""


class Work(NamedTuple):
    """One fit of a trial."""

    seconds: float
    """What it adds to a job that already has its stack."""
    overhead: float = 0.0
    stack: Hashable = None
    """Fits with the same `stack` pay their `overhead` once a job."""

    def times(self, factor: float) -> "Work":
        return self._replace(seconds=factor * self.seconds)


class Costs:
    """Of the cells of one data set."""

    def __init__(self, plan: DatasetPlan) -> None:
        self._plan, classes = plan, len(plan.row_names.classes)
        self._shape = Shape(plan.rows, plan.dataset.shape[1], plan.width, classes)
        self._fits = cache(self._fits_of)

    def seconds(self, trials: Sequence[Sequence[Cell]]) -> float:
        """Of a job that holds these trials' cells."""
        work = [each for trial in trials for each in self._work(trial)]
        overheads = {each.stack: each.overhead for each in work}
        scoring = CELL_SECONDS * sum(map(len, trials))
        return sum(each.seconds for each in work) + sum(overheads.values()) + scoring

    def host_seconds(self, trials: Sequence[Sequence[Cell]]) -> float:
        """What the learners that are not networks take, which a GPU does not shorten."""
        pairs = ((cell.config, cell.learner) for trial in trials for cell in trial)
        return sum(
            self._learner_work(config, learner).seconds
            for config, learner in pairs
            if learner and not learner.is_network
        )

    def bytes(self, trial: Sequence[Cell]) -> int:
        """Each network holds the rows twice, and a shared fit many completions."""
        rows, columns, width, _ = self._shape
        if self._plan.images:  # in single precision, and with completions kept as codes
            return rows * columns * (20 + 12 * len(trial))
        fits = sum(cell.config.candidates(cell.learner) for cell in trial)
        return rows * (12 * width * fits + 150 * columns)

    def _work(self, trial: Sequence[Cell]) -> Iterable[Work]:
        fits: dict[Hashable, Work] = {}
        for cell in trial:
            fits |= self._fits(cell.config, cell.learner)
        return fits.values()

    def _fits_of(self, config: StrategyConfig, learner: Learner | None) -> dict[Hashable, Work]:
        """The fits behind a cell. Those with equal keys are done once a trial."""
        declaration, fits = config.declaration, dict[Hashable, Work]()
        if config.unfit_for(self._plan.images):
            return fits
        for member in config.members.get(self._plan.dataset.task, {}).values():
            fits |= self._fits(*member)
        cell, timing = config.identity(learner), self._timing(declaration)
        if timing and (shared := shared_timing_of(declaration)):
            fits[shared.name] = self._timed(shared, shared.name)
        if not timing:
            fits[config.fingerprint] = Work(declaration.cost * self._size())
        elif declaration.kind == "imputer":
            tried = _count({key: each for key, each in config.tune.items() if "." not in key})
            key = (timing.name, repr(config.settings)) if config.settings else timing.name
            fits[key] = self._timed(timing, key).times(tried / _count(declaration.tune))
        elif declaration.kind != "ensemble":
            tried = config.candidates(learner if learner and learner.is_network else None)
            own = self._timed(timing, cell).times(tried / _count(declaration.tune))
            fits[cell, "own"] = own.times(self._widening(learner))
            if learner and learner.is_network:
                return fits  # it was timed with its network
        if learner := learner or config.fixed_learner:
            fits[cell] = self._learner_work(config, learner)
        return fits

    def _learner_work(self, config: StrategyConfig, learner: Learner) -> Work:
        declaration, tried = learner.declaration, config.candidates(learner)
        filled = config.declaration.gives == "filled"
        stack = (learner.label, config.indicator if filled else config.fingerprint)
        if config.declaration.gives == "draws" and not learner.is_network:
            tried *= DRAWS_SLOWING
        timing = self._timing(declaration)
        if timing and (filled or not learner.is_network):
            factor = tried / _count(declaration.tune) * self._widening(learner)
            return self._timed(timing, stack).times(factor)
        overhead = STACK_SECONDS if learner.is_network else 0
        return Work(tried * declaration.cost * self._size(), overhead, stack)

    def _timing(self, declaration: Declaration) -> Timing | None:
        return None if self._plan.images else timing_of(declaration)

    def _timed(self, timing: Timing, stack: Hashable) -> Work:
        overhead = timing.overhead(self._shape) * (1 - 1 / LARGEST_STACK)
        return Work(timing.seconds(self._shape) - overhead, overhead, stack)

    def _widening(self, learner: Learner | None) -> float:
        """How much dearer its hidden layers are than those that were timed."""
        hidden = learner.settings.get("hidden_units", ()) if learner else ()
        weights = sum(a * b for a, b in pairwise([self._shape.width, *hidden, 1]))
        return 0.7 + 0.3 * weights / ((self._shape.width + 1) * UNITS) if hidden else 1

    def _size(self) -> float:
        """How many times longer a fit takes on this data set than on 1,000 rows by 10 columns."""
        return (max(self._shape.rows, 300) / 1000) ** 0.7 * (max(self._shape.width, 8) / 10) ** 0.6


def _count(grid: Mapping[str, Sequence[Any]]) -> int:
    return math.prod(map(len, grid.values()))
