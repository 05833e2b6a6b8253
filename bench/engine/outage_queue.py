"""Let the cells of a trial go through its outages together, so that they share the imputing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from missmark.core.problem import Predictor
from missmark.core.requests import Transform
from missmark.data.trials.trial import Trial
from missmark.engine.imputing import Fill
from missmark.engine.outages import OutagePlan, Scenarios
from missmark.engine.plan import Cell
from missmark.store.predictions import Predictions


class Scored(NamedTuple):
    cell: Cell
    result: dict[str, Any]
    predictions: Predictions | None = None
    predictor: Predictor | None = None


class OutageQueue:
    """An imputer's fills of the scenarios are small, and are kept for the trial's later cells.

    A sampler's draws are too large to keep. So the networks that may use them wait for each other,
    and then predict on one chunk of rows at a time. Other learners may be large, and never wait.
    """

    def __init__(self, plan: OutagePlan | None) -> None:
        self._plan, self._scenarios = plan, cache(Scenarios)
        self._expected = Counter[Trial]()
        self._waiting: dict[Trial, list[Scored]] = defaultdict(list)
        self._fills: dict[object, list[Transform[Any]]] = defaultdict(list)
        self._samplers: dict[object, list[Transform[Any]]] = defaultdict(list)

    def covers(self, cell: Cell) -> bool:
        plan = self._plan
        in_plan = plan is not None and cell.mask.label == plan.mask and cell.split < plan.splits
        return in_plan and not cell.config.declaration.reference

    def expect(self, cell: Cell, trial: Trial) -> None:
        self._expected[trial] += self.covers(cell)

    def share(self, train: object, transform: Transform[Any]) -> None:
        """Note a shared fit on the training rows `train`."""
        (self._fills if isinstance(transform, Fill) else self._samplers)[train].append(transform)

    def add(self, scored: Scored, trial: Trial) -> Iterator[Scored]:
        """The cells that are now complete, each with its scores in the outages if it has any."""
        cell, train = scored.cell, trial.masked.problem.train
        if not self.covers(cell):
            yield scored
            return
        self._expected[trial] -= 1
        if scored.predictor is None:
            yield scored
        else:
            self._waiting[trial].append(scored)
        small = scored.predictor is None or (cell.learner and cell.learner.is_network)
        if self._expected[trial] and self._samplers[train] and small:
            return
        if due := self._waiting.pop(trial, []):
            found = self._scenarios(trial, self._plan).scores(
                [each.predictor for each in due if each.predictor is not None],
                self._fills.pop(train, []),
                self._samplers[train],
            )
            for each, outages in zip(due, found, strict=True):
                each.result.setdefault("pictures", {})["outages"] = outages
                yield each
