"""From an estimator's parameters to a strategy, a learner and their fit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from missmark.core.errors import InputError, Unsupported, about
from missmark.core.problem import Predictor, Problem
from missmark.engine.scheduler import complete
from missmark.engine.tuning import fit_cell
from missmark.suite.capacities import read_capacity
from missmark.suite.entries import split_name, with_members
from missmark.suite.registry import declaration_of
from missmark.suite.strategy_config import StrategyConfig, configure_strategy


def estimator_parameters(entry: str, params: dict[str, Any]) -> dict[str, Any]:
    """A leaderboard's `mice+mask+boosting` names a strategy and two of its options."""
    name, indicator, learner = split_name(entry)
    declaration_of(name)
    implied: dict[str, Any] = {"indicator": True} if indicator else {}
    if learner:
        read_capacity(learner)
        implied["capacity"] = learner
    return {"strategy": name, **implied, **params}


@dataclass(frozen=True, repr=False)
class Configured:
    """A suite's strategy, with its settings and at most one learner, in place of a name."""

    config: StrategyConfig

    @property
    def learner_fingerprint(self) -> str:
        return "".join(learner.fingerprint for learner in self.config.learners)

    def __repr__(self) -> str:
        capacities = (f" (capacity {learner.label})" for learner in self.config.learners)
        return self.config.name + "".join(capacities)


def strategy_fitter(
    name: str | Configured, capacity: Any, settings: Any, tune: Any, indicator: Any, training: Any
) -> Callable[[Problem], Predictor]:
    """Check the parameters, before any rows are read."""
    if isinstance(name, Configured):
        config, learners = name.config, name.config.learners
    else:
        declaration, learners = declaration_of(name), read_capacity(capacity)
        with about(name):
            required = learners if declaration.network else ()
            config = configure_strategy(
                name, declaration, settings, tune, indicator, training, required=required
            )
            config = with_members(config)
    if config.declaration.reference in ("unmasked", "bayes"):
        raise InputError(f"{config.name} needs hidden values, so it exists only in a benchmark")

    def fit(problem: Problem) -> Predictor:
        usable = config.learners_for(problem.task, images=False)
        if not usable and learners[0].declaration.needs_images:
            raise InputError(f"{learners[0].label} is for images, which only a benchmark takes")
        if not usable:
            raise InputError(f"{learners[0].label} does not do {problem.task}")
        try:
            return complete(fit_cell(config, usable[0], problem), problem.seed)
        except Unsupported as reason:
            raise InputError(str(reason)) from None

    return fit
