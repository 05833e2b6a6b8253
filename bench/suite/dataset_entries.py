"""What an entry of a suite's `datasets` says besides where its data comes from."""

from collections.abc import Collection, Mapping
from typing import Any

from missmark.core.errors import InputError
from missmark.suite.schema import DatasetOptions, validated

SHARED_KEYS = ("masks", "splits")
"""Keys of a suite that one of its data sets may also give, for itself alone."""


def read_dataset_entry(entry: str | Mapping[str, Any]) -> tuple[Any, DatasetOptions]:
    """The part of the entry that its data source reads, and the suite's options for it."""
    options = _options(entry)
    return _without(entry, options), validated(DatasetOptions, options)


def with_changes(suite: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """New masks or splits hold for every data set of the suite, even one that had its own."""
    replaced = [key for key in SHARED_KEYS if key in changes]
    if isinstance(entries := suite.get("datasets"), list | tuple):
        kept = [_without(entry, _options(entry).keys() & replaced) for entry in entries]
        suite = {**suite, "datasets": kept}
    return {**suite, **changes}


def spelled_out(suite: Mapping[str, Any]) -> Mapping[str, Any]:
    """The suite with one entry for each name in a `catalogue` list.

    If that leaves a single entry, its masks and splits become the suite's.
    """
    if not isinstance(suite.get("datasets"), list | tuple):
        return suite
    entries = [each for entry in suite["datasets"] for each in _one_for_each_name(entry)]
    if len(entries) != 1:
        return {**suite, "datasets": entries}
    options = _options(entries[0])
    shared = {key: options[key] for key in SHARED_KEYS if key in options}
    return {**suite, **shared, "datasets": [_without(entries[0], [*shared, "tuning"])]}


def _one_for_each_name(entry: Any) -> list[Any]:
    names = entry.get("catalogue") if isinstance(entry, Mapping) else None
    if not isinstance(names, list | tuple):
        return [entry]
    if not names:
        raise InputError("datasets: a `catalogue` list needs at least one name")
    return [{**entry, "catalogue": name} for name in names]


def _options(entry: Any) -> dict[str, Any]:
    if not isinstance(entry, Mapping):
        return {}
    options = {key: entry[key] for key in DatasetOptions.model_fields if key in entry}
    if isinstance(options.get("splits"), str):  # an OpenML task's `splits: task` is its source's
        del options["splits"]
    return options


def _without(entry: Any, keys: Collection[str]) -> Any:
    if not isinstance(entry, Mapping):
        return entry
    return {key: entry[key] for key in entry if key not in keys}
