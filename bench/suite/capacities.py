"""From an entry of a suite's `capacities` to a learner for each task."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from missmark import learners
from missmark.core.declaration import Declaration
from missmark.core.errors import InputError, about
from missmark.core.labels import MOST_LAYERS, MOST_UNITS, hidden_units, is_network, network_label
from missmark.core.learner import Learner
from missmark.suite.registry import LEARNERS, check_label, declare_learner, with_fingerprint
from missmark.suite.schema import LearnerEntry, validated
from missmark.suite.settings import checked_settings, flat_grid, imported_class


def read_capacity(given: Any, known: Sequence[Learner] = ()) -> list[Learner]:
    """One learner, or a regressor and a classifier that share a label.

    `given` may also be the label of a `known` learner, one that the suite has defined.
    """
    if widths := hidden_units(given):
        declaration = with_fingerprint(learners.MLP)
        return [Learner(str(network_label(given)), declaration, {"hidden_units": widths})]
    if isinstance(given, str) and (named := [each for each in known if each.label == given]):
        return named
    if isinstance(given, Mapping):
        return _from_entry(validated(LearnerEntry, given))
    if hasattr(given, "get_params") and not isinstance(given, type):
        cls = type(given)
        return [_estimator(cls.__name__, cls, given.get_params(deep=False), {})]
    if isinstance(given, str) and given in (*LEARNERS.names(), *LEARNERS.broken()):
        return _from_entry(LearnerEntry(use=given))
    raise InputError(
        f"unknown capacity {given!r:.60}; valid choices: {', '.join(LEARNERS.names())}, a number "
        f"of hidden units from 1 to {MOST_UNITS}, a list of up to {MOST_LAYERS} such numbers, as "
        "in 50x50, or {estimator: sklearn.svm.SVR, name: svr}"
    )


def _from_entry(entry: LearnerEntry) -> list[Learner]:
    if bool(entry.use) == bool(entry.estimator):
        raise InputError("a learner needs exactly one of these keys: use, estimator")
    if entry.use:
        if is_network(entry.use) and entry.name:
            raise InputError(f"{entry.use} is a size of the shared network, and keeps its name")
        label = check_label(entry.name) if entry.name else entry.use
        return [_configured(label, LEARNERS.declaration(entry.use), entry.params, entry.tune)]
    if isinstance(entry.estimator, str):
        cls = imported_class(entry.estimator, "estimator")
        return [_estimator(entry.name or cls.__name__, cls, entry.params, entry.tune)]
    if not (entry.name and entry.estimator):
        raise InputError("give a pair of estimators a name")
    return [
        _estimator(entry.name, imported_class(path, "estimator"), entry.params, entry.tune, task)
        for task, path in entry.estimator.items()
    ]


def _estimator(
    label: str, cls: type, params: Mapping[str, Any], tune: Mapping[str, Any], task: str = ""
) -> Learner:
    declaration = with_fingerprint(declare_learner(cls, check_label(label)))
    learner = _configured(label, declaration, params, tune)
    tasks = [task] if task else _tasks(learner)
    return replace(learner, declaration=replace(declaration, tasks=tasks))


def _configured(
    label: str, declaration: Declaration, params: Mapping[str, Any], tune: Mapping[str, Any]
) -> Learner:
    with about(label):
        return Learner(label, declaration, *checked_settings(declaration, params, flat_grid(tune)))


def _tasks(learner: Learner) -> Sequence[str]:
    """A scikit-learn estimator says which task it does, so it is never planned for the other."""
    cls = learner.declaration.cls
    if not hasattr(cls, "__sklearn_tags__"):
        return learner.declaration.tasks
    first = {key: values[0] for key, values in learner.tune.items()}
    kind = cls(**learner.settings, **first).__sklearn_tags__().estimator_type
    tasks = {"regressor": ["regression"], "classifier": ["classification"]}
    return tasks.get(kind, learner.declaration.tasks)
