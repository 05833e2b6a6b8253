"""Line and scatter charts of cells. `web/charts.js` follows the same recipes under a filter."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from missmark.leaderboard.cells import WITHOUT_NETWORK, as_error
from missmark.leaderboard.plots.palette import REFERENCES
from missmark.leaderboard.wording import METRIC_NAMES

RELATIVE = "relative error"
LOWEST_RATIO = 0.01  # keeps a perfect score from swallowing a geometric mean
MOST_PANELS = 12
FAR_GAP = 0.5  # a reference further from the best than this would flatten the other lines
WIDE_RANGE = 8  # y values that span this factor get a logarithmic axis


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    log_x: bool
    series: list[tuple[str, list[list[float]]]]  # an entry and its (x, y) points


@dataclass(frozen=True)
class Recipe:
    name: str
    title: str
    x: str  # a column, averaged like the y value
    x_label: str
    log_x: bool = False
    along: str | None = None  # a line has one point for each value of this; None gives a scatter
    panels: tuple[str, ...] = ()
    y: str = "drawn_error"
    every_capacity: bool = False


RECIPES = (
    Recipe("cost", "Error against cost", "seconds", "seconds to fit and predict", log_x=True),
    Recipe(
        "imputation",
        "Imputation error against prediction error",
        "imputation_rmse",
        "RMSE of the imputed values",
    ),
    Recipe(
        "rate",
        "Error against missing rate",
        "rate",
        "share of cells hidden",
        along="rate",
        panels=("mechanism",),
    ),
    Recipe(
        "capacity",
        "Error against capacity",
        "n_parameters",
        "parameters",
        log_x=True,
        along="capacity",
        every_capacity=True,
    ),
    Recipe(
        "excess-risk",
        "Excess risk against training size",
        "n_train",
        "training rows",
        log_x=True,
        along="dataset",
        panels=("source", "mask"),
        y="drawn_excess",
    ),
)


def with_drawn_values(cells: pd.DataFrame) -> pd.DataFrame:
    """Add the y values. A failure is drawn at its trial's worst value, so no mean drops it."""

    def or_worst(values: pd.Series) -> pd.Series:
        values = values.where(np.isfinite(values))
        return values.mask(cells["failed"], values.groupby(cells["trial"]).transform("max"))

    error = or_worst(cells["error"])
    best = error.where(cells["headline"] & ~cells["reference"]).groupby(cells["trial"])
    scale = best.transform("min").groupby(cells["dataset"]).transform("mean")
    # The constant would squeeze every other line into a corner.
    error = error.mask(cells["entry"] == "constant")
    return cells.assign(
        drawn_error=error,
        log_ratio=np.log((error / scale.where(scale > 0)).clip(lower=LOWEST_RATIO)),
        drawn_excess=or_worst(cells["excess_risk"]).mask(cells["entry"].isin(REFERENCES)),
    )


def charts(cells: pd.DataFrame, recipe: Recipe) -> list[Chart]:
    """One chart a panel, leaving out those with nothing to compare."""
    shown = ~cells["capacity"].isin(WITHOUT_NETWORK) if recipe.every_capacity else cells["headline"]
    x = cells[recipe.x].astype(float)
    shown &= np.isfinite(x) & cells[recipe.y].notna() & ((x > 0) | (not recipe.log_x))
    cells = cells.assign(x=x)[shown]
    panels = cells.groupby(list(recipe.panels)) if recipe.panels else [((), cells)]
    made = [_chart(panel, recipe, ", ".join(key)) for key, panel in panels if len(panel)]
    return [chart for chart in made if _compares(chart, recipe)][:MOST_PANELS]


def _chart(cells: pd.DataFrame, recipe: Recipe, title: str) -> Chart:
    metric = cells["metric"].iloc[0]
    relative = recipe.y == "drawn_error" and cells["dataset"].nunique() > 1
    cells = cells.assign(y=cells["log_ratio" if relative else recipe.y]).dropna(subset="y")
    keys = ["entry", recipe.along] if recipe.along else ["entry"]
    points = cells.groupby([*keys, "source"])[["x", "y"]].mean().groupby(keys).mean()
    if relative:
        label, points["y"] = RELATIVE, np.exp(points["y"])
    elif recipe.y == "drawn_error":
        label, points["y"] = METRIC_NAMES[metric], as_error(points["y"], metric)
    else:
        label = "excess risk"
    series = [(str(name), sorted(own.to_numpy().tolist())) for name, own in points.groupby("entry")]
    return Chart(title, recipe.x_label, label, recipe.log_x, series)


def _compares(chart: Chart, recipe: Recipe) -> bool:
    if recipe.along:
        return any(len(points) > 1 for _, points in chart.series)
    return len(chart.series) > 1
