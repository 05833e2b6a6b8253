"""Each kind of chart, in Altair, with no data.

Users' text only ever reaches Vega as a value in a row or in the parameter `styles`. It is never
part of an expression or the name of a field.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

import altair as alt
import numpy as np
from altair.utils.schemapi import debug_mode

from missmark.leaderboard.plots.figure import LONGEST_LABEL, Chart

PLAIN = ",~r"  # 42,380 and 0.0005, with no exponent
PERCENT = ",.1~%"
WIDE_RANGE = 8  # values that span this factor get a logarithmic axis
MANY_DECADES = 200  # beyond this factor, only powers of ten are marked

STYLE = "styles[datum.entry]"
COLOUR = f"colours[{STYLE}.colour]"
FOCUS = "(focus < 0 || focus == datum.entry ? 1 : 0.12)"


@dataclass(frozen=True)
class Axis:
    title: str
    form: str = PLAIN
    log_ticks: tuple[int, ...] = ()  # in each decade; a linear axis has none
    grid: bool = True

    @classmethod
    def fitting(
        cls, title: str, values: np.ndarray, form: str = PLAIN, log: bool = False
    ) -> "Axis":
        low, high = np.min(values), np.max(values)
        if low <= 0 or high <= (2.5 if log else WIDE_RANGE) * low:
            return cls(title, form)
        return cls(title, form, (1,) if high > MANY_DECADES * low else (1, 2, 5))

    def on(self, channel: Any, field: str, **scale: Any) -> Any:
        axis: dict[str, Any] = {"title": self.title, "format": self.form, "tickCount": 5}
        axis["grid"] = self.grid
        scale = {"zero": False, "nice": False, "padding": 10, **scale}
        if self.log_ticks:
            ticks = [float(f"{n}e{power}") for power in range(-9, 13) for n in self.log_ticks]
            axis |= {"values": ticks, "tickCount": len(ticks)}
            scale = {"type": "log", "nice": False, "padding": scale["padding"]}
        return channel(field, type="quantitative", axis=axis, scale=scale)


GAP = Axis("more error than the first", PERCENT)


def chart_kind[Maker: Callable[..., Chart]](make: Maker) -> Maker:
    """Make each chart once, without the schema checks that would take longer than a small run."""
    return cast(Maker, lru_cache(256)(debug_mode(False)(make)))


def expr(text: str) -> Any:
    return {"expr": text}


def layers(*parts: alt.Chart) -> Chart:
    """Altair gives a chart with no data an empty set, which would hide the panel's own."""
    described = alt.LayerChart(layer=list(parts)).to_dict(validate=False)["layer"]
    return {"layer": [{k: v for k, v in layer.items() if k != "data"} for layer in described]}


def markers(style: str = STYLE, **more: Any) -> alt.Chart:
    colour = f"colours[{style}.colour]"
    return alt.Chart().mark_point(
        shape=expr(f"{style}.marker"),
        stroke=expr(colour),
        fill=expr(f"{style}.hollow ? colours.card : {colour}"),
        **{"size": 42, "strokeWidth": 1.3, "opacity": expr(FOCUS), **more},
    )


def _tip(x: Axis, y: Axis) -> Any:
    forms = [axis.form.replace(PLAIN, ",.4~r") for axis in (x, y)]
    return expr(
        f"{STYLE}.label + ': ' + format(datum.y, '{forms[1]}') + ' at ' "
        f"+ format(datum.x, '{forms[0]}')"
    )


@chart_kind
def lines(x: Axis, y: Axis, bands: bool = True) -> Chart:
    """Rows: entry, x and y, and with `bands` also low and high."""
    shared = {"x": x.on(alt.X, "x"), "y": y.on(alt.Y, "y"), "detail": "entry:N"}
    line = alt.Chart().mark_line(
        stroke=expr(COLOUR), strokeDash=expr(f"{STYLE}.dash"), strokeWidth=1.6, opacity=expr(FOCUS)
    )
    if not bands:
        return layers(line.encode(**shared, tooltip=alt.value(expr(f"{STYLE}.label"))))
    band = alt.Chart().mark_area(fill=expr(COLOUR), opacity=expr(f"0.13 * {FOCUS}"))
    return layers(
        band.encode(**shared | {"y": y.on(alt.Y, "low")}, y2="high"),
        line.encode(**shared),
        markers().encode(**shared, tooltip=alt.value(_tip(x, y))),
    )


@chart_kind
def scatter(x: Axis, y: Axis) -> Chart:
    """Rows: entry, x and y. A row with `align` has its name written at dx and dy from it."""
    shared = {"x": x.on(alt.X, "x", padding=16), "y": y.on(alt.Y, "y", padding=16)}
    names = alt.Chart().mark_text(
        text=expr(f"datum.align ? {STYLE}.label : ''"),
        **{name: expr(f"datum.{name}") for name in ("align", "dx", "dy")},
        fontSize=10,
        limit=LONGEST_LABEL,
        opacity=expr(FOCUS),
    )
    points = markers(size=55).encode(**shared, tooltip=alt.value(_tip(x, y)))
    return layers(points, names.encode(**shared))


@chart_kind
def trend(x: Axis, y: Axis) -> Chart:
    """Rows: entry, x, y, and the fitted line's height at x."""
    across = x.on(alt.X, "x")
    line = alt.Chart().mark_line(stroke=expr("colours.ink"), strokeWidth=1.2)
    points = markers(size=24, strokeWidth=1)
    return layers(
        line.encode(x=across, y=y.on(alt.Y, "fitted")),
        points.encode(x=across, y=y.on(alt.Y, "y"), tooltip=alt.value(_tip(x, y))),
    )


@chart_kind
def intervals(x: Axis, zero: bool = True) -> Chart:
    """Rows: place (from the top), label, entry, x, low and high, and a note for the right side."""
    y = alt.Y("place:O", axis=None)

    def across(field: str) -> Any:
        return x.on(alt.X, field, zero=zero)

    bar = alt.Chart().mark_rule(stroke=expr(COLOUR), strokeWidth=3, strokeCap="round", opacity=0.45)
    labels = alt.Chart().mark_text(align="right", dx=-6, limit=LONGEST_LABEL)
    notes = alt.Chart().mark_text(align="left", dx=6, fill=expr("colours.quiet"))
    origin = alt.Chart().mark_rule(stroke=expr("colours.quiet"), strokeWidth=0.8)
    return layers(
        *[origin.encode(x=alt.datum(0)).transform_sample(1)] * zero,
        bar.encode(x=across("low"), x2="high", y=y),
        markers(opacity=1).encode(x=across("x"), y=y),
        labels.encode(x=alt.value(0), y=y, text="label:N").transform_filter("datum.label"),
        notes.encode(x=alt.value("width"), y=y, text="note:N").transform_filter("datum.note"),
    )


@chart_kind
def key(with_lines: bool) -> Chart:
    """Rows: a style's fields, and x and y in pixels."""
    at = {"x": alt.value(expr("datum.x")), "y": alt.value(expr("datum.y"))}
    line = alt.Chart().mark_rule(
        stroke=expr("colours[datum.colour]"),
        strokeDash=expr("datum.dash"),
        strokeWidth=1.6,
        xOffset=-12,
        x2Offset=12,
    )
    names = alt.Chart().mark_text(align="left", dx=16 if with_lines else 9, limit=LONGEST_LABEL)
    return layers(
        *[line.encode(**at, x2=at["x"])] * with_lines,
        markers(
            "datum", size=expr("datum.size"), strokeWidth=expr("datum.size / 32"), opacity=1
        ).encode(**at),
        names.encode(**at, text="label:N"),
    )
