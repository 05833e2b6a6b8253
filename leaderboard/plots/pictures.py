"""The contents of `pictures.json`, thinned and coloured for drawing."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from missmark.leaderboard.cells import WITHOUT_NETWORK
from missmark.leaderboard.plots.charts import Chart
from missmark.leaderboard.plots.palette import COLOURS
from missmark.leaderboard.wording import METRIC_NAMES
from missmark.store.columns import CELL

Picture = dict[str, Any]

# Together these keep a page's pictures to about 2 MB.
MOST_PICTURES = {"surface": 160, "curve": 400, "gallery": 80}
MOST_PIXELS, MOST_POINTS, MOST_STEPS = 100, 150, 50

GALLERY_ROWS = ("whole", "masked", "fill: {}", "draw: {}")
SHADES = 11
_CLASSES = np.array([list(bytes.fromhex(colour[1:])) for colour in COLOURS])
_RAMP = np.linspace(_CLASSES[0], _CLASSES[4], SHADES)  # blue to orange


@dataclass(frozen=True)
class Surface:
    entry: str
    extent: list[float]  # left, right, bottom, top
    colours: list[str]
    shades: np.ndarray  # places in `colours`, top row first
    points: list[list[float]]  # x, y and a place in `colours`
    imputed: list[list[float]]
    samples: list[list[float]]


def surfaces(pictures: Sequence[Picture], cells: pd.DataFrame) -> dict[str, list[Surface]]:
    """By data set, mask and capacity."""
    return {
        title: [_surface(picture) for picture in group]
        for title, group in _groups(pictures, cells, "surface").items()
    }


def galleries(
    pictures: Sequence[Picture], cells: pd.DataFrame
) -> dict[str, list[tuple[str, np.ndarray]]]:
    """By data set and mask: labelled strips of images. A strip that several share comes once."""
    found: dict[str, dict[bytes, tuple[str, list[str], np.ndarray]]] = defaultdict(dict)
    for picture in chain(*_groups(pictures, cells, "gallery").values()):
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


def curves(pictures: Sequence[Picture], cells: pd.DataFrame) -> dict[str, list[Chart]]:
    """Training and validation curves, by data set, mask and capacity."""

    def chart(group: list[Picture], part: str, title: str, label: str) -> Chart:
        lines = [(p["entry"], _line(p["curve"]["step"], p["curve"][part])) for p in group]
        return Chart(title, "step", label, False, [line for line in lines if line[1]])

    return {
        title: [
            chart(group, "train", "Training", "loss"),
            chart(group, "validation", "Validation", METRIC_NAMES[group[0]["metric"]]),
        ]
        for title, group in _groups(pictures, cells, "curve").items()
    }


def _groups(
    pictures: Sequence[Picture], cells: pd.DataFrame, kind: str
) -> dict[str, list[Picture]]:
    """Whole groups, from each data set in turn, while there is room for them."""
    drawn = {tuple(p[name] for name in CELL): p for p in pictures if p.get(kind)}
    by_dataset: dict[str, dict[str, list[Picture]]] = defaultdict(lambda: defaultdict(list))
    candidates = cells[cells["split"].isin({picture["split"] for picture in drawn.values()})]
    candidates = candidates.assign(last=candidates["capacity"].isin(WITHOUT_NETWORK))
    for cell in candidates.sort_values(["dataset", "mask", "last", "size", "entry"]).itertuples():
        if picture := drawn.get(tuple(getattr(cell, name) for name in CELL)):
            size = "no network" if cell.capacity == "none" else f"capacity {cell.capacity}"
            known = {"entry": cell.entry, "task": cell.task, "metric": cell.metric}
            by_dataset[cell.dataset][f"{cell.dataset}, {cell.mask}, {size}"].append(picture | known)
    kept, room = set(), MOST_PICTURES[kind]
    for turn in zip_longest(*(groups.items() for groups in by_dataset.values())):
        for title, group in filter(None, turn):
            if len(group) <= room:
                room -= len(group)
                kept.add(title)
    return {t: group for groups in by_dataset.values() for t, group in groups.items() if t in kept}


def _surface(picture: Picture) -> Surface:
    surface = picture["surface"]
    values = _thinned(_thinned(np.array(surface["values"], float), MOST_PIXELS).T, MOST_PIXELS).T
    points, imputed = (_rows(surface.get(name, []), 3) for name in ("points", "imputed"))
    classes = picture["task"] == "classification"
    known = np.concatenate([points[:, 2], imputed[:, 2]])
    known = known if len(known) else np.nan_to_num(values)

    def shade(labels: np.ndarray) -> np.ndarray:
        if not classes:
            labels = np.interp(labels, [known.min(), known.max()], [0, SHADES - 1])
        return (np.nan_to_num(labels).round() % SHADES).astype(np.uint8)

    for rows in points, imputed:
        rows[:, 2] = shade(rows[:, 2].copy())
    x, y = surface["x"], surface["y"]
    return Surface(
        picture["entry"],
        [min(x), max(x), min(y), max(y)],
        [f"#{bytes(map(int, rgb)).hex()}" for rgb in (_CLASSES if classes else _RAMP)],
        shade(values)[::-1],
        *(_rounded(rows) for rows in (points, imputed, _rows(surface.get("samples", []), 2))),
    )


def _line(steps: list[float], values: list[float]) -> list[list[float]]:
    return _rounded(_rows(list(zip(steps, values, strict=False)), 2, MOST_STEPS))


def _rows(rows: Sequence[Sequence[float]], width: int, most: int = MOST_POINTS) -> np.ndarray:
    array = np.array(rows, float).reshape(-1, width)
    return _thinned(array[np.isfinite(array).all(axis=1)], most)


def _thinned(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).round().astype(int)]


def _rounded(rows: np.ndarray) -> list[list[float]]:
    return [[float(f"{value:.4g}") for value in row] for row in rows.tolist()]
