"""The parts of the page that speak of the whole run, whatever the filters.

To add one, write `web/sections/NAME.html.jinja` and list NAME in `SECTIONS`, with a function that
gives the template its values. A template also gets `run`, and `draw(figure)` to place a figure.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from missmark.core.registry import summary_of
from missmark.data.masks.contract import MECHANISMS
from missmark.leaderboard.cells import WITH_MASK, Manifest, datasets_of
from missmark.leaderboard.one_table.findings import Findings
from missmark.leaderboard.plots import pictures
from missmark.leaderboard.plots.palette import Style

MOST_PROBLEMS = 50

Values = dict[str, Any]


@dataclass(frozen=True)
class Run:
    results: pd.DataFrame
    cells: pd.DataFrame  # from `cells.prepare`
    manifests: list[Manifest]
    pictures: Sequence[pictures.Picture]
    styles: list[Style]
    findings: Findings | None = None


def terms(run: Run) -> Values:
    """Which of the field's words this page uses, and so has to explain."""
    cells = run.cells
    # A plugin's class is never loaded to read results, so only built-in mechanisms have a summary.
    built_in = sorted(set(cells["mechanism"]) & set(MECHANISMS.built_in))
    learners = {each["name"]: each for m in run.manifests for each in m.get("learners", [])}
    return {
        "metrics": sorted(set(cells["metric"])),
        "references": bool(cells["reference"].any()),
        "mechanisms": {name: summary_of(MECHANISMS.get(name)) for name in built_in},
        "mask": any(name.endswith(WITH_MASK) for name in cells["strategy"].unique()),
        "learners": {
            name: learners.get(name, {}).get("summary", "")
            for name in sorted(set(cells["capacity"][cells["entry"] != cells["strategy"]]))
        },
        "excess_risk": cells["excess_risk"].notna().any(),
    }


def _images(run: Run) -> Values:
    scored = run.cells[run.cells["headline"] & run.cells["accuracy_unmasked"].notna()]
    means = scored.groupby(["dataset", "mask", "entry"])[["accuracy", "accuracy_unmasked"]].mean()
    both = [f"{100 * masked:.1f} / {100 * whole:.1f}" for masked, whole in means.to_numpy()]
    accuracies = pd.Series(both, means.index, dtype=str)
    return {
        "whole_images": accuracies.unstack(["dataset", "mask"], fill_value=""),
        "galleries": {
            name: [(label, pictures.png(strip)) for label, strip in strips]
            for name, strips in pictures.galleries(run.pictures, run.cells).items()
        },
    }


def _problems(run: Run) -> Values:
    problems = run.results[run.results["status"] != "ok"].groupby(
        ["status", "strategy", "capacity", "dataset", "message"]
    )
    return {
        "problems": list(problems.size().head(MOST_PROBLEMS).items()),
        "more_problems": max(0, problems.ngroups - MOST_PROBLEMS),
    }


def _strategies(run: Run) -> Values:
    ran = set(run.results.loc[run.results["status"] != "skipped", "strategy"])
    listed = (s for manifest in run.manifests for s in manifest.get("strategies", []))
    return {"strategies": {s["name"]: s for s in listed if s["name"] in ran}.values()}


SECTIONS: dict[str, Callable[[Run], Values]] = {
    "reading": lambda run: {"found": run.findings},
    "images": _images,
    "problems": _problems,
    "strategies": _strategies,
    "reproduce": lambda run: {"manifests": run.manifests},
    "datasets": lambda run: {"datasets": datasets_of(run.manifests).values()},
}
