"""Figures as SVG and PDF files, at most as wide as a page's text."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from textwrap import wrap
from typing import Any

import vl_convert

from missmark.leaderboard.plots import charts
from missmark.leaderboard.plots.figure import Figure, Panel, label_width, look, parameters
from missmark.leaderboard.plots.palette import THEME, Style
from missmark.leaderboard.wording import one_line

PIXELS_AN_INCH = 100  # so that the charts' 11-pixel letters print at 8 points
TEXT_WIDTH, ALONE_WIDTH = 600, 440  # in pixels: of several panels, and of one
MOST_ROWS = 4  # of panels: what fits a page
SPACING = 12
FONT = "Helvetica, Arial, Liberation Sans, sans-serif"  # vl-convert brings the third


def write_plots(figures: Iterable[Figure], styles: list[Style], folder: Path) -> list[str]:
    """Returns the files' names, without their endings."""
    written = []
    for figure in (part for whole in figures for part in _pages(whole)):
        folder.mkdir(exist_ok=True)
        svg = vl_convert.vegalite_to_svg(specification(figure, styles), allowed_base_urls=[])
        svg = re.sub(r'(width|height)="([\d.]+)"', _in_points, svg, count=2)
        (folder / f"{figure.name}.svg").write_text(svg, encoding="utf-8")
        (folder / f"{figure.name}.pdf").write_bytes(vl_convert.svg_to_pdf(svg))
        written.append(figure.name)
    return written


def specification(figure: Figure, styles: list[Style]) -> dict[str, Any]:
    """In Vega-Lite's JSON: the panels in a grid, over their key."""
    across = min(figure.across, len(figure.panels))
    width = TEXT_WIDTH // (across if across > 1 else figure.across)
    if len(figure.panels) == 1 and figure.across <= 2:
        width = min(max(ALONE_WIDTH, figure.panels[0].least_width), TEXT_WIDTH)
    grid = {"concat": [_panel(panel, figure, width) for panel in figure.panels], "columns": across}
    key = [style for entry, style in figure.key.items() if entry not in figure.hidden]
    light = {name: colours[0] for name, colours in THEME.items()}
    footnote = {
        "text": wrap(figure.footnote, width * across // 5),
        **{"orient": "bottom", "anchor": "start", "offset": 8},
        **{"fontSize": 10, "fontWeight": "normal", "color": light["quiet"]},
    }
    return {
        **({"title": footnote} if figure.footnote else {}),
        "vconcat": [grid, _key(key, figure.lines, width * across)] if key else [grid],
        "params": parameters(styles, light.__getitem__),
        "config": look(light.__getitem__, FONT) | {"concat": {"spacing": SPACING}},
        "background": light["card"],
        "padding": 3,
    }


def _pages(figure: Figure) -> Iterable[Figure]:
    most = MOST_ROWS * figure.across
    for page, start in enumerate(range(0, len(figure.panels), most), start=1):
        name = figure.name if page == 1 else f"{figure.name}.{page}"
        yield replace(figure, name=name, panels=figure.panels[start : start + most])


def _panel(panel: Panel, figure: Figure, width: int) -> dict[str, Any]:
    height = panel.height if len(figure.panels) == 1 else min(panel.height, int(0.9 * width))
    lines = [part for line in panel.title for part in wrap(one_line(line), (width - 20) // 6)]
    rows = [row for row in panel.rows if row.get("entry") not in figure.hidden]
    return {
        **panel.chart,
        **({"title": {"text": lines}} if lines else {}),
        "data": {"values": rows},
        "width": max(width - panel.margins[0] - SPACING, 60),
        "height": height - panel.margins[1],
    }


def _key(styles: list[Style], with_lines: bool, width: int) -> dict[str, Any]:
    step = label_width(style.label for style in styles) + (26 if with_lines else 8)
    across = max(1, (width - 40) // step)
    rows = [
        {**style.as_row(), "x": step * (place % across), "y": 15 * (place // across)}
        for place, style in enumerate(styles)
    ]
    return {**charts.key(with_lines), "data": {"values": rows}, "width": 1, "height": 1}


def _in_points(size: re.Match[str]) -> str:
    return f'{size[1]}="{float(size[2]) * 72 / PIXELS_AN_INCH:.1f}"'
