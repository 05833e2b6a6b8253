"""`missmark.run`: from what the user asked for to a leaderboard."""

import json
import re
import shlex
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console

from missmark.console import plain_console
from missmark.data.sources import Loading
from missmark.errors import InputError, about
from missmark.masks.mask import expand_masks
from missmark.running.runner import Runner
from missmark.running.workers import steady_arithmetic, worker_count
from missmark.suite.finding import find_suite, is_table, parse_mask, suite_around
from missmark.suite.plugins import load_plugin
from missmark.suite.suite import Suite, resolve
from missmark.suites import MASK_FOR_COMPLETE_TABLES

if TYPE_CHECKING:
    import pandas as pd


def run(
    what: Any,
    /,
    *,
    out: str | Path | None = None,
    workers: int | None = None,
    address: str | None = None,
    plugins: Sequence[str | Path] = (),
    only: str | Sequence[str] = (),
    splits: int | None = None,
    metric: str | None = None,
    mask: Any = None,
    capacities: Sequence[Any] | None = None,
    dry_run: bool = False,
    quiet: bool = False,
    **table_options: Any,
) -> "pd.DataFrame | None":
    """Run a suite, write its folder and return its results, one row a cell.

    `what` is a built-in suite's name, a suite file, a mapping with a suite's keys, or a table: a
    file or a DataFrame, with `target` and the other options of a `path` data set. Cells that the
    folder already has are not computed again. A dry run only counts them, and returns None.
    """
    steady_arithmetic()
    console = plain_console(quiet)
    only = [name.strip() for name in only.split(",")] if isinstance(only, str) else list(only)
    workers = worker_count(workers)
    for plugin in plugins:
        load_plugin(Path(plugin))
    masks = (
        None if mask is None else list(map(parse_mask, mask if isinstance(mask, list) else [mask]))
    )
    given = {"splits": splits, "metric": metric, "masks": masks, "capacities": capacities}
    changes = {key: value for key, value in given.items() if value is not None}
    if is_table(what):
        file, folder = suite_around(what, table_options, changes)
    elif table_options:
        raise InputError(f"{next(iter(table_options))!r} is an option for a table, not a suite")
    else:
        file, folder = find_suite(what, changes)
    with nullcontext() if is_table(what) or isinstance(what, Mapping) else about(what):
        suite = resolve(file, Loading(folder, console.print), only)
        if is_table(what):
            suite = _introduced(suite, masks is not None, console)
        destination = Path(out).expanduser() if out else Path("runs", _folder_name(file.name))
        runner = Runner(suite, destination, workers, address, console)
    if dry_run:
        runner.preview()
        return None
    options = {**table_options, **changes, "plugin": [Path(each).name for each in plugins]}
    return runner.run(_command(what, options | {"only": ",".join(only)}), advise=is_table(what))


def _introduced(suite: Suite, has_masks: bool, console: Console) -> Suite:
    """Say how a user's table was read, and give it holes if it has none."""
    from missmark.data.summary import summarise

    (dataset,) = suite.datasets
    console.print("\n".join(summarise(dataset)))
    if has_masks or dataset.describe()["missing_rate"]:
        return suite
    masks = expand_masks(MASK_FOR_COMPLETE_TABLES)
    console.print(f"The table has no holes, so the mask {masks[0].label} adds some (see --mask).")
    return replace(
        suite, masks=masks, file=suite.file.model_copy(update={"masks": [MASK_FOR_COMPLETE_TABLES]})
    )


def _folder_name(name: str) -> str:
    return re.sub(r"[^\w+-]+", "-", name).strip("-")[:100] or "suite"


def _command(what: Any, options: dict[str, Any]) -> str:
    """How to repeat the run, with no folder of this machine in it."""
    if not isinstance(what, str | Path):
        return "missmark.run(...), from Python, with the suite in manifest.json"
    words = ["missmark", "run", Path(what).name]
    for name, value in options.items():
        flag = {"masks": "mask", "capacities": "capacity"}.get(name, name.replace("_", "-"))
        for each in value if isinstance(value, list | tuple) else [value] * (value != ""):
            words += [f"--{flag}", each if isinstance(each, str) else json.dumps(each, default=str)]
    return shlex.join(words)
