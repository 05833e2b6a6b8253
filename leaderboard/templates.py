"""The templates of `web/`, and the store of the charts that they place on a page."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from missmark.leaderboard import wording
from missmark.leaderboard.plots.figure import Chart, Figure, Panel
from missmark.leaderboard.plots.palette import MARKERS, THEME

WEB = Path(__file__).parent / "web"
FORMATS = ("counted", "duration", "interval", "number", "p_value", "percent", "significant")


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {name: getattr(wording, name) for name in FORMATS}
    environment.globals |= {"wording": wording, "theme": THEME, "markers": MARKERS}
    environment.globals["asset"] = lambda name: (WEB / name).read_text(encoding="utf-8")
    return environment


def compile_templates() -> None:
    """Ahead of their use, by a process that is waiting anyway."""
    for name in _environment().list_templates(["jinja"]):
        _environment().get_template(name)


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


class Drawings:
    """Turns figures into HTML with a holder for each panel, and keeps what is drawn in it."""

    def __init__(self) -> None:
        self.charts: list[Chart] = []
        self.panels: list[dict[str, Any]] = []
        self.fragments: list[str] = []
        # Views share objects, which are stored once. Holding each keeps its id from being reused.
        self._places: dict[int, tuple[int, object]] = {}

    def html(self, figure: Figure) -> Markup:
        return Markup(self.fragments[self.fragment(figure)])

    def fragment(self, figure: Figure) -> int:
        if id(figure) not in self._places:
            self._places[id(figure)] = len(self.fragments), figure
            self.fragments.append(render("figure.html.jinja", figure=figure, store=self._panel))
        return self._places[id(figure)][0]

    def chart(self, chart: Chart) -> int:
        if id(chart) not in self._places:
            self._places[id(chart)] = len(self.charts), chart
            self.charts.append(chart)
        return self._places[id(chart)][0]

    def _panel(self, panel: Panel) -> int:
        self.panels.append({"chart": self.chart(panel.chart), "rows": panel.rows})
        return len(self.panels) - 1
