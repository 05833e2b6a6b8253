"""The part of a manifest's suite that can be used without running code that the manifest names."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from missmark.core.errors import InputError
from missmark.core.learner import Learner
from missmark.suite.capacities import read_capacity
from missmark.suite.entries import configure_entries, read_entry
from missmark.suite.registry import LEARNERS, STRATEGIES
from missmark.suite.schema import SuiteFile
from missmark.suite.settings import names_import_path

NOT_INSTALLED = "it is not installed; name its file with --plugin"


@dataclass
class Trusted:
    strategies: list[Any] = field(default_factory=list)
    """As the suite writes them, like `capacities`. The references are among them."""
    capacities: list[Any] = field(default_factory=list)
    learners: list[Learner] = field(default_factory=list)
    """Those of the capacities."""
    left_out: dict[str, str] = field(default_factory=dict)
    """The reason for each `strategy NAME` and `capacity NAME` that cannot be used."""


def trusted_part(file: SuiteFile, allowed: Collection[str]) -> Trusted:
    """No plugin file is loaded, and an import path only if its entry's name is `allowed`."""
    trusted = Trusted()
    for given in file.capacities:
        name = capacity_name(given)
        try:
            _refuse_import(given, name, allowed)
            trusted.learners += read_capacity(given)
            trusted.capacities.append(given)
        except InputError as error:
            absent = isinstance(given, str)
            trusted.left_out[f"capacity {name}"] = NOT_INSTALLED if absent else str(error)
    listed = {read_entry(given).name for given in file.strategies}
    for given in (*file.strategies, *(name for name in file.references if name not in listed)):
        entry = read_entry(given)
        try:
            _refuse_import(given, str(entry.name), allowed)
            configure_entries([entry], trusted.learners)
            trusted.strategies.append(given)
        except InputError as error:
            absent = bool(entry.use) and entry.use not in (*STRATEGIES.names(), *LEARNERS.names())
            trusted.left_out[f"strategy {entry.name}"] = NOT_INSTALLED if absent else str(error)
    return trusted


def capacity_name(given: object) -> str:
    if not isinstance(given, Mapping):
        return str(given)
    return str(given.get("name") or given.get("use") or str(given.get("estimator")).split(".")[-1])


def _refuse_import(given: object, name: str, allowed: Collection[str]) -> None:
    if names_import_path(given) and name not in allowed:
        raise InputError(f"it is given by import path; allow that with --import {name}")
