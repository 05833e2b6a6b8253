"""Error against cost and against the quality of the imputation."""

import numpy as np
import pandas as pd

from missmark.leaderboard import wording
from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.plots import charts
from missmark.leaderboard.plots.charts import GAP, Axis
from missmark.leaderboard.plots.figure import Figure, Panel, Row, records
from missmark.leaderboard.plots.palette import Style

AREA = np.array([340, 200])  # of a small panel, in pixels: names that fit there fit anywhere
SIDES = (  # the alignment of a name, and its distance across and down
    *(("left", 8, 0), ("right", -8, 0), ("center", 0, -11), ("center", 0, 12)),
    *(("right", 6, -11), ("right", 6, 12), ("left", -6, -11), ("left", -6, 12)),
)


def against_error(board: Leaderboard, cells: pd.DataFrame, styles: list[Style]) -> list[Figure]:
    """Of the ranked entries only: a reference is no choice that anyone has."""
    ranked = board.entries("ranked")
    headline = cells[cells["headline"]].groupby("entry")[["place", "imputation_rmse"]].mean()
    places, fill_errors = headline.reindex(ranked.index).to_numpy(float).T
    heights = ranked["score" if board.metric else "gap"].to_numpy(float)

    def figure(name: str, title: str, caption: str, x: np.ndarray, x_title: str) -> Figure:
        if (kept := np.isfinite(heights) & np.isfinite(x) & (x > 0)).sum() < 2:
            return Figure(name, title, caption, [])
        x, y = x[kept], heights[kept]
        across, up = Axis.fitting(x_title, x, log=name == "cost"), GAP
        if board.metric:
            up = Axis.fitting(wording.METRIC_NAMES[board.metric], y)
        rows = records(entry=places[kept].astype(int), x=x, y=y)
        _name_points(rows, np.column_stack([_shares(x, across), 1 - _shares(y, up)]), styles)
        unnamed = {row["entry"]: styles[row["entry"]] for row in rows if "align" not in row}
        panel = Panel(charts.scatter(across, up), rows)
        return Figure(name, title, caption, [panel], unnamed, footnote=caption)

    caveats = [wording.SHARED_TIME] * bool(board.networks)
    caveats += ["Some times are from different hardware."] * bool(ranked["other_hardware"].any())
    return [
        figure(
            "cost",
            "Prediction against cost",
            " ".join(caveats),
            ranked["seconds"].to_numpy(float),
            "seconds to fit and predict",
        ),
        figure(
            "imputation",
            "Prediction against imputation",
            "The imputation error is over the hidden numbers of the test rows, in a table's "
            "standard deviations, for the strategies that fill them.",
            fill_errors,
            "RMSE of the imputed values",
        ),
    ]


def _shares(values: np.ndarray, axis: Axis) -> np.ndarray:
    values = np.log(values) if axis.log_ticks else values
    return (values - values.min()) / (np.ptp(values) or 1)


def _name_points(rows: list[Row], shares: np.ndarray, styles: list[Style]) -> None:
    """Put each name on the first side of its point where it covers nothing, the best first."""
    points = (shares * (AREA - 32)).tolist()
    taken = [(x - 4, x + 4, y) for x, y in points]
    for row, (x, y) in zip(rows, points, strict=True):
        width = 5.6 * len(styles[row["entry"]].label)
        for align, dx, dy in SIDES:
            left = x + dx - width * {"left": 0, "center": 0.5, "right": 1}[align]
            right, middle = left + width, y + dy
            inside = left > -16 and right < AREA[0] - 16
            if inside and not any(
                a < right and left < b and abs(c - middle) < 9.5 for a, b, c in taken
            ):
                taken.append((left, right, middle))
                row |= {"align": align, "dx": dx, "dy": dy}
                break


def imputation_gain(cells: pd.DataFrame, styles: list[Style], most: int | None = None) -> Figure:
    """For each table, the least-squares line of `score_gain` on `fill_gain`, over its cells."""
    cells = cells[cells["fill_gain"].notna()]
    exact = cells["exact_fill_quality"].all()
    x_axis = Axis("gain in imputation R²" if exact else "gain in 1 - imputation RMSE²")
    fill, score, places = (cells[name].to_numpy() for name in ("fill_gain", "score_gain", "place"))
    settings = pd.factorize(cells["mask"])[0] * len(styles) + places
    regression = (cells["task"] == "regression").to_numpy()
    panels = []
    for table, own in cells.groupby("dataset").indices.items():
        if not (spread := fill[own] @ fill[own]) > 1e-12:
            continue
        slope = fill[own] @ score[own] / spread
        _, firsts, groups, counts = np.unique(settings[own], True, True, True)
        x, y = (np.bincount(groups, values[own]) / counts for values in (fill, score))
        rows = records(entry=places[own][firsts], x=x, y=y, fitted=slope * x)
        y_axis = Axis("gain in R²" if regression[own[0]] else "gain in accuracy")
        heading = [str(table), f"slope {slope:z.3f}"]
        panels.append(Panel(charts.trend(x_axis, y_axis), rows, heading, height=210))
    caption = (
        "Only strategies that impute first and then learn are counted. Each gain is over their "
        "mean on the same trial, with the same learner and the same use of the mask. A point is a "
        "strategy's mean under one mask. A slope of 0.1 means that a gain of 0.1 in imputation "
        "goes with one of 0.01 in prediction."
    )
    if most and len(panels) > most:
        panels, caption = panels[:most], f"{caption} Choose a data set to see one beyond these."
    drawn = sorted({row["entry"] for panel in panels for row in panel.rows})
    key = {place: styles[place] for place in drawn}
    title = "Does better imputation predict better?"
    return Figure("imputation-gain", title, caption, panels, key, across=3)
