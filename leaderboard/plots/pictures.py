"""The contents of `pictures.json`, grouped, bounded and thinned for drawing."""

import base64
import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from missmark.core.labels import NO_LEARNER
from missmark.leaderboard.cells import as_error
from missmark.leaderboard.plots import charts
from missmark.leaderboard.plots.charts import Axis
from missmark.leaderboard.plots.curves import line_figure
from missmark.leaderboard.plots.figure import Figure, Panel, records
from missmark.leaderboard.plots.palette import Style
from missmark.leaderboard.wording import METRIC_NAMES
from missmark.store.columns import CELL

Picture = dict[str, Any]

# Together these keep a page's pictures to about 2 MB.
MOST_PICTURES = {"surface": 160, "curve": 400, "gallery": 80}
MOST_STEPS = 50

KNOWN = ("place", "reference", "task", "metric")  # what a picture learns from its cell
GALLERY_ROWS = ("whole", "masked", "fill: {}", "draw: {}")


@dataclass(frozen=True)
class Group:
    """The pictures of one data set, mask and capacity."""

    dataset: str
    mask: str
    capacity: str
    pictures: list[Picture]

    @property
    def title(self) -> str:
        size = "whole models" if self.capacity == NO_LEARNER else f"capacity {self.capacity}"
        return f"{self.dataset}, {self.mask}, {size}"


def groups(pictures: Sequence[Picture], cells: pd.DataFrame, kind: str) -> list[Group]:
    """Whole groups, from each data set in turn, while there is room for them."""
    drawn = {tuple(p[name] for name in CELL): p for p in pictures if p.get(kind)}
    if not drawn:
        return []
    by_dataset: dict[str, dict[tuple[str, str], Group]] = defaultdict(dict)
    shown = cells[cells["split"].isin({picture["split"] for picture in drawn.values()})]
    shown = shown[shown["entry"] != "constant"]
    shown = shown.sort_values(
        ["dataset", "mask", "network", "size"], ascending=[True, True, False, True]
    )
    # Whole models stand beside the others, unless there is a choice of capacities to join.
    capacities = set(shown["capacity"]) - {NO_LEARNER}
    joined = {NO_LEARNER: capacities.pop()} if len(capacities) == 1 else {}
    for row in shown[[*CELL, *KNOWN]].to_numpy():
        cell, known = tuple(row[: len(CELL)]), row[len(CELL) :]
        if picture := drawn.get(cell):
            dataset, _, mask, _, capacity = cell
            capacity = joined.get(capacity, capacity)
            empty = Group(dataset, mask, capacity, [])
            group = by_dataset[dataset].setdefault((mask, capacity), empty)
            group.pictures.append(picture | dict(zip(KNOWN, known, strict=True)))
    kept, room = [], MOST_PICTURES[kind]
    for turn in zip_longest(*(own.values() for own in by_dataset.values())):
        for group in filter(None, turn):
            if len(group.pictures) <= room:
                room -= len(group.pictures)
                kept.append(group)
    return sorted(kept, key=lambda group: group.dataset)


def training_curves(group: Group, styles: list[Style]) -> Figure:
    panels = []
    metric = METRIC_NAMES[group.pictures[0]["metric"]]
    for part, title, y_title in ("train", "Training", "loss"), ("validation", "Validation", metric):
        rows, heights = [], []
        # A reference's far lower loss would squeeze the others into a strip.
        for picture in (p for p in group.pictures if not p["reference"]):
            points = list(zip(picture["curve"]["step"], picture["curve"][part], strict=False))
            x, y = finite_rows(points, 2, MOST_STEPS).T
            best = (
                np.min(as_error(y, picture["metric"]), initial=np.inf)
                if part == "validation"
                else 0
            )
            rows += records(entry=[picture["place"]] * len(x), x=x, y=y, standing=[best] * len(x))
            heights += y.tolist()
        if rows:
            chart = charts.lines(Axis("step"), Axis.fitting(y_title, np.array(heights)), False)
            panels.append(Panel(chart, rows, [title]))
    caption = "On the first split. Training losses of different strategies need not be comparable."
    return line_figure("curves", group.title, caption, panels, styles)


def galleries(
    pictures: Sequence[Picture], cells: pd.DataFrame
) -> dict[str, list[tuple[str, np.ndarray]]]:
    """By data set and mask: labelled strips of images. A strip that several share comes once."""
    found: dict[str, dict[bytes, tuple[str, list[str], np.ndarray]]] = defaultdict(dict)
    for picture in (p for group in groups(pictures, cells, "gallery") for p in group.pictures):
        drawn, strips = picture["gallery"], found[f"{picture['dataset']}, {picture['mask']}"]
        rows = np.frombuffer(base64.b64decode(drawn["rgb"]), np.uint8).reshape(*drawn["shape"], 3)
        for place, images in enumerate(rows):
            spaced = np.pad(images, [(0, 0), (0, 0), (0, 1), (0, 0)], constant_values=255)
            kind = GALLERY_ROWS[min(place, len(GALLERY_ROWS) - 1)]
            _, names, _ = strips.setdefault(images.tobytes(), (kind, [], np.hstack(list(spaced))))
            names.append(picture["strategy"])
    return {
        title: [
            (kind.format(", ".join(dict.fromkeys(names))), strip)
            for kind, names, strip in sorted(
                strips.values(), key=lambda s: GALLERY_ROWS.index(s[0])
            )
        ]
        for title, strips in found.items()
    }


def finite_rows(rows: Sequence[Sequence[float]], width: int, most: int) -> np.ndarray:
    array = np.array(rows, float).reshape(-1, width)
    return thinned(array[np.isfinite(array).all(axis=1)], most)


def thinned(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).round().astype(int)]


def png(pixels: np.ndarray, palette: Sequence[str] = ()) -> str:
    """As a data URL. With a palette, the pixels are places in it."""
    from PIL import Image

    image = Image.fromarray(np.ascontiguousarray(pixels))
    if palette:
        image.putpalette(bytes.fromhex("".join(colour[1:] for colour in palette)))
    file = io.BytesIO()
    image.save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
