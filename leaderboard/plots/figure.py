"""What a figure is made of, and the look that all figures share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from missmark.leaderboard.plots.palette import THEME, Style

Row = dict[str, Any]
Chart = dict[str, Any]  # in Vega-Lite's JSON, and shared: copy it to change it

LETTER = 6  # the usual width of one, in pixels
LONGEST_LABEL = 200  # pixels
MOST_PANELS = 12


@dataclass(frozen=True)
class Panel:
    chart: Chart  # holds no data, so one chart serves many panels
    rows: list[Row]
    title: Sequence[str] = ()  # its lines
    height: int = 280  # in pixels, with the axes and labels
    margins: tuple[int, int] = (55, 40)  # the width and height that the axes and labels take
    least_width: int = 0  # on a narrower screen, it scrolls


@dataclass(frozen=True)
class Figure:
    name: str  # of its files
    title: str
    caption: str
    panels: list[Panel]
    key: dict[int, Style] = field(default_factory=dict)  # by entry, where it explains entries
    across: int = 2  # panels side by side, where there is room
    lines: bool = False  # whether the key's styles are those of lines
    hidden: frozenset[int] = frozenset()  # entries that the page draws on request, and a paper not
    footnote: str = ""  # what a file for a paper, which has no caption, cannot do without


def records(**columns: Iterable[Any]) -> list[Row]:
    """Rows that JSON can hold: numbers have five digits, and are None unless finite."""

    def plain(column: Iterable[Any]) -> list[Any]:
        if isinstance(column, list):
            return column
        array = np.asarray(column)
        if array.dtype.kind != "f":
            return array.tolist()
        return [float(f"{x:.5g}") if x - x == 0 else None for x in array.tolist()]

    values = zip(*map(plain, columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in values]


def label_width(labels: Iterable[str]) -> int:
    return 10 + min(LONGEST_LABEL, LETTER * max(map(len, labels), default=0))


def parameters(styles: Iterable[Style], colour: Callable[[str], str]) -> list[Row]:
    """What the charts' expressions look up. A row names its entry by its place in `styles`."""
    values = {
        "styles": [style.as_row() for style in styles],
        "colours": {name: colour(name) for name in THEME},
        "focus": -1,  # the entry under the pointer
    }
    return [{"name": name, "value": value} for name, value in values.items()]


def look(colour: Callable[[str], str], font: str) -> dict[str, Any]:
    """Vega-Lite's configuration."""
    ink, quiet, line = map(colour, ("ink", "quiet", "line"))
    return {
        "font": font,
        "aria": False,  # a description of every mark would double the files' size
        "background": None,
        "view": {"stroke": None},
        "text": {"color": ink, "fontSize": 11},
        "title": {"color": ink, "fontSize": 11, "fontWeight": "bold", "offset": 6},
        "axis": {
            **{"labelColor": quiet, "titleColor": ink, "gridColor": line, "tickColor": line},
            **{"labelFontSize": 11, "titleFontSize": 11, "titleFontWeight": "normal"},
            **{"domain": False, "tickSize": 3, "labelOverlap": "greedy", "labelSeparation": 5},
            **{"labelFlush": False, "gridWidth": 0.7},
        },
    }
