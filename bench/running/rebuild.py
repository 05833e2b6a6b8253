"""The line of Python that rebuilds a table's best strategy."""

from typing import TYPE_CHECKING, Any

from missmark.results.columns import HIGHER_IS_BETTER
from missmark.suite.suite import Suite

if TYPE_CHECKING:
    import pandas as pd


def rebuilding_line(suite: Suite, results: "pd.DataFrame", entry: str) -> str:
    """At the capacity that did best on the validation rows, over all trials."""
    (dataset,), name = suite.datasets, entry.removesuffix("+boosting")
    boosted = results["capacity"] == "boosting"
    own = results[(results["strategy"] == name) & (boosted == (name != entry))]
    means, metric = own.groupby("capacity")["val_score"].mean(), suite.metric(dataset.task)
    label = str(means.idxmax() if metric in HIGHER_IS_BETTER else means.idxmin())
    options: dict[str, Any] = {}
    if label != "none":
        widths = [int(width) for width in label.split("x") if width.isdigit()]
        options["capacity"] = widths[0] if len(widths) == 1 else widths or label
    if suite.file.metric:
        options["metric"] = metric
    if levels := [each["name"] for each in dataset.describe()["columns"] if each["levels"]]:
        options["categorical"] = levels
    maker = "make_regressor" if dataset.task == "regression" else "make_classifier"
    arguments = [repr(name), *(f"{key}={value!r}" for key, value in options.items())]
    line = f"model = missmark.{maker}({', '.join(arguments)})"
    unused = ", ".join(map(repr, dataset.describe()["left_out"]))
    return f"{line}  # fit it without {unused}" if unused else line
