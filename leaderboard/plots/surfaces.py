"""What each strategy predicts over the plane of a table with two features."""

import numpy as np

from missmark.leaderboard.plots import diagrams
from missmark.leaderboard.plots.figure import Figure, Panel, Row, records
from missmark.leaderboard.plots.palette import COLOURS, Style
from missmark.leaderboard.plots.pictures import Group, Picture, finite_rows, png, thinned

MOST_PIXELS, MOST_POINTS = 100, 150
SHADES = len(COLOURS)
_ENDS = [list(bytes.fromhex(COLOURS[place][1:])) for place in (0, 4)]  # blue and orange
RAMP = [f"#{bytes(map(int, rgb)).hex()}" for rgb in np.linspace(_ENDS[0], _ENDS[1], SHADES)]

# By the part of a picture, from the back to the front.
MARKS = {
    "samples": Style("sample from the generative model", "grey", size=5),
    "points": Style("complete test row", "ink", size=12),
    "imputed": Style("test row after imputation", "ink", "cross", size=26),
}


def surfaces(group: Group, styles: list[Style]) -> Figure:
    drawn = [picture["surface"] for picture in group.pictures]
    # A target is known at the test rows. Without any, the predictions have to give its range.
    known = [row[2] for d in drawn for part in ("points", "imputed") for row in d.get(part, [])]
    targets = np.unique(np.nan_to_num(np.array(known or drawn[0]["values"], float)))
    if group.pictures[0]["task"] == "classification":
        span = None
        shades = [
            Style(f"class {n:.0f}", f"colour{int(n) % SHADES}", "square") for n in targets[:SHADES]
        ]
    else:
        span = targets[[0, -1]]
        low, high = (np.format_float_positional(end, 3, fractional=False, trim="-") for end in span)
        shades = [
            Style(f"target {low}", "colour0", "square"),
            Style(f"target {high}", "colour4", "square"),
        ]
    marks = [style for part, style in MARKS.items() if any(d.get(part) for d in drawn)]
    return Figure(
        "surfaces",
        group.title,
        "On the first split. The background is the prediction for a complete row, and a test row "
        "has the colour of its true target.",
        [_panel(picture, styles[picture["place"]].label, span) for picture in group.pictures],
        dict(enumerate([*shades, *marks])),
        across=4,
    )


def _panel(picture: Picture, title: str, span: np.ndarray | None) -> Panel:
    """`span` is the range of a regression's target."""
    surface = picture["surface"]
    colours = COLOURS if span is None else RAMP

    def shade(targets: np.ndarray) -> np.ndarray:
        if span is not None:
            targets = np.interp(targets, span, [0, SHADES - 1])
        return (np.nan_to_num(targets).round() % SHADES).astype(np.uint8)

    values = thinned(thinned(np.array(surface["values"], float), MOST_PIXELS).T, MOST_PIXELS).T
    rows: list[Row] = [{"url": png(shade(values)[::-1], colours)}]
    for part, style in MARKS.items():
        labelled = part != "samples"
        x, y, *targets = finite_rows(surface.get(part, []), 2 + labelled, MOST_POINTS).T
        fills = [colours[n] for n in shade(targets[0])] if labelled else [style.colour] * len(x)
        mark = {"marker": style.marker, "size": style.size}
        rows += [row | mark for row in records(x=x, y=y, colour=fills)]
    extent = [end(surface[axis]) for axis in "xy" for end in (min, max)]
    return Panel(diagrams.surface(*extent), rows, [title], height=220, margins=(36, 34))
