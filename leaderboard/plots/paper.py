"""Every plot as SVG and PDF. Importing matplotlib is slow, so only paper exports come here."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.plots import diagrams, pictures
from missmark.leaderboard.plots.charts import FAR_GAP, RECIPES, WIDE_RANGE, Chart, charts
from missmark.leaderboard.plots.palette import Style
from missmark.leaderboard.wording import SURFACE_MARKS, file_names, one_line

SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,  # a dollar sign in a name stays one
    "text.usetex": False,
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 4.5,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "svg.hashsalt": "missmark",  # the same results give the same files
}
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
MOST_PICTURE_FIGURES = 4  # of each kind


def write_plots(
    board: Leaderboard,
    cells: pd.DataFrame,
    drawn: Sequence[pictures.Picture],
    styles: dict[str, Style],
    folder: Path,
) -> None:
    with mpl.rc_context(SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        for name, figure in _figures(board, cells, drawn, styles):
            folder.mkdir(exist_ok=True)
            bounds = figure.get_tightbbox().padded(0.05)
            for kind, metadata in UNDATED.items():
                figure.savefig(folder / f"{name}.{kind}", bbox_inches=bounds, metadata=metadata)


def _figures(
    board: Leaderboard,
    cells: pd.DataFrame,
    drawn: Sequence[pictures.Picture],
    styles: dict[str, Style],
) -> Iterator[tuple[str, Figure]]:
    if len(board.wins) > 1:
        yield "ranking", diagrams.ranking(board, styles)
        yield "pairwise-wins", diagrams.pairwise(board)
    if board.friedman:
        yield "critical-difference", diagrams.critical_difference(board.friedman, styles)
    # A mean over fewer trials would not be comparable with the others.
    omitted = board.entries("partial").index
    omitted = omitted.union(board.entries("reference").query(f"abs(gap) > {FAR_GAP}").index)
    shown = cells[~cells["entry"].isin(omitted)]
    for recipe in RECIPES:
        if panels := charts(shown, recipe):
            yield recipe.name, _charts(panels, styles)
    curves = pictures.curves(drawn, cells)
    for title, name in islice(file_names(curves).items(), MOST_PICTURE_FIGURES):
        yield f"curves-{name}", _charts(curves[title], styles)
    surfaces = pictures.surfaces(drawn, cells)
    for title, name in islice(file_names(surfaces).items(), MOST_PICTURE_FIGURES):
        yield f"surfaces-{name}", _surfaces(surfaces[title])


def _grid(count: int, across: int, width: float, height: float) -> tuple[Figure, list[Axes]]:
    across = min(count, across)
    down = -(-count // across)
    figure = Figure((width * across, height * down))
    figure.subplots_adjust(wspace=0.3, hspace=0.4)
    return figure, [figure.add_subplot(down, across, place + 1) for place in range(count)]


def _charts(panels: list[Chart], styles: dict[str, Style]) -> Figure:
    figure, grid = _grid(len(panels), 3, 3.6, 3)
    for axes, chart in zip(grid, panels, strict=True):
        for name, points in chart.series:
            line = np.transpose(points)
            axes.plot(*line, markevery=1 + len(points) // 10, **diagrams.marks(styles[name]))
        axes.set(title=one_line(chart.title), xlabel=chart.x_label, ylabel=chart.y_label)
        heights = [y for _, points in chart.series for _, y in points]
        log_y = bool(heights) and 0 < WIDE_RANGE * min(heights) < max(heights)
        axes.set(xscale="log" if chart.log_x else "linear", yscale="log" if log_y else "linear")
        _plain_log_ticks(axes)
    names = sorted({name for chart in panels for name, _ in chart.series})
    figure.legend(
        [Line2D([], [], **diagrams.marks(styles[name])) for name in names],
        [f" {one_line(name)}" for name in names],  # a leading underscore would hide the label
        loc="upper left",
        bbox_to_anchor=(0.91, 0.9),
        ncols=1 + len(names) // 16,
        frameon=False,
    )
    return figure


def _plain_log_ticks(axes: Axes) -> None:
    """The default labels are mathtext, which is switched off."""
    for axis in axes.xaxis, axes.yaxis:
        if axis.get_scale() == "log":
            low, high = axis.get_view_interval()
            axis.set_major_locator(LogLocator(subs=(1,) if high > 200 * low else (1, 2, 5)))
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            axis.set_minor_formatter(NullFormatter())


def _surfaces(surfaces: list[pictures.Surface]) -> Figure:
    figure, grid = _grid(len(surfaces), 4, 2.2, 2.2)
    for axes, surface in zip(grid, surfaces, strict=True):
        colours = to_rgba_array(surface.colours)
        left, right, bottom, top = surface.extent
        extent = (left, right, bottom, top)
        # Smoothing would wash out a thin band.
        axes.imshow(
            colours[surface.shades], extent=extent, aspect="auto", alpha=0.3, interpolation="none"
        )
        if surface.samples:
            x, y = np.transpose(surface.samples)
            axes.scatter(x, y, s=2, color="#444444", linewidths=0)
        for rows, marker in (surface.points, "."), (surface.imputed, "x"):
            if rows:
                x, y, shade = np.transpose(rows)
                axes.scatter(x, y, 10, colours[shade.astype(int)], marker=marker, linewidths=0.6)
        axes.set(title=one_line(surface.entry), xlim=(left, right), ylim=(bottom, top))
        axes.set_axis_off()
    figure.subplots_adjust(wspace=0.05, hspace=0.2)
    keys = [
        Line2D(
            [],
            [],
            color="#444444",
            linestyle="",
            marker=marker,
            markersize=size,
            label=SURFACE_MARKS[kind],
        )
        for kind, marker, size in (("points", ".", 6), ("imputed", "x", 4), ("samples", ".", 2))
        if any(getattr(surface, kind) for surface in surfaces)
    ]
    if keys:
        corner = grid[0].get_position().x0, grid[-1].get_position().y0
        figure.legend(handles=keys, loc="upper left", bbox_to_anchor=corner, ncols=3, frameon=False)
    return figure
