"""Which strategy and capacity stand for a line of one table's leaderboard, and how to fit it."""

import math
import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from missmark.api.trust import capacity_name
from missmark.core.fingerprints.modules import is_installed
from missmark.core.metrics import HIGHER_IS_BETTER
from missmark.leaderboard.cells import entry_names
from missmark.suite.entries import read_entry
from missmark.suite.registry import LEARNERS, STRATEGIES
from missmark.suite.settings import names_import_path
from missmark.suite.suite import Suite

if TYPE_CHECKING:
    import pandas as pd


def preferred_cells(results: "pd.DataFrame", entry: str) -> "pd.DataFrame":
    """The entry's cells at the capacity that did best on the validation rows, over all trials."""
    own = results[entry_names(results) == entry]
    losses = own["val_score"].mask(own["metric"].isin(HIGHER_IS_BETTER), -own["val_score"])
    capacity = losses.fillna(math.inf).groupby(own["capacity"]).mean().fillna(math.inf).idxmin()
    return own[own["capacity"] == capacity]


def fit_command(suite: Suite, results: "pd.DataFrame", entry: str, folder: Path) -> str:
    """For a run's first entry, with the options that let `missmark fit` load what it needs."""
    cell, (source,) = preferred_cells(results, entry).iloc[0], suite.file.datasets
    config = suite.strategies[cell["strategy"]][cell["task"]]
    learner = next((each for each in config.learners if each.label == cell["capacity"]), None)
    parts = [part for pair in [(config, learner), *config.all_members()] for part in pair if part]
    defined = [part.declaration.defined for part in parts]
    modules = {cls.__module__ for cls in defined if isinstance(cls, type)} - {"__main__"}
    registering = [m for m in sorted(modules) if STRATEGIES.names_in(m) or LEARNERS.names_in(m)]
    plugins = [sys.modules[name] for name in registering if name in sys.modules]
    written = [(read_entry(given).name, given) for given in suite.file.strategies]
    written += [(capacity_name(given), given) for given in suite.file.capacities]
    words = ["missmark", "fit", str(folder), "--out", "model.joblib"]
    for module in (each for each in plugins if not is_installed(each)):
        words += ["--plugin", os.path.relpath(str(module.__file__))]
    for name, given in written:
        if name in (cell["strategy"], cell["capacity"]) and names_import_path(given):
            words += ["--import", str(name)]
    if "frame" in source and not isinstance(source, str):
        words += ["--data", "SAVED_FRAME.parquet"]
    return shlex.join(words)
