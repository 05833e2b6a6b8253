"""Error along the missing rate, the capacity and the training size, with error bands."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from missmark.core.labels import is_network
from missmark.leaderboard.plots import charts
from missmark.leaderboard.plots.charts import Axis
from missmark.leaderboard.plots.figure import MOST_PANELS, Figure, Panel, records
from missmark.leaderboard.plots.heights import EXCESS_RISK, Height
from missmark.leaderboard.plots.palette import Style
from missmark.leaderboard.trials import Trials

MOST_LINES, LINES_OF_MANY = 13, 8
BANDS = "A band is one standard error over the splits, to each side."
SCALE = "With several tables, each one's errors are divided by the mean of its trials' best."


def by_rate(cells: pd.DataFrame, styles: list[Style]) -> list[Figure]:
    cells = cells[cells["headline"] & cells["rate"].notna()]
    panels = (
        _panel([str(kind)], own, Height.of_error(own), "rate", "rate", "share of cells hidden")
        for kind, own in cells.groupby(cells["mask"].map(_without_rates(cells)))
    )
    return [_figure("rate", "The effect of the missing rate", SCALE, panels, styles)]


def by_capacity(cells: pd.DataFrame, styles: list[Style]) -> list[Figure]:
    sizes = [label for label in cells["capacity"].unique() if is_network(label)]
    parts = [cells[cells["capacity"].isin(sizes) & ~cells["skipped"]]] if len(sizes) > 1 else []
    panels = (
        _panel([], own, Height.of_error(own), "capacity", "n_parameters", "parameters")
        for own in parts
        if len(own)
    )
    return [_figure("capacity", "The effect of the capacity", SCALE, panels, styles)]


def by_size(cells: pd.DataFrame, styles: list[Style]) -> list[Figure]:
    """The excess risk where the Bayes predictor is known, and the metric elsewhere."""
    cells = cells[cells["headline"] & (cells["source"] != cells["dataset"])]
    parts = [(list(map(str, title)), own) for title, own in cells.groupby(["source", "mask"])]
    known = [bool(own["drawn_excess"].notna().any()) for _, own in parts]
    axis = ("dataset", "n_train", "training rows")
    excess = (_panel(*part, EXCESS_RISK, *axis) for part, k in zip(parts, known, strict=True) if k)
    metric = (
        _panel(title, own, Height.of_error(own, "source"), *axis)
        for (title, own), k in zip(parts, known, strict=True)
        if not k
    )
    meaning = "Excess risk is the loss beyond that of the best possible (Bayes) predictor."
    return [
        _figure("excess-risk", "Excess risk against training size", meaning, excess, styles),
        _figure("training-size", "The effect of the training size", "", metric, styles),
    ]


def _without_rates(cells: pd.DataFrame) -> dict[str, str]:
    """Each mask's label less its rate, so that one line joins masks that differ in nothing else."""
    rates = dict(cells[["mask", "rate"]].drop_duplicates().to_numpy())

    def less_rate(most: int) -> dict[str, str]:
        return {
            mask: re.sub(rf" {re.escape(f'{rate:g}')}(?=[ )]|$)", "", mask, count=most)
            for mask, rate in rates.items()
        }

    # A test mask may follow the training rate, and then the label has that rate twice.
    once, always = less_rate(1), less_rate(0)
    kinds = list(once.values())
    return {mask: kind if kinds.count(kind) > 1 else always[mask] for mask, kind in once.items()}


def _panel(
    title: Sequence[str], cells: pd.DataFrame, height: Height, along: str, x: str, x_title: str
) -> Panel | None:
    """A line has a point for each value of `along`, at the mean of the column `x`."""
    cells = cells[cells["counted_error"].notna() & (cells["entry"] != "constant")]
    if cells[along].nunique() < 2:
        return None
    entries = cells.drop_duplicates("entry")
    names, points = pd.Index(entries["entry"]), []
    for _, own in cells.groupby(along):
        trials = Trials(own, names)
        design, values = trials.design, trials.grid(height.column)
        mean = design.mean(values)  # NaN for an entry that lacks trials, which is not comparable
        splits = design.over_splits
        error = splits.standard_error(design.blocks.means(values))[0] if splits else np.nan
        ends = np.sort([height.shown(mean - error), height.shown(mean + error)], axis=0)
        across = design.mean_where_known(trials.grid(x))
        standing = mean.argsort().argsort() / len(mean)
        points.append([entries["place"], across, height.shown(mean), *ends, standing])
    places, xs, ys, lows, highs, standings = np.hstack(points)
    kept = np.isfinite(xs) & np.isfinite(ys)
    reference = np.isin(places, entries["place"][entries["reference"]])
    if not (rivals := kept & ~reference).any() or np.bincount(places[kept].astype(int)).max() < 2:
        return None
    # A reference far from the strategies would squeeze them into a strip.
    far = abs(ys - np.clip(ys, ys[rivals].min(), ys[rivals].max())) > 0.5 * np.ptp(ys[rivals])
    kept &= ~np.isin(places, places[reference & far])
    y_axis = Axis.fitting(height.title, ys[kept])
    if y_axis.log_ticks:
        lows = np.maximum(lows, ys[kept].min() / 2)
    x_axis = Axis(x_title, ".0%") if x == "rate" else Axis.fitting(x_title, xs[kept], log=True)
    columns = {"entry": places.astype(int), "x": xs, "y": ys, "low": lows, "high": highs}
    columns["standing"] = standings  # for `line_figure`
    rows = records(**{name: values[kept] for name, values in columns.items()})
    return Panel(charts.lines(x_axis, y_axis), rows, title)


def _figure(
    name: str, title: str, caption: str, panels: Iterable[Panel | None], styles: list[Style]
) -> Figure:
    drawn = list(islice(filter(None, panels), MOST_PANELS + 1))
    if len(drawn) > MOST_PANELS:
        caption += f" Only the first {MOST_PANELS} panels are drawn."
    figure = line_figure(name, title, f"{caption} {BANDS}".strip(), drawn[:MOST_PANELS], styles)
    return replace(figure, footnote=f"{BANDS} {figure.footnote}".strip())


def line_figure(
    name: str, title: str, caption: str, panels: list[Panel], styles: list[Style]
) -> Figure:
    """Of too many lines to tell apart, those whose rows have the lowest `standing` are drawn."""
    standings: dict[int, list[float]] = {}
    for row in (row for panel in panels for row in panel.rows):
        standings.setdefault(row["entry"], []).append(row.pop("standing"))
    order = sorted(standings, key=lambda place: sum(standings[place]) / len(standings[place]))
    hidden = order[LINES_OF_MANY:] if len(order) > MOST_LINES else []
    key = {place: styles[place] for place in order}
    across = 2 if len(panels) <= 4 else 3
    footnote = f"The best {LINES_OF_MANY} of {len(order)} lines are drawn." if hidden else ""
    figure = Figure(name, title, caption, panels, key, across, lines=True)
    return replace(figure, hidden=frozenset(hidden), footnote=footnote)
