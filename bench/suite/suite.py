"""A suite with every name looked up, every table loaded and every setting checked."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from missmark.core.capacity import Capacity, capacity_label, parse_capacity
from missmark.core.errors import InputError, Unavailable, about, unknown
from missmark.core.metrics import METRICS
from missmark.data.masks.mask import Mask, expand_masks
from missmark.data.sources import Loading, entry_label, load_datasets
from missmark.data.table import Dataset
from missmark.suite.entries import configs_for, read_entry
from missmark.suite.plugins import load_plugin
from missmark.suite.schema import SuiteFile
from missmark.suite.strategy_config import StrategyConfig


@dataclass(frozen=True, eq=False)
class Suite:
    file: SuiteFile
    loading: Loading
    datasets: list[Dataset]
    masks: list[Mask]
    capacities: list[Capacity]
    strategies: dict[str, dict[str, StrategyConfig]]
    """By name and then task, references included."""
    selected: frozenset[str]
    """The strategies to compute now. The others' stored results still count."""

    def metric(self, task: str) -> str:
        return self.file.metric if self.file.metric in METRICS[task] else METRICS[task][0]


def resolve(file: SuiteFile, loading: Loading, only: Collection[str] = ()) -> Suite:
    """The quick checks come before the data, which may take long to fetch."""
    for plugin in file.plugins:
        load_plugin(loading.folder / plugin)
    with about("capacities"):
        capacities = [parse_capacity(given) for given in file.capacities]
        _refuse_repeats(map(capacity_label, capacities), "list it once")
    with about("masks"):
        masks = [mask for entry in file.masks for mask in expand_masks(entry)]
        _refuse_repeats((mask.label for mask in masks), "list it once")
    strategies = _strategies(file, only, capacities)
    with about("datasets"):
        datasets = [each for entry in file.datasets for each in _available(entry, loading)]
        _refuse_repeats((dataset.name for dataset in datasets), "give each its own name")
        if not datasets:
            reasons = (loading.skipped | loading.unavailable).values()
            raise InputError(f"none can be used: {'; '.join(reasons):.600}")
    metrics = [m for task in METRICS if task in {d.task for d in datasets} for m in METRICS[task]]
    if file.metric and file.metric not in metrics:
        raise unknown("metric for these data sets", file.metric, metrics)
    return Suite(
        file, loading, datasets, masks, capacities, strategies, frozenset(only or strategies)
    )


def _available(entry: str | Mapping[str, Any], loading: Loading) -> list[Dataset]:
    """One table that cannot be had does not cost the work on the others."""
    try:
        return load_datasets(entry, loading)
    except Unavailable as reason:
        loading.unavailable[entry_label(entry)] = str(reason)
        return []


def _strategies(
    file: SuiteFile, only: Collection[str], capacities: list[Capacity]
) -> dict[str, dict[str, StrategyConfig]]:
    with about("strategies"):
        entries = [read_entry(given) for given in file.strategies]
        _refuse_repeats((str(entry.name) for entry in entries), "give each its own name")
    named = {str(entry.name): entry for entry in entries}
    # `only` may name a strategy that the suite lacks: that is how a new one joins a suite.
    named |= {name: read_entry(name) for name in (*only, *file.references) if name not in named}
    strategies = {}
    for name, entry in named.items():
        with about("--only" if name in only and entry not in entries else f"strategy {name!r}"):
            strategies[name] = configs = configs_for(entry)
            if not any(config.capacities(capacities) for config in configs.values()):
                raise InputError("boosting follows imputers only: add a capacity such as 50")
    return strategies


def _refuse_repeats(names: Iterable[str], advice: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"{name!r} appears {count} times; {advice}")
