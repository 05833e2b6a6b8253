"""A suite with every name looked up, every table loaded and every setting checked."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from missmark.contract.capacity import Capacity, capacity_label, parse_capacity
from missmark.contract.recipe import Recipe
from missmark.data.sources import Loading, load_datasets
from missmark.data.table import Dataset
from missmark.errors import InputError, about, unknown
from missmark.masks.mask import Mask, expand_masks
from missmark.results.columns import METRICS
from missmark.suite.entries import read_entry, recipes_for
from missmark.suite.plugins import load_plugin
from missmark.suite.schema import SuiteFile


@dataclass(frozen=True, eq=False)
class Suite:
    file: SuiteFile
    loading: Loading
    datasets: list[Dataset]
    masks: list[Mask]
    capacities: list[Capacity]
    strategies: dict[str, dict[str, Recipe]]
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
        datasets = [each for entry in file.datasets for each in load_datasets(entry, loading)]
        _refuse_repeats((dataset.name for dataset in datasets), "give each its own name")
        if not datasets:
            raise InputError(f"none can be used: {'; '.join(loading.skipped.values()):.300}")
    metrics = [m for task in METRICS if task in {d.task for d in datasets} for m in METRICS[task]]
    if file.metric and file.metric not in metrics:
        raise unknown("metric for these data sets", file.metric, metrics)
    return Suite(
        file, loading, datasets, masks, capacities, strategies, frozenset(only or strategies)
    )


def _strategies(
    file: SuiteFile, only: Collection[str], capacities: list[Capacity]
) -> dict[str, dict[str, Recipe]]:
    with about("strategies"):
        entries = [read_entry(given) for given in file.strategies]
        _refuse_repeats((str(entry.name) for entry in entries), "give each its own name")
    named = {str(entry.name): entry for entry in entries}
    # `only` may name a strategy that the suite lacks: that is how a new one joins a suite.
    named |= {name: read_entry(name) for name in (*only, *file.references) if name not in named}
    strategies = {}
    for name, entry in named.items():
        with about("--only" if name in only and entry not in entries else f"strategy {name!r}"):
            strategies[name] = recipes = recipes_for(entry)
            if not any(recipe.capacities(capacities) for recipe in recipes.values()):
                raise InputError("boosting follows imputers only: add a capacity such as 50")
    return strategies


def _refuse_repeats(names: Iterable[str], advice: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"{name!r} appears {count} times; {advice}")
