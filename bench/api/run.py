"""`missmark.run`: from what the user asked for to a leaderboard."""

import json
import math
import shlex
import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

from missmark.api.computing import Resources, only_table
from missmark.api.destination import default_folder, holds_another, subject_of
from missmark.api.runner import Runner
from missmark.api.table_defaults import suited_to_its_length, with_holes
from missmark.core.console import plain_console
from missmark.core.errors import InputError, about
from missmark.core.registry import Registry
from missmark.data.sources import Loading
from missmark.data.summary import summarise
from missmark.engine.gpus import chosen_device
from missmark.engine.ray_start import check_address
from missmark.engine.workers import steady_arithmetic, worker_count
from missmark.suite.finding import find_suite, is_table, parse_mask, suite_around
from missmark.suite.plugins import load_plugin
from missmark.suite.registry import LEARNERS, STRATEGIES
from missmark.suite.schema import SuiteFile
from missmark.suite.suite import resolve

if TYPE_CHECKING:
    import pandas as pd

REPORT_SECONDS = 2
"""The part of a budget that is kept for ending the workers and writing the report."""


def run(
    what: Any,
    /,
    *,
    out: str | Path | None = None,
    workers: int | None = None,
    address: str | None = None,
    device: str = "auto",
    plugins: str | Path | Sequence[str | Path] = (),
    only: str | Sequence[str] = (),
    splits: int | None = None,
    metric: str | None = None,
    mask: Any = None,
    capacities: Any = None,
    against: str | Path | None = None,
    predictions: bool | None = None,
    budget: float | None = None,
    every_cell: bool = False,
    dry_run: bool = False,
    quiet: bool = False,
    **table_options: Any,
) -> "pd.DataFrame | None":
    """Run a suite, write its folder and return its results, one row a cell.

    `what` is a built-in suite's name, a suite file, a mapping with a suite's keys, or a table: a
    file or a DataFrame, with `target` and the other options of a `path` data set. Cells that the
    folder already has are not computed again. Nor are those that the results at `against`, such
    as "published", hold for the same data. A dry run only counts the cells, and returns None.

    On a table the entries race: those that cannot be best get no further splits, unless
    `every_cell` is set. With a `budget` in seconds, its run ends with the best answer so far.
    """
    deadline = _deadline(budget, what)
    steady_arithmetic()
    console = plain_console(quiet)
    only = [name.strip() for name in only.split(",")] if isinstance(only, str) else list(only)
    if address:
        check_address(address)
    workers, device = worker_count(workers), chosen_device(device, address, console.print)
    plugins = _listed(plugins)
    modules = [load_plugin(Path(plugin)).__name__ for plugin in plugins]
    masks = list(map(parse_mask, _listed(mask))) or None
    given = {
        "splits": splits,
        "metric": metric,
        "masks": masks,
        "capacities": _listed(capacities) or None,
        "predictions": predictions,
    }
    changes = {key: value for key, value in given.items() if value is not None}
    if "capacity" in table_options:
        raise InputError("the keyword is capacities, and takes one or a list")
    if is_table(what):
        file, folder = suite_around(what, table_options, changes)
    else:
        file, folder = find_suite(what, changes)
        if table_options:
            raise InputError(f"{next(iter(table_options))!r} is an option for a table, not a suite")
    if not only:
        file = _with_plugins(file, modules, capacities_given="capacities" in changes)
    with nullcontext() if is_table(what) or isinstance(what, Mapping) else about(what):
        suite = resolve(file, Loading(folder, console.print), only)
        if table := only_table(suite):
            console.print("\n".join(summarise(table)))
        if is_table(what) and table:
            suite = suited_to_its_length(suite if masks else with_holes(suite, console), table)
        subject = subject_of(what, suite, table_options)
        destination = Path(out).expanduser() if out else default_folder(suite, subject)
        if holds_another(destination, suite, subject):
            console.print(f"This run's leaderboard will replace the one in {destination}.")
        baselines = Path(against).expanduser() if against else None
        resources = Resources(workers, address, device, deadline)
        runner = Runner(suite, destination, resources, console, baselines)
    if is_table(what) and table:
        # A race decides from the predictions, which reused cells lack too.
        runner.in_rounds(stops=not every_cell and suite.file.predictions and not against)
    if dry_run:
        runner.preview()
        return None
    options = {**table_options, **changes, "plugin": list(map(_relative, plugins))}
    if (test := options.get("test")) is not None:
        options["test"] = _relative(test) if isinstance(test, str | Path) else "FILE"
    options.pop("predictions", None)  # it changes no result
    options |= {"only": ",".join(only), "against": _relative(against or "")}
    return runner.run(_command(what, options, every_cell), subject)


def _deadline(budget: Any, what: Any) -> float:
    if budget is None:
        return math.inf
    if isinstance(budget, bool) or not isinstance(budget, Real) or not 0 < float(budget) < math.inf:
        raise InputError(f"the budget must be a positive number of seconds, got {budget!r:.60}")
    if not is_table(what):
        raise InputError(
            "a budget is for a table; a suite runs every cell. You can interrupt one at any time, "
            "and running it again goes on from there"
        )
    return time.monotonic() + float(budget) - REPORT_SECONDS


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [] if given is None else [given]


def _with_plugins(file: SuiteFile, modules: list[str], capacities_given: bool) -> SuiteFile:
    """A plugin named on the command line joins the suite, unless the suite already uses it."""

    def joined(entries: list[Any], registry: Registry, also_used: list[Any]) -> list[Any]:
        named = (
            each.get("use") if isinstance(each, Mapping) else each for each in entries + also_used
        )
        used = {word for name in named for word in (str(name), *str(name).split("+"))}
        defined = [registry.names_in(module) for module in modules]
        added = [name for names in defined if used.isdisjoint(names) for name in names]
        return [*entries, *dict.fromkeys(added)]

    changes = {"strategies": joined(file.strategies, STRATEGIES, [])}
    if not capacities_given:
        changes["capacities"] = joined(file.capacities, LEARNERS, file.strategies)
    return file.model_copy(update=changes)


def _relative(path: str | Path) -> str:
    return Path(path).name if Path(path).is_absolute() or ".." in Path(path).parts else str(path)


def _command(what: Any, options: dict[str, Any], every_cell: bool) -> str:
    """How to repeat the run, with no folder of this machine in it."""
    if not isinstance(what, str | Path):
        return "missmark.run(...), from Python, with the suite in manifest.json"
    words = ["missmark", "run", _relative(what)]
    for name, value in options.items():
        flag = {"masks": "mask", "capacities": "capacity"}.get(name, name.replace("_", "-"))
        for each in value if isinstance(value, list | tuple) else [value] * (value != ""):
            words += [f"--{flag}", each if isinstance(each, str) else json.dumps(each, default=str)]
    return shlex.join(words + ["--every-cell"] * every_cell)
