"""The line of Python that rebuilds a table's best strategy."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from missmark.core.labels import NO_LEARNER, hidden_units
from missmark.core.metrics import HIGHER_IS_BETTER
from missmark.leaderboard.cells import entry_names
from missmark.suite.capacities import read_capacity
from missmark.suite.suite import Suite

if TYPE_CHECKING:
    import pandas as pd

OwnTable = tuple[Any, dict[str, Any]]
"""A file or a DataFrame, and the options that it was read with."""


def rebuilding_line(suite: Suite, results: "pd.DataFrame", entry: str, table: OwnTable) -> str:
    """At the capacity that did best on the validation rows, over all trials."""
    (dataset,), own = suite.datasets, results[entry_names(results) == entry]
    name = own["strategy"].iloc[0]
    metric = suite.metric(dataset.task)
    losses = own["val_score"] * (-1 if metric in HIGHER_IS_BETTER else 1)
    label = str(losses.fillna(math.inf).groupby(own["capacity"]).mean().fillna(math.inf).idxmin())
    options: dict[str, Any] = {}
    if widths := hidden_units(label):
        options["capacity"] = widths[0] if len(widths) == 1 else list(widths)
    elif label != NO_LEARNER:  # as the user wrote it, which may be with settings
        written = {read_capacity(given)[0].label: given for given in suite.file.capacities}
        options["capacity"] = written.get(label, label)
    if suite.file.metric:
        options["metric"] = metric
    maker = "make_regressor" if dataset.task == "regression" else "make_classifier"
    source = repr(str(table[0])) if isinstance(table[0], str | Path) else "frame"
    reading = {key: value for key, value in table[1].items() if key not in ("name", "max_rows")}
    return (
        f"model = {_call(maker, repr(name), options)}.fit(*{_call('read_table', source, reading)})"
    )


def _call(function: str, first: str, options: dict[str, Any]) -> str:
    keywords = (f"{key}={value!r}" for key, value in options.items())
    return f"missmark.{function}({', '.join([first, *keywords])})"
