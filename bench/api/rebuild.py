"""The line of Python that rebuilds a table's best strategy."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from missmark.core.metrics import HIGHER_IS_BETTER
from missmark.suite.suite import Suite

if TYPE_CHECKING:
    import pandas as pd

OwnTable = tuple[Any, dict[str, Any]]
"""A file or a DataFrame, and the options that it was read with."""


def rebuilding_line(suite: Suite, results: "pd.DataFrame", entry: str, table: OwnTable) -> str:
    """At the capacity that did best on the validation rows, over all trials."""
    (dataset,), name = suite.datasets, entry.removesuffix("+boosting")
    boosted = results["capacity"] == "boosting"
    own = results[(results["strategy"] == name) & (boosted == (name != entry))]
    metric = suite.metric(dataset.task)
    losses = own["val_score"] * (-1 if metric in HIGHER_IS_BETTER else 1)
    label = str(losses.fillna(math.inf).groupby(own["capacity"]).mean().fillna(math.inf).idxmin())
    options: dict[str, Any] = {}
    if label != "none":
        widths = [int(width) for width in label.split("x") if width.isdigit()]
        options["capacity"] = widths[0] if len(widths) == 1 else widths or label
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
