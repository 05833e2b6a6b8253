"""Fit one cell: try each combination of tuned settings, and keep the best on validation rows."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from missmark.core.errors import Unsupported
from missmark.core.learner import Learner
from missmark.core.prediction import checked_point
from missmark.core.problem import Predictor, Problem
from missmark.core.requests import Share, together
from missmark.engine.imputing import impute_then_learn
from missmark.learners.calling import construct
from missmark.learners.estimator import fit_model
from missmark.learners.network import fit_layer
from missmark.suite.strategy_config import TRAINING, StrategyConfig

Candidate = dict[str, Any]
"""A value for each tuned setting, named as in `tune`: `depth`, `training.rate`, `forest.trees`."""


async def fit_cell(config: StrategyConfig, learner: Learner | None, problem: Problem) -> Predictor:
    shared = config.identity(learner) in config.ensembles_use
    return await (_fit_once if shared else _tune)(config, learner, problem)


async def _fit_once(config: StrategyConfig, learner: Learner | None, problem: Problem) -> Predictor:
    """Fit an ensemble's member once a trial, even if it is also a cell in its own right."""
    key = problem.train, problem.seed, config.identity(learner)
    return await Share(key, problem, lambda problem: _tune(config, learner, problem))


async def _tune(config: StrategyConfig, learner: Learner | None, problem: Problem) -> Predictor:
    if problem.task not in config.declaration.tasks:
        raise Unsupported(f"{config.name} does not do {problem.task}")
    if reason := config.unfit_for(problem.layout.image is not None):
        raise Unsupported(reason)
    layout = replace(problem.layout, flagged=_flagged(problem) if config.indicator else ())
    learner = learner or config.fixed_learner
    problem = replace(problem, layout=layout, n_flags=len(layout.flagged))
    problem = replace(problem, learner=learner, training=config.training)
    for used in (config.declaration, learner and learner.declaration):
        if used and not used.weights and problem.train.weights is not None:
            raise Unsupported(f"{config.name} cannot honour the rows' weights")
    if not (grid := config.grid(learner)):
        return await _fit(config, problem, {})
    candidates = _combinations(grid)
    fitted = await together((_try(config, problem, each) for each in candidates), same_seed=True)
    usable = [
        pair
        for pair in zip(candidates, fitted, strict=True)
        if not isinstance(pair[1], Unsupported)
    ]
    if not usable:
        raise fitted[0]
    return _best(problem, usable)


async def _try(config: StrategyConfig, problem: Problem, candidate: Candidate) -> Any:
    try:
        return await _fit(config, problem, candidate)
    except Unsupported as reason:
        return reason


async def _fit(config: StrategyConfig, problem: Problem, candidate: Candidate) -> Predictor:
    def of(owner: str) -> dict[str, Any]:
        named = ((key.rpartition("."), value) for key, value in candidate.items())
        return {name: value for (prefix, _, name), value in named if prefix == owner}

    learner = problem.learner and problem.learner.with_settings(**of(problem.learner.label))
    problem = replace(problem, learner=learner, training=replace(problem.training, **of(TRAINING)))
    declaration, settings = config.declaration, {**config.settings, **of("")}
    if declaration.kind == "imputer":
        return await impute_then_learn(problem, declaration.cls, settings)
    if declaration.kind == "ensemble":
        members = config.members[problem.task]
        fitted = await together(_fit_once(*member, problem) for member in members.values())
        ensemble = construct(declaration.cls, settings, problem)
        return ensemble.combine(problem, dict(zip(members, fitted, strict=True)))
    if declaration.kind == "layer":
        return await fit_layer(problem, construct(declaration.cls, settings, problem))
    return await fit_model(problem, declaration, settings)


def _best(problem: Problem, fitted: Sequence[tuple[Candidate, Predictor]]) -> Predictor:
    """The first predictor with the least validation loss, with its settings noted in `chosen`."""
    shape = len(problem.validation.y), problem.n_classes

    def loss(pair: tuple[Candidate, Predictor]) -> float:
        return problem.validation_loss(checked_point(pair[1].predict_validation(problem), *shape))

    candidate, best = min(fitted, key=loss)
    best.chosen = {**(best.chosen or {}), **candidate}
    return best


def _flagged(problem: Problem) -> tuple[int, ...]:
    """The columns that get an indicator: those for which it varies in the training rows."""
    if problem.layout.image:  # whole channels, which a convolution can take
        return tuple(range(problem.layout.width))
    holes = np.isnan(problem.train.x)
    return tuple(np.flatnonzero(holes.any(axis=0) & ~holes.all(axis=0)).tolist())


def _combinations(grid: Mapping[str, Sequence[Any]]) -> list[Candidate]:
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
