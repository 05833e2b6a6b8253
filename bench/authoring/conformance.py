"""The conformance suite: small fits that show whether a strategy keeps the contract."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from missmark.authoring.spy import spied_on
from missmark.core.errors import InputError, Unsupported, own_traceback
from missmark.core.metrics import METRICS
from missmark.core.prediction import BrokenContract, checked_point
from missmark.core.problem import Predictor
from missmark.data.table import Column, Sample
from missmark.data.trials.trial import View
from missmark.engine.randomness import steady_environment
from missmark.engine.scheduler import complete
from missmark.engine.tuning import fit_cell
from missmark.suite.capacities import read_capacity
from missmark.suite.entries import split_name, with_members
from missmark.suite.plugins import load_plugin
from missmark.suite.registry import LEARNERS, STRATEGIES, declaration_of
from missmark.suite.strategy_config import StrategyConfig, configure_strategy

TRAINING = {"max_steps": 50, "batch": 32}


@dataclass(frozen=True)
class Finding:
    task: str
    check: str
    fault: str | None
    skipped: bool = False


def check_strategy(name: str | Path, **settings: Any) -> None:
    """Run the checks of `missmark check`, and raise `AssertionError` if any fails.

    `name` is a strategy's name or a plugin file. Any keywords are the strategy's settings.
    """
    __tracebackhide__ = True
    faults = [
        f"{each}, {finding.task}, {finding.check}: {finding.fault}"
        for each in strategy_names(name)
        for finding in findings(each, settings)
        if finding.fault
    ]
    if faults:
        raise AssertionError("\n".join(faults))


def strategy_names(name: str | Path) -> list[str]:
    if not str(name).endswith(".py"):
        return [str(name)]
    module = load_plugin(Path(name)).__name__
    names = STRATEGIES.names_in(module) + LEARNERS.names_in(module)
    if not names:
        raise InputError(f'{name} registers no strategy: put @missmark.strategy("name") on a class')
    return names


def findings(name: str, settings: dict[str, Any]) -> Iterator[Finding]:
    config, tasks = _config(name, settings)
    tried = False
    for task in tasks:
        subject = _Subject(config, task)
        for check in CHECKS:
            try:
                with steady_environment():
                    check(subject)
                fault = None
            except Unsupported as reason:
                yield Finding(task, str(reason), None, skipped=True)
                if check is CHECKS[0]:
                    break
                continue
            except BrokenContract as error:
                fault = str(error)
            except Exception as error:
                fault = own_traceback(error)
                if "read-only" in str(error):
                    fault += "\nThe rows are shared with other strategies: work on a copy."
            tried = True
            yield Finding(task, str(check.__doc__), fault)
            if fault and check is CHECKS[0]:
                break
    if not tried:
        yield Finding("any task", str(CHECKS[0].__doc__), "it raised Unsupported every time")


def _config(name: str, settings: dict[str, Any]) -> tuple[StrategyConfig, Sequence[str]]:
    """A strategy is checked with a small network, and a learner behind `zero`."""
    if name in LEARNERS.names() and name not in STRATEGIES.names():
        learners = read_capacity({"use": name, "params": settings})
        name, settings = f"zero+{name}", {}
    else:
        learners = read_capacity(split_name(name).learner or 8)
    base, indicator, _ = split_name(name)
    declaration = declaration_of(base)
    if declaration.reference == "bayes":
        raise InputError(f"{name} is computed from a simulation, and has no fit to check")
    training, required = (TRAINING, learners) if declaration.network else ({}, [])
    config = configure_strategy(
        name, declaration, settings, None, indicator or None, training, required=required
    )
    return with_members(config), [
        task for task in declaration.tasks if config.learners_for(task, images=False)
    ]


class _Subject:
    def __init__(self, config: StrategyConfig, task: str) -> None:
        self.config, self.task = config, task
        self.view = _example(task, awkward=False)

    def fit(self, view: View, spied: bool = False) -> Predictor:
        config, declaration = self.config, self.config.declaration
        if spied:
            config = replace(
                config,
                declaration=replace(
                    declaration, defined=spied_on(declaration.cls, view.problem.layout.levels)
                ),
            )
        (learner,) = config.learners_for(self.task, images=False)
        return complete(fit_cell(config, learner, view.problem), view.problem.seed)

    @cached_property
    def fitted(self) -> Predictor:
        return self.fit(self.view)

    def predict(self, predictor: Predictor, x: np.ndarray | None = None) -> np.ndarray:
        x = self.view.test_x if x is None else x
        return checked_point(predictor.predict(x), len(x), self.view.problem.n_classes)


def _output(subject: _Subject) -> None:
    """gives valid output, and leaves its input and the observed cells alone"""
    subject.predict(subject.fit(subject.view, spied=True))


def _learns(subject: _Subject) -> None:
    """is not far worse than a constant on an easy problem"""
    problem = subject.view.problem
    loss = problem.validation_loss(subject.predict(subject.fitted, problem.validation.x))
    if loss > 1.4 * problem.validation_loss(problem.constant_prediction()):
        raise BrokenContract(
            "it predicts far worse than a constant: check its sign and scale, and that "
            "probabilities come in the order of the class codes"
        )


def _repeatable(subject: _Subject) -> None:
    """gives the same result for the same seed"""
    first = subject.predict(subject.fitted)
    subject.fit(_example(subject.task, awkward=False, seed=1))  # state kept in the class shows
    for again in (subject.fitted, subject.fit(subject.view)):
        if not np.array_equal(first, subject.predict(again)):
            raise BrokenContract(
                "results vary under a fixed seed: take `random_state` in the constructor, and "
                "draw from a generator made from it inside each call; keep nothing between fits"
            )


def _rows_apart(subject: _Subject) -> None:
    """predicts each row without regard to the others"""
    x = subject.view.test_x
    half, numbers = len(x) // 2, np.array(subject.view.problem.layout.levels) == 0
    together = subject.predict(subject.fitted)
    shifted = np.vstack([x[:half], x[half:] + 3 * numbers])
    alone = [subject.predict(subject.fitted, x[i : i + 1])[0] for i in range(5)]
    if not (
        np.allclose(subject.predict(subject.fitted, shifted)[:half], together[:half], atol=1e-4)
        and np.allclose(alone, together[:5], atol=0.02)
    ):
        raise BrokenContract(
            "a row's prediction depends on the other test rows: learn only in fit, and give "
            "every row the same random numbers"
        )


def _empty_rows(subject: _Subject) -> None:
    """predicts empty rows"""
    subject.predict(subject.fitted, np.full_like(subject.view.test_x[:3], np.nan))


def _empty_columns(subject: _Subject) -> None:
    """copes with empty and constant columns, and with holes that only test rows have"""
    view = _example(subject.task, awkward=True)
    subject.predict(subject.fit(view), view.test_x)


def _pickles(subject: _Subject) -> None:
    """survives pickling"""
    fitted = subject.fitted
    try:
        copy = pickle.loads(pickle.dumps(fitted))
    except (pickle.PickleError, AttributeError, TypeError) as error:
        raise BrokenContract(
            f"it cannot be pickled ({error}): keep no lambda, lock or open file in its attributes"
        ) from None
    if not np.allclose(subject.predict(copy), subject.predict(fitted), atol=1e-4):
        raise BrokenContract("it predicts differently after pickling: keep its state in attributes")


CHECKS: list[Callable[[_Subject], None]] = [
    _output,
    _learns,
    _repeatable,
    _rows_apart,
    _empty_rows,
    _empty_columns,
    _pickles,
]


def _example(task: str, awkward: bool, seed: int = 0) -> View:
    """Five correlated numbers and a category, with a quarter of the cells missing."""
    rng, rows = np.random.default_rng(seed), np.arange(140)
    x = rng.normal(size=(len(rows), 6)) + rng.normal(size=(len(rows), 1))
    y = x[:, :3].sum(axis=1) + rng.normal(size=len(rows))
    x[:, -1] = np.digitize(x[:, -1], [-0.5, 0.5])
    holes = rng.random(x.shape) < 0.25
    holes[holes.all(axis=1), 0] = False
    if awkward:
        holes[:120, 0], holes[:, 1], x[:, 2] = False, True, 7
        holes[::13, 1:] = True
    classes = ("a", "b", "c") if task == "classification" else ()
    columns = (*(Column(f"x{j}") for j in range(5)), Column("kind", ("p", "q", "r")))
    labels = np.digitize(y, [-1.5, 1.5]) if classes else y
    sample = Sample(x, labels, columns, classes, rows[:100], rows[100:120], rows[120:])
    return View(sample, np.where(holes, np.nan, x), METRICS[task][0], seed=0)
