"""The line of Python that rebuilds an entry of one table's leaderboard, with its settings."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from missmark.api.choice import preferred_cells
from missmark.core.declaration import Declaration
from missmark.core.labels import NO_LEARNER, hidden_units
from missmark.suite.capacities import read_capacity
from missmark.suite.entries import Shorthand, read_entry
from missmark.suite.schema import StrategyEntry
from missmark.suite.settings import flat_grid
from missmark.suite.suite import Suite

if TYPE_CHECKING:
    import pandas as pd

IMPORTED = "imported"
"""The name that the line registers a class under, if the suite gave it by its import path."""


def rebuilding_line(
    suite: Suite, results: "pd.DataFrame", entry: str, folder: Path | None = None
) -> str:
    """At the capacity that did best on the validation rows, over all trials.

    The table's path starts at `folder`, or stays as the suite has it.
    """
    (dataset,), cell = suite.datasets, preferred_cells(results, entry).iloc[0]
    name, label, metric = cell["strategy"], cell["capacity"], suite.metric(dataset.task)
    entries = [each for each in map(read_entry, suite.file.strategies) if each.name == name]
    written, config = entries[0], suite.strategies[name][dataset.task]
    learner = next((each for each in config.learners if each.label == label), None)

    options: dict[str, Any] = {}
    if label != NO_LEARNER:
        own_capacities = [given for each in entries for given in each.capacities or ()]
        options["capacity"] = _capacity(label, [*suite.file.capacities, *own_capacities])
    if written.indicator is False:
        options["indicator"] = False
    tune = {k: list(v) for k, v in flat_grid(written.tune).items() if k in config.grid(learner)}
    given = {"tune": tune, "training": written.training, "metric": suite.file.metric and metric}
    options |= {key: value for key, value in given.items() if value} | written.params

    steps = (
        _plugin_import(config.declaration) if written.use else _registering(written, dataset.task)
    )
    if learner and isinstance(options["capacity"], str | Mapping):
        by_path = isinstance(options["capacity"], Mapping) and "estimator" in options["capacity"]
        steps += [] if by_path else _plugin_import(learner.declaration)
    maker = "make_regressor" if dataset.task == "regression" else "make_classifier"
    strategy = Shorthand(written.use or IMPORTED, bool(written.indicator)).strategy
    fit = f"model = {_call(maker, repr(strategy), options)}.fit({_rows(suite, folder)})"
    return "; ".join(dict.fromkeys([*steps, fit]))


def _capacity(label: str, offered: list[Any]) -> Any:
    """As the user wrote it, which may be with settings."""
    if widths := hidden_units(label):
        return widths[0] if len(widths) == 1 else list(widths)
    described = (given for given in offered if not isinstance(given, str))
    return next((given for given in described if read_capacity(given)[0].label == label), label)


def _plugin_import(declaration: Declaration) -> list[str]:
    """A plugin's name is known once its file has been imported."""
    if isinstance(declaration.defined, str) or declaration.cls.__module__ == "__main__":
        return []
    module = declaration.cls.__module__
    if module.startswith("missmark_plugin_"):  # loaded from a folder that Python does not search
        return [f"import runpy; runpy.run_path({Path(inspect.getfile(declaration.cls)).name!r})"]
    return [f"import {module}"]


def _registering(written: StrategyEntry, task: str) -> list[str]:
    path: Any = written.imputer or written.estimator
    module, _, name = (path[task] if isinstance(path, dict) else path).rpartition(".")
    return [f"from {module} import {name}", f"missmark.strategy({IMPORTED!r})({name})"]


def _rows(suite: Suite, folder: Path | None) -> str:
    """What to fit on. `read_table` takes only files and frames."""
    entry = suite.file.datasets[0]
    if not isinstance(entry, Mapping) or entry.keys().isdisjoint({"path", "frame"}):
        return "X, y"
    source = repr(str((folder or Path()) / entry["path"])) if "path" in entry else "frame"
    for_runs = "path", "frame", "name", "max_rows", "test"
    reading = {key: value for key, value in entry.items() if key not in for_runs}
    return f"*{_call('read_table', source, reading)}"


def _call(function: str, first: str, options: dict[str, Any]) -> str:
    keywords = (f"{key}={value!r}" for key, value in options.items())
    return f"missmark.{function}({', '.join([first, *keywords])})"
