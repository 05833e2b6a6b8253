"""From an entry of a suite's `strategies` to a config for each task."""

import pkgutil
from collections.abc import Mapping
from typing import Any

from missmark.core.capacity import parse_capacity
from missmark.core.declaration import Declaration
from missmark.core.errors import InputError, unknown
from missmark.core.fingerprints.modules import forget
from missmark.core.metrics import METRICS
from missmark.suite.registry import STRATEGIES, declaration_of, declare
from missmark.suite.schema import StrategyEntry, validated
from missmark.suite.strategy_config import StrategyConfig, configure_strategy

METHODS = {"imputer": "fit and transform", "estimator": "fit and predict"}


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
    if entry.name is None:
        if not isinstance(what[0], str):
            raise InputError("give a pair of estimators a name")
        base = entry.use or what[0].rpartition(".")[2]
        entry.name = base + "+mask" if entry.indicator else base
    if entry.name.endswith("+boosting"):
        raise InputError(f"{entry.name!r}: the ending +boosting is kept for that capacity")
    return entry


def configs_for(entry: StrategyEntry) -> dict[str, StrategyConfig]:
    assert entry.name
    capacities = list(dict.fromkeys(map(parse_capacity, entry.capacities or ())))
    options = entry.params, entry.tune, entry.indicator, entry.training, capacities
    if isinstance(entry.estimator, dict):
        configs = {
            task: configure_strategy(
                entry.name, _imported(path, "estimator", tasks=[task]), *options
            )
            for task, path in entry.estimator.items()
        }
        # Where half of the pair is absent, the other half records the task as skipped.
        return dict.fromkeys(METRICS, next(iter(configs.values()))) | configs
    if entry.use:
        declaration = declaration_of(entry.use)
    elif entry.imputer:
        declaration = _imported(entry.imputer, "imputer")
    else:
        declaration = _imported(str(entry.estimator), "estimator")
    return dict.fromkeys(METRICS, configure_strategy(entry.name, declaration, *options))


def _imported(path: str, kind: str, **options: Any) -> Declaration:
    if path.endswith("IterativeImputer"):  # scikit-learn hides it until this is imported
        import sklearn.experimental.enable_iterative_imputer  # noqa: F401
    forget(path.partition(":")[0] if ":" in path else path.rpartition(".")[0])
    try:
        cls = pkgutil.resolve_name(path)
    except Exception as error:
        raise InputError(f"cannot import {path}: {type(error).__name__}: {error}") from None
    method = "transform" if kind == "imputer" else "predict"
    if not (isinstance(cls, type) and hasattr(cls, "fit") and hasattr(cls, method)):
        raise InputError(f"{path} is not an {kind}: it must be a class with {METHODS[kind]}")
    return declare(cls, kind=kind, **options)
