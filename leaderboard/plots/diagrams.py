"""The charts that are not a pair of plain axes. As in `charts`, they hold no data."""

import altair as alt

from missmark.leaderboard.plots.charts import COLOUR, STYLE, Axis, chart_kind, expr, layers
from missmark.leaderboard.plots.figure import LONGEST_LABEL, Chart


@chart_kind
def matrix(font_size: float) -> Chart:
    """Rows: the places `row` and `column`, their `entry` and `rival`, `wins` in %, and `better`."""
    at = {"x": alt.X("column:O", axis=None), "y": alt.Y("row:O", axis=None)}
    squares = alt.Chart().mark_rect(
        fill=expr("datum.wins > 50 ? colours.colour0 : colours.colour1"),
        fillOpacity=expr("abs(datum.wins - 50) / 90"),
        stroke=expr("colours.card"),
        cursor="pointer",
    )
    numbers = alt.Chart().mark_text(
        text=expr("datum.row == datum.column ? '' : datum.wins"),
        fontWeight=expr("datum.better ? 'bold' : 'normal'"),
        fontSize=font_size,
        cursor="pointer",
    )
    names = alt.Chart().transform_filter("datum.row == datum.column")
    name = {"text": expr(f"{STYLE}.label"), "limit": LONGEST_LABEL}
    tip = alt.value(expr(f"{STYLE}.label + ' against ' + styles[datum.rival].label"))
    return layers(
        squares.encode(**at, tooltip=tip),
        numbers.encode(**at, tooltip=tip),
        names.mark_text(**name, align="right", dx=-5).encode(x=alt.value(0), y=at["y"]),
        names.mark_text(**name, align="left", angle=270, dx=5).encode(x=at["x"], y=alt.value(0)),
    )


@chart_kind
def critical_difference(count: int) -> Chart:
    """Rows: entry, rank, depth, and the `edge` that has its label; or a bar from rank to `end`."""
    axis = alt.Axis(
        title="mean place on a data set",
        orient="top",
        values=list(range(1, count + 1)),
        format="d",
        grid=False,
        domain=True,
    )
    x = alt.X("rank:Q", axis=axis, scale=alt.Scale(domain=[1, count], nice=False))
    y = alt.Y("depth:Q", axis=None, scale=alt.Scale(reverse=True, nice=False))
    entries = alt.Chart().transform_filter("datum.edge")
    line = entries.mark_rule(stroke=expr(COLOUR), strokeWidth=1.2)
    label = entries.mark_text(
        text=expr(f"{STYLE}.label + ' (' + format(datum.rank, '.1f') + ')'"),
        align=expr("datum.edge == 1 ? 'right' : 'left'"),
        dx=expr("datum.edge == 1 ? -5 : 5"),
        limit=LONGEST_LABEL,
    )
    bars = alt.Chart().mark_rule(stroke=expr("colours.ink"), strokeWidth=3, strokeCap="round")
    return layers(
        line.encode(x=x, y=y, y2=alt.value(0)),
        line.encode(x=x, x2="edge", y=y),
        label.encode(x="edge:Q", y=y),
        bars.encode(x=x, x2="end", y=y).transform_filter("datum.end"),
    )


@chart_kind
def surface(left: float, right: float, bottom: float, top: float) -> Chart:
    """Rows: one with the image's `url`, and points with x, y, colour, marker and size."""
    x = Axis("first feature", grid=False).on(alt.X, "x", domain=[left, right], padding=0)
    y = Axis("second feature", grid=False).on(alt.Y, "y", domain=[bottom, top], padding=0)
    # Smoothing would wash out a thin band.
    image = alt.Chart().mark_image(aspect=False, smooth=False, opacity=0.3)
    corners = {
        "x": alt.value(0),
        "x2": alt.value("width"),
        "y": alt.value(0),
        "y2": alt.value("height"),
    }
    points = alt.Chart().mark_point(
        fill=expr("colours[datum.colour] || datum.colour"),
        shape=expr("datum.marker"),
        size=expr("datum.size"),
        strokeWidth=0,
        opacity=0.9,
        clip=True,
    )
    return layers(
        image.encode(**corners, url="url:N").transform_filter("datum.url"),
        points.encode(x=x, y=y),
    )
