"""`index.html`: one file that holds its data, style and scripts."""

import base64
import io
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd

from missmark.core.metrics import HIGHER_IS_BETTER
from missmark.leaderboard import wording
from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.cells import WITHOUT_NETWORK, Manifest, datasets_of, in_size_order
from missmark.leaderboard.measures import ANCHOR, ANCHOR_ELO
from missmark.leaderboard.plots import charts, pictures
from missmark.leaderboard.plots.palette import Style
from missmark.leaderboard.stats import blocks
from missmark.leaderboard.tables import text_table
from missmark.leaderboard.verdict import verdict

WEB = Path(__file__).parent / "web"
MOST_PROBLEMS = 50

CODED = (
    *("entry", "capacity", "dataset", "source", "task", "metric", "mechanism", "mask", "rate"),
    *("overlap", "headline", "reference", "failed", "skipped", "hit_step_limit"),
    "other_hardware",
)
NUMERIC = (
    *("trial", "split", "error", "seconds", "excess_risk", "imputation_rmse"),
    *("n_parameters", "n_train", "drawn_error", "drawn_excess", "log_ratio"),
)


def render(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["counted"] = wording.counted
    environment.globals["asset"] = lambda name: (WEB / name).read_text(encoding="utf-8")
    return environment.get_template(template).render(values)


def page(
    board: Leaderboard,
    cells: pd.DataFrame,
    results: pd.DataFrame,
    manifests: list[Manifest],
    drawn: Sequence[pictures.Picture],
    styles: dict[str, Style],
    *,
    title: str,
    in_site: bool,
) -> str:
    surfaces = pictures.surfaces(drawn, cells)
    curves = pictures.curves(drawn, cells)
    data = {
        "cells": _packed(cells),
        "capacities": [c for c in in_size_order(cells["capacity"]) if c not in WITHOUT_NETWORK],
        "styles": [[name, asdict(style)] for name, style in styles.items()],
        "friedman": board.friedman
        and {**asdict(board.friedman), "ranks": list(board.friedman.ranks.items())},
        "surfaces": [[name, list(map(_embedded, group))] for name, group in surfaces.items()],
        "curves": [[name, list(map(vars, group))] for name, group in curves.items()],
        "recipes": [asdict(recipe) for recipe in charts.RECIPES],
        "shared": _shared_constants(),
    }
    problems = results[results["status"] != "ok"].groupby(
        ["status", "strategy", "capacity", "dataset", "message"]
    )
    return render(
        "page.html.jinja",
        title=title,
        in_site=in_site,
        board=board,
        verdict=verdict(board),
        text=text_table(board),
        data=data,
        in_part={
            kind: f", for at most {most} cells"
            for kind, most in pictures.MOST_PICTURES.items()
            if sum(bool(picture.get(kind)) for picture in drawn) > most
        },
        galleries={
            name: [(label, _png(strip)) for label, strip in strips]
            for name, strips in pictures.galleries(drawn, cells).items()
        },
        whole_images=_on_whole_images(cells),
        manifests=manifests,
        datasets=datasets_of(manifests).values(),
        strategies={s["name"]: s for m in manifests for s in m.get("strategies", [])}.values(),
        problems=list(problems.size().head(MOST_PROBLEMS).items()),
        more_problems=max(0, problems.ngroups - MOST_PROBLEMS),
    )


def _on_whole_images(cells: pd.DataFrame) -> pd.DataFrame:
    """Mean accuracy with and without the holes: entries by data set and mask."""
    scored = cells[cells["headline"] & cells["accuracy_unmasked"].notna()]
    means = scored.groupby(["dataset", "mask", "entry"])[["accuracy", "accuracy_unmasked"]].mean()
    both = [f"{100 * masked:.1f} / {100 * whole:.1f}" for masked, whole in means.to_numpy()]
    return pd.Series(both, means.index, dtype=str).unstack(["dataset", "mask"], fill_value="")


def _shared_constants() -> dict[str, Any]:
    """What the scripts would otherwise have to repeat."""
    return {
        "LEVEL": blocks.LEVEL,
        "MANY_DATASETS": blocks.MANY_DATASETS,
        "NO_SPREAD": blocks.NO_SPREAD,
        "ANCHOR": ANCHOR,
        "ANCHOR_ELO": ANCHOR_ELO,
        "WITHOUT_NETWORK": WITHOUT_NETWORK,
        "HIGHER_IS_BETTER": sorted(HIGHER_IS_BETTER),
        "RELATIVE": charts.RELATIVE,
        "MOST_PANELS": charts.MOST_PANELS,
        "FAR_GAP": charts.FAR_GAP,
        "WIDE_RANGE": charts.WIDE_RANGE,
        **{name: value for name, value in vars(wording).items() if name.isupper()},
    }


def _packed(cells: pd.DataFrame) -> dict[str, Any]:
    """Compressed columns of 32-bit floats; a coded column holds places in its list of levels."""
    coded = {name: pd.factorize(cells[name], sort=True) for name in CODED}
    columns = [codes for codes, _ in coded.values()]
    columns += [cells[name].astype(float) for name in NUMERIC]
    with np.errstate(over="ignore"):
        matrix = np.array(columns, dtype="<f4")
    return {
        "columns": [*CODED, *NUMERIC],
        "levels": {name: levels.tolist() for name, (_, levels) in coded.items()},
        "values": base64.b64encode(zlib.compress(matrix.tobytes(), 4)).decode(),
    }


def _embedded(surface: pictures.Surface) -> dict[str, Any]:
    return {**vars(surface), "shades": _png(surface.shades, surface.colours)}


def _png(pixels: np.ndarray, palette: Sequence[str] = ()) -> str:
    from PIL import Image

    image = Image.fromarray(np.ascontiguousarray(pixels))
    if palette:
        image.putpalette(bytes.fromhex("".join(colour[1:] for colour in palette)))
    file = io.BytesIO()
    image.save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
