"""The page's sections on one table, which follow the ranking."""

import altair as alt
import numpy as np

from missmark.data.diagnosis.holes import LEVEL
from missmark.leaderboard.one_table import sentences
from missmark.leaderboard.one_table.findings import Findings
from missmark.leaderboard.one_table.outages import FEWER, MORE, USUAL, Outages
from missmark.leaderboard.plots import charts
from missmark.leaderboard.plots.charts import PERCENT, PLAIN, Axis
from missmark.leaderboard.plots.figure import Chart, Figure, Panel, records
from missmark.leaderboard.plots.palette import Style
from missmark.leaderboard.templates import Drawings, render
from missmark.leaderboard.wording import one_line, percent


def one_table_section(found: Findings, styles: list[Style], drawings: Drawings) -> str:
    return render(
        "sections/one_table.html.jinja",
        found=found,
        summary=sentences.summary(found),
        score=sentences.score,
        level=LEVEL,
        draw=drawings.html,
        calibration=_calibration(found, styles),
        scenarios=_scenarios(found.outages) if found.outages else [],
    )


def _scenarios(outages: Outages) -> list[tuple[str, int]]:
    """A label and a number for each, with the columns in the order of the worst harm."""
    labels = {USUAL: "As in training", MORE: "More holes", FEWER: "Fewer holes"}
    shown = [
        (f"{label} ({percent(share)} of cells)", number)
        for (number, label), share in zip(labels.items(), outages.shares, strict=True)
        if number == USUAL or (not np.isnan(share) and share != outages.shares[USUAL])
    ]
    harm = (outages.errors - outages.errors.median()).max(axis=1).sort_values(ascending=False)
    return shown + [(f"Without {outages.column(number)}", number) for number in harm.index]


def _calibration(found: Findings, styles: list[Style]) -> Figure | None:
    places = {style.name: place for place, style in enumerate(styles)}
    known = [entry for entry in found.leaders if entry in found.calibration]
    drawn = {places[one_line(entry)]: found.calibration[entry]["bins"] for entry in known}
    points = [(place, *point) for place, bins in drawn.items() for point in bins]
    if not points:
        return None
    classes, form = list(found.class_shares), PERCENT if found.class_shares else PLAIN
    # Users' text stays out of a chart's own description, so only the figure's title has it.
    titles = (
        ("predicted chance", "share of rows") if classes else ("mean prediction", "mean target")
    )
    subject = "the likeliest class" if classes else found.target
    subject = f"the class {classes[1]}" if len(classes) == 2 else subject
    entry, x, y = map(np.array, zip(*points, strict=True))
    panel = Panel(
        _against_diagonal(*(Axis(t, form) for t in titles)), records(entry=entry, x=x, y=y)
    )
    caption = (
        "Test rows are sorted by their prediction into bins of equal size. Predictions that mean "
        "what they say lie near the grey line."
    ) + (f" The mask is {found.mask}." if found.mask != "none" else "")
    key = {place: styles[place] for place in drawn}
    return Figure("calibration", f"Calibration for {subject}", caption, [panel], key, 1, lines=True)


@charts.chart_kind
def _against_diagonal(x: Axis, y: Axis) -> Chart:
    """Rows: entry, x and y."""
    diagonal = alt.Chart().mark_line(stroke=charts.expr("colours.quiet"), strokeWidth=1)
    across = x.on(alt.X, "x")
    behind = charts.layers(diagonal.encode(x=across, y=y.on(alt.Y, "x")))
    points = charts.layers(charts.markers().encode(x=across, y=y.on(alt.Y, "y")))
    return {"layer": behind["layer"] + charts.lines(x, y, bands=False)["layer"] + points["layer"]}
