"""From an estimator's parameters to a strategy, a learner and their fit."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from missmark.core.capacity import CONVOLUTIONAL, parse_capacity
from missmark.core.errors import InputError, Unsupported
from missmark.core.problem import Predictor, Problem
from missmark.engine.scheduler import complete
from missmark.suite.registry import STRATEGIES, declaration_of
from missmark.suite.strategy_config import configure_strategy


def estimator_parameters(entry: str, params: dict[str, Any]) -> dict[str, Any]:
    """A leaderboard's `mice+mask+boosting` names a strategy and two of its options."""
    name, implied = entry, dict[str, Any]()
    for ending, option in (("+boosting", {"capacity": "boosting"}), ("+mask", {"indicator": True})):
        if name.endswith(ending) and name not in STRATEGIES.names():
            name, implied = name.removesuffix(ending), implied | option
    declaration_of(name)
    return {"strategy": name, **implied, **params}


def strategy_fitter(name: str, capacity: Any, *options: Any) -> Callable[[Problem], Predictor]:
    """Check the parameters, before any rows are read. `options` are `configure_strategy`'s."""
    declaration = declaration_of(name)
    config = configure_strategy(name, declaration, *options)
    capacities = config.capacities([parse_capacity(capacity)])
    if not capacities:
        raise InputError(f"boosting follows imputers only, and {name} is not one")
    if capacities[0] in CONVOLUTIONAL:
        raise InputError(f"{capacities[0]} is for images, which only a benchmark takes")
    if declaration.reference in ("unmasked", "bayes"):
        raise InputError(f"{name} needs hidden values, so it exists only in a benchmark")

    def fit(problem: Problem) -> Predictor:
        try:
            return complete(config.fit(replace(problem, capacity=capacities[0])), problem.seed)
        except Unsupported as reason:
            raise InputError(str(reason)) from None

    return fit
