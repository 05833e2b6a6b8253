"""From an estimator's parameters to a strategy, a learner and their fit."""

from collections.abc import Callable
from typing import Any

from missmark.core.errors import InputError, Unsupported, about
from missmark.core.problem import Predictor, Problem
from missmark.engine.scheduler import complete
from missmark.engine.tuning import fit_cell
from missmark.suite.capacities import read_capacity
from missmark.suite.entries import split_name, with_members
from missmark.suite.registry import declaration_of
from missmark.suite.strategy_config import configure_strategy


def estimator_parameters(entry: str, params: dict[str, Any]) -> dict[str, Any]:
    """A leaderboard's `mice+mask+boosting` names a strategy and two of its options."""
    name, indicator, learner = split_name(entry)
    declaration_of(name)
    implied: dict[str, Any] = {"indicator": True} if indicator else {}
    if learner:
        read_capacity(learner)
        implied["capacity"] = learner
    return {"strategy": name, **implied, **params}


def strategy_fitter(
    name: str, capacity: Any, settings: Any, tune: Any, indicator: Any, training: Any
) -> Callable[[Problem], Predictor]:
    """Check the parameters, before any rows are read."""
    declaration, learners = declaration_of(name), read_capacity(capacity)
    if declaration.reference in ("unmasked", "bayes"):
        raise InputError(f"{name} needs hidden values, so it exists only in a benchmark")
    with about(name):
        required = learners if declaration.network else ()
        config = configure_strategy(
            name, declaration, settings, tune, indicator, training, required=required
        )
        config = with_members(config)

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
