"""From the entries of a suite's `strategies` to a configured strategy for each name and task."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from missmark.core.declaration import Declaration
from missmark.core.errors import InputError, about, unknown
from missmark.core.labels import is_network
from missmark.core.learner import Learner
from missmark.core.metrics import METRICS
from missmark.suite.capacities import read_capacity
from missmark.suite.registry import (
    LEARNERS,
    STRATEGIES,
    declaration_of,
    declare,
    with_fingerprint,
)
from missmark.suite.schema import StrategyEntry, validated
from missmark.suite.settings import imported_class
from missmark.suite.strategy_config import Pair, StrategyConfig, configure_strategy

MEMBER_CAPACITY = 50

Configs = dict[str, dict[str, StrategyConfig]]
"""Configured strategies, by name and then by task."""


class Shorthand(NamedTuple):
    """What a leaderboard's name, such as `mice+mask+boosting`, is made of."""

    base: str
    indicator: bool = False
    learner: str | None = None

    @property
    def strategy(self) -> str:
        """Its name in the results, where the learner has a column of its own."""
        return self.base + "+mask" * self.indicator


def split_name(name: str, whole: Collection[str] = ()) -> Shorthand:
    """Split a name at its `+` signs, unless it is registered as it stands or is among `whole`."""
    if "+" not in name or name in whole or name in STRATEGIES.names():
        return Shorthand(name)
    rest, _, ending = name.rpartition("+")
    inner = split_name(rest, whole)
    if inner.learner and ending != "mask":
        raise InputError(f"{name!r} names two learners; write NAME, NAME+mask or NAME+mask+LEARNER")
    return inner._replace(indicator=True) if ending == "mask" else inner._replace(learner=ending)


def read_entry(given: str | Mapping[str, Any]) -> StrategyEntry:
    """Check an entry's keys and give it its name, importing nothing."""
    if isinstance(given, str) and "." in given and given not in STRATEGIES.names():
        raise InputError(f"write an import path as {{imputer: {given}}} or {{estimator: {given}}}")
    for key in given if isinstance(given, Mapping) else ():
        if key not in StrategyEntry.model_fields:
            error = unknown("key", key, StrategyEntry.model_fields)
            raise InputError(f"{error}. A strategy's own settings go under params")
    entry = validated(StrategyEntry, {"use": given} if isinstance(given, str) else given)
    what = [value for value in (entry.use, entry.imputer, entry.estimator) if value]
    if len(what) != 1:
        raise InputError("a strategy needs exactly one of these keys: use, imputer, estimator")
    if entry.use:
        entry.use, masked, learner = split_name(entry.use)
        if learner and entry.capacities:
            raise InputError(f"{what[0]} names its learner, so it takes no capacities")
        entry.indicator = masked or entry.indicator
        entry.capacities = [learner] if learner else entry.capacities
    if entry.name is None:
        if not isinstance(what[0], str):
            raise InputError("give a pair of estimators a name")
        entry.name = Shorthand(
            entry.use or what[0].rpartition(".")[2], bool(entry.indicator)
        ).strategy
    return entry


def configure_entries(
    entries: Sequence[StrategyEntry], offered: Sequence[Learner], known: Sequence[Learner] = ()
) -> Configs:
    """Entries that differ only in capacities (`mice`, `mice+forest`) join.

    Each takes the `offered` learners unless it names its own, which may also be `known` ones.
    """
    known = known or offered
    by_name: dict[str, list[StrategyEntry]] = {}
    for entry in entries:
        by_name.setdefault(str(entry.name), []).append(entry)
    learners = {*LEARNERS.names(), *(learner.label for learner in offered)}
    configs, used = {}, list(offered)
    for name, group in by_name.items():
        _, plus, ending = name.rpartition("+")
        if plus and ending in learners and not is_network(ending):
            raise InputError(f"{name!r}: the ending +{ending} is kept for that capacity")
        rest = [entry.model_copy(update={"capacities": None}) for entry in group]
        if any(each != rest[0] for each in rest) or group.count(group[-1]) > 1:
            raise InputError(f"{name!r} appears {len(group)} times; give each its own name")
        own = [capacity for entry in group for capacity in entry.capacities or ()]
        takes_the_suites = not all(entry.capacities for entry in group)
        with about(f"strategy {name!r}"):
            required = [learner for given in own for learner in read_capacity(given, known)]
            labels = {(each.label, *each.declaration.tasks): each for each in required}
            suites = offered if takes_the_suites else ()
            configs[name] = _configs(group[0], suites, list(labels.values()), known)
        used += required
    _refuse_namesakes(used)
    return _sharing_members(configs)


def _refuse_namesakes(learners: Sequence[Learner]) -> None:
    seen: dict[tuple[str, str], str] = {}
    for learner in learners:
        for task in learner.declaration.tasks:
            if seen.setdefault((learner.label, task), learner.fingerprint) != learner.fingerprint:
                raise InputError(
                    f"two learners are named {learner.label!r}; give each its own name"
                )


def with_members(config: StrategyConfig, known: Sequence[Learner] = ()) -> StrategyConfig:
    """An ensemble with its members configured. A member that names no learner gets 50 units."""
    if config.declaration.kind != "ensemble":
        return config
    if "members" in config.tune:
        raise InputError("members cannot be tuned; list two ensembles instead")
    members: dict[str, dict[str, Pair]] = {task: {} for task in METRICS}
    for given in config.settings.get("members") or config.declaration.members:
        with about("members"):
            configs = configure_entries([read_entry(given)], read_capacity(MEMBER_CAPACITY), known)
        for name, by_task in configs.items():
            for task, member in by_task.items():
                if member.declaration.reference in ("unmasked", "bayes"):
                    raise InputError(f"members: {name} sees hidden values")
                for learner in member.learners_for(task, images=False):
                    label = f"{name}+{learner.label}" if learner else name
                    members[task][label] = member, learner
    tasks = [task for task in config.declaration.tasks if members[task]]
    return replace(config, members=members, declaration=replace(config.declaration, tasks=tasks))


def _sharing_members(configs: Configs) -> Configs:
    """Tell the strategies which of their fits an ensemble needs too."""
    members = (pair for each in configs.values() for c in each.values() for pair in c.all_members())
    if not (used := frozenset(config.identity(learner) for config, learner in members)):
        return configs
    return {
        name: {task: replace(config, ensembles_use=used) for task, config in each.items()}
        for name, each in configs.items()
    }


def _configs(
    entry: StrategyEntry,
    offered: Sequence[Learner],
    required: Sequence[Learner],
    known: Sequence[Learner],
) -> dict[str, StrategyConfig]:
    def configured(declaration: Declaration) -> StrategyConfig:
        options = entry.params, entry.tune, entry.indicator, entry.training
        name = str(entry.name)
        return with_members(
            configure_strategy(name, declaration, *options, offered, required), known
        )

    if isinstance(entry.estimator, dict):
        configs = {
            str(task): configured(_imported(path, "estimator", tasks=[task]))
            for task, path in entry.estimator.items()
        }
        # If only one task has an estimator, the other task gets it too and is recorded as skipped.
        return dict.fromkeys(METRICS, next(iter(configs.values()))) | configs
    if entry.use:
        declaration = declaration_of(entry.use)
    elif entry.imputer:
        declaration = _imported(entry.imputer, "imputer")
    else:
        declaration = _imported(str(entry.estimator), "estimator")
    return dict.fromkeys(METRICS, configured(declaration))


def _imported(path: str, kind: str, **options: Any) -> Declaration:
    return with_fingerprint(declare(imported_class(path, kind), kind=kind, **options))
