"""What the report draws of a fitted strategy: its training curve, surface in 2-D, or images."""

import base64
from typing import Any

import numpy as np

from missmark.core.metrics import HIGHER_IS_BETTER
from missmark.core.prediction import independent_draws, point_of
from missmark.core.problem import History, Predictor
from missmark.data.trials.trial import Trial, View

CURVE_POINTS = 40
GRID_SIDE = 96
MOST_IMPUTED = 40
"""More would cover the band that a network draws along its imputed values."""
MOST_POINTS = 300
GALLERY_IMAGES, GALLERY_DRAWS = 8, 3
HOLE_COLOUR = 0.25, 0.45, 0.75


def is_plane(trial: Trial) -> bool:
    return [bool(column.levels) for column in trial.sample.columns] == [False, False]


def pictures(trial: Trial, view: View, predictor: Predictor) -> dict[str, Any]:
    drawn: dict[str, Any] = {}
    if predictor.history:
        drawn["curve"] = _curve(predictor.history, trial.metric, view.target.scale)
    if is_plane(trial) and np.isfinite(view.encoder.centre).all() and view.encoder.scale.all():
        drawn["surface"] = _surface(trial, view, predictor)
    if trial.sample.image and not np.isfinite(view.test_x[:GALLERY_IMAGES]).all():
        drawn["gallery"] = _gallery(trial, view, predictor)
    return drawn


def _gallery(trial: Trial, view: View, predictor: Predictor) -> dict[str, Any] | None:
    """Rows of test images: whole, masked, filled once, and drawn several times."""
    image, masked = trial.sample.image, view.test_x[:GALLERY_IMAGES]
    assert image
    if (filled := predictor.impute(masked)) is None:
        return None
    draws = predictor.draw(masked) if predictor.learns_from_draws else None
    rows = [trial.sample.x[trial.sample.test[:GALLERY_IMAGES]], masked, filled]
    rows += [] if draws is None else list(draws.swapaxes(0, 1)[:GALLERY_DRAWS])
    colours = np.einsum("richw->rihwc", np.reshape(rows, (len(rows), len(masked), *image)))
    colours = np.where(np.isnan(colours), HOLE_COLOUR, colours.clip(0, 1))
    return {
        "shape": list(colours.shape[:-1]),
        "rgb": base64.b64encode(np.rint(255 * colours).astype(np.uint8).tobytes()).decode(),
    }


def _curve(history: History, metric: str, target_scale: float) -> dict[str, Any]:
    losses = np.array(history.validation)
    validation = 1 - losses if metric in HIGHER_IS_BETTER else losses * target_scale
    curve = np.array([history.steps, history.train, validation])
    curve = curve[:, np.isfinite(curve).all(axis=0)]
    kept = curve[:, :: curve.shape[1] // CURVE_POINTS + 1]
    return dict(zip(("step", "train", "validation"), _listed(kept), strict=True))


def _surface(trial: Trial, view: View, predictor: Predictor) -> dict[str, Any]:
    sample, encoder = trial.sample, view.encoder
    low, high = np.nanmin(sample.x, axis=0), np.nanmax(sample.x, axis=0)
    # A grid line passes through each mean, where a band can be too thin for any other to find.
    step = (high - low) / (GRID_SIDE - 1)
    shift = (encoder.centre - low + step / 2) % step - step / 2
    axes = (np.linspace(low, high, GRID_SIDE) + shift).T
    grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    predicted = view.target.decode(point_of(predictor.predict(encoder.encode(grid))))
    values = predicted.argmax(axis=1) if sample.classes else predicted
    incomplete, labels = np.isnan(view.test_x).any(axis=1), sample.y[sample.test]

    def labelled(encoded: np.ndarray | None, rows: np.ndarray, most: int) -> list[Any]:
        if encoded is None:
            return []
        points = np.column_stack([encoder.decode(encoded), labels])[rows]
        return _listed(points[:: len(points) // most + 1])

    draws = predictor.draw(view.test_x) if predictor.learns_from_draws else None
    filled = (
        predictor.impute(view.test_x) if draws is None else independent_draws(draws, 1, 0)[:, 0]
    )
    generated = predictor.generate(MOST_POINTS)
    return {
        "x": _listed(axes[0]),
        "y": _listed(axes[1]),
        "values": _listed(values.reshape(GRID_SIDE, GRID_SIDE)),
        "points": labelled(view.test_x, ~incomplete, MOST_POINTS),
        "imputed": labelled(filled, incomplete, MOST_IMPUTED),
        "samples": [] if generated is None else _listed(encoder.decode(generated)),
    }


def _listed(values: np.ndarray) -> Any:
    """To five digits, which keeps the file small."""
    if values.dtype.kind == "f":
        values = np.char.mod("%.5g", values).astype(float)
    return values.tolist()
