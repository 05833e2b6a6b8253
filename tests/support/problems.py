"""Small problems and suites, and shortcuts for fitting strategies to them."""

from dataclasses import replace

import numpy as np
import pandas as pd

import missmark
from missmark.core.layout import ImageShape, Layout
from missmark.core.problem import Problem, Rows
from missmark.engine.randomness import steady_environment
from missmark.engine.scheduler import ScheduledFit, Scheduler, complete
from missmark.engine.tuning import fit_cell
from missmark.store.columns import COLUMNS
from missmark.suite.capacities import read_capacity
from missmark.suite.entries import configure_entries, read_entry
from missmark.suite.registry import declaration_of

SMALL_VAE = {"hidden": [16], "latent": 2, "steps": 40, "proposals": 32, "samples": 5}
SMALL_IMAGE_VAE = SMALL_VAE | {"latent": 4, "hidden": [32], "channels": 8, "groups": 4}
SMALL_IMPUTERS = {
    "masked-autoencoder": {"steps": 10, "layers": 1, "head_width": 4},
    "mice-pmm": {"imputations": 3, "sweeps": 2},
    "knn": {"neighbours": 5},
    "soft-impute": {"shrinkage": 0.1, "iterations": 10},
}
TREES = {"rounds": 40, "rate": 0.3}
SMALL_LEARNERS = {
    "lightgbm": TREES | {"leaves": 4},
    "xgboost": TREES | {"depth": 3},
    "catboost": TREES | {"depth": 3},
    "tabm": {"members": 2, "units": 16, "bins": 4, "epochs": 5, "rate": 0.03},
}
BRIEF = {"max_steps": 75}
UNTIMED = [name for name in COLUMNS if not name.endswith("_seconds")]


def quick_settings(name):
    """Those under which a built-in strategy takes a moment."""
    if hasattr(declaration_of(name).cls, "latent"):
        return SMALL_VAE
    ours = {
        "blend": {"members": ["zero+linear", "gaussian-em"]},
        "remask": {"networks": 2, "width": 16, "steps": 40},
    }
    return (SMALL_IMPUTERS | ours).get(name, {})


def gaussian_rows(n, d, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n, d)) + rng.normal(size=(n, 1))
    return x / np.sqrt(2)


def with_holes(x, rate=0.3, seed=1):
    return np.where(np.random.default_rng(seed).random(x.shape) < rate, np.nan, x)


def learner_of(capacity):
    return read_capacity(capacity or "linear")[0]


def problem_of(x, y, n_classes=0, levels=None, seed=0, capacity=(8,)):
    """The last fifth of the rows is for validation."""
    cut = len(x) * 4 // 5
    layout = Layout(levels or (0,) * x.shape[1])
    train, validation = Rows(x[:cut], y[:cut]), Rows(x[cut:], y[cut:])
    metric = "nll" if n_classes else "rmse"
    return Problem(train, validation, layout, n_classes, metric, seed, learner_of(capacity))


def mixed_problem(n=150, n_classes=0, seed=0, capacity=(8,), numbers=4):
    x = gaussian_rows(n, numbers + 1, seed)
    y = x.sum(axis=1) / 3
    x[:, -1] = np.digitize(x[:, -1], [-0.4, 0.4])
    labels = np.digitize(y, np.linspace(-1, 1, n_classes + 1)[1:-1]) if n_classes else y
    levels = (0,) * numbers + (3,)
    return problem_of(with_holes(x, seed=seed + 1), labels, n_classes, levels, seed, capacity)


def bars(n, channels=1, side=16):
    """Images of one thick bar, lying or standing, and which of the two. Labels alternate."""
    rng, labels = np.random.default_rng(0), np.arange(n) % 2
    lit = np.arange(side) // 4 == rng.integers(side // 4, size=(n, 1))
    shapes = np.where(labels[:, None, None], lit[:, :, None], lit[:, None, :])
    colours = rng.integers(60 if channels > 1 else 200, 256, (n, channels, 1, 1))
    return (shapes[:, None] * colours).astype(np.uint8), labels


def image_problem(n, capacity="cnn4"):
    images, labels = bars(n)
    x = with_holes(images.reshape(n, -1) / 255, 0.5).astype(np.float32)
    problem = problem_of(x, labels, 2, capacity=capacity)
    return replace(problem, layout=replace(problem.layout, image=ImageShape(*images.shape[1:])))


def config_of(entry):
    (configs,) = configure_entries([read_entry(entry)], ()).values()
    return configs["regression"]


def fitting(entry, problem):
    config = config_of(entry)
    return fit_cell(config, problem.learner if config.declaration.network else None, problem)


def fit(entry, problem):
    return complete(fitting(entry, problem), problem.seed)


def fit_side_by_side(entry, problems):
    tasks = [ScheduledFit(fitting(entry, problem), problem.seed) for problem in problems]
    with steady_environment():
        list(Scheduler().run(tasks))
    return tasks


def table(n=120, seed=0):
    frame = pd.DataFrame(gaussian_rows(n, 4, seed), columns=list("abcd"))
    return frame.assign(y=frame.sum(axis=1) + np.random.default_rng(seed + 1).normal(size=n) / 4)


def suite(strategies, frame=None, **changes):
    source = {"frame": table() if frame is None else frame, "target": "y", "name": "table"}
    return {
        "splits": 2,
        "datasets": [source],
        "masks": [{"mechanism": "mcar", "rate": 0.3}],
        "capacities": ["linear"],
        "strategies": strategies,
        "references": [],
        **changes,
    }


def run(what, out, **options):
    return missmark.run(what, out=out, workers=0, quiet=True, **options)


def assert_same_scores(first, second):
    order = ["dataset", "mask", "split", "strategy", "capacity"]
    tables = (each[UNTIMED].sort_values(order, ignore_index=True) for each in (first, second))
    pd.testing.assert_frame_equal(*tables, check_exact=True)
