"""Synthetic runs, in which each strategy is `step` worse than the one before it."""

import json
from itertools import product

import numpy as np
import pytest

from missmark.core.hashing import derive_rng
from missmark.leaderboard.board import rank
from missmark.leaderboard.cells import prepare
from missmark.store.files import to_frame, write_results

REFERENCES = ("constant", "complete-data", "bayes")


def _results(
    strategies=("good", "fair", "zero"),
    datasets=("wine",),
    splits=5,
    rates=(0.3,),
    mechanisms=("mcar",),
    capacities=("16",),
    step=0.1,
    noise=0.02,
    seed=0,
):
    rows = []
    for dataset, split, mechanism, rate in product(datasets, range(splits), mechanisms, rates):
        for (place, strategy), (size, capacity) in product(
            enumerate(strategies), enumerate(capacities, start=1)
        ):
            if strategy == "constant" and size > 1:
                continue
            rng = derive_rng(seed, dataset, split, mechanism, rate, strategy, capacity)
            taste = derive_rng(seed, dataset, strategy).normal()
            level = (1 + rate) * (1 + step * place + 0.1 / size) * len(dataset)
            error, validation = level * np.exp(noise * (taste + rng.normal(size=2)))
            rows.append(
                {
                    **{"dataset": dataset, "task": "regression", "split": split, "rate": rate},
                    **{"mechanism": mechanism, "mask": f"{mechanism} {rate}", "status": "ok"},
                    "strategy": strategy,
                    "capacity": "none" if strategy == "constant" else capacity,
                    "reference": strategy in REFERENCES,
                    **{"metric": "rmse", "rmse": error, "val_score": validation},
                    "imputation_rmse": 0.7 + 0.02 * place + 0.05 * taste,
                    **{"n_train": 810, "n_test": 100, "n_parameters": 10 * 4**size},
                    **{"fit_seconds": 20 / (1 + place) ** 2, "predict_seconds": 0.01},
                    **{"protocol": 1, "data_fingerprint": dataset, "split_fingerprint": "s"},
                    **{"mask_fingerprint": "m", "strategy_fingerprint": strategy},
                }
            )
    return to_frame(rows)


def _manifest(results, **changes):
    return {
        **{"format": 1, "protocol": 1, "name": "example", "created": "2026-01-01"},
        "command": "missmark run example",
        "suite": {"name": "example", "seed": 0},
        "versions": {"missmark": "0.1.0"},
        "hardware": {"cpu": "Some CPU", "cores": 2, "system": "Linux"},
        "datasets": [
            {"name": name, "task": "regression", "rows": 1000, "features": 8, "fingerprint": name}
            for name in results["dataset"].unique()
        ],
        "skipped_datasets": {},
        "strategies": [
            {"name": name, "summary": f"The method {name}.", "fingerprint": name}
            for name in results["strategy"].unique()
        ],
        **changes,
    }


def _pictures(results, side=20):
    rng = np.random.default_rng(0)
    grid = np.linspace(-2, 2, side)
    points = [[x, y, float(y > np.sin(2 * x))] for x, y in rng.normal(size=(400, 2)).tolist()]
    steps = np.arange(1, 200)
    keys = results.loc[results["split"] == 0, ["dataset", "mask", "split", "strategy", "capacity"]]
    return [
        {
            **key,
            "curve": {
                "step": steps.tolist(),
                "train": (1 + rng.uniform(1, 3) / steps**0.5).tolist(),
                "validation": [*(2 + rng.uniform(1, 3) / steps[1:] ** 0.5).tolist(), float("nan")],
            },
            "surface": {
                **{"x": grid.tolist(), "y": grid.tolist()},
                "values": (grid[:, None] > np.sin(2 * grid)).astype(int).tolist(),
                **{"points": points, "imputed": [[x, 0, label] for x, _, label in points[:40]]},
                "samples": rng.normal(size=(100, 2)).tolist(),
            },
        }
        for key in keys.to_dict("records")
    ]


@pytest.fixture(scope="session")
def make_results():
    return _results


@pytest.fixture(scope="session")
def make_manifest():
    return _manifest


@pytest.fixture(scope="session")
def make_pictures():
    return _pictures


@pytest.fixture(scope="session")
def board_of():
    return lambda results, *manifests: rank(prepare(results, manifests), manifests)


@pytest.fixture(scope="session")
def fail():
    def failing(results, query, status="failed"):
        results = results.copy()
        rows = results.eval(query)
        results.loc[rows, ["status", "message"]] = status, "it broke"
        results.loc[rows, ["rmse", "val_score", "excess_risk"]] = np.nan
        return results

    return failing


@pytest.fixture
def make_run(tmp_path):
    def run(folder, results, **changes):
        folder = tmp_path / folder
        folder.mkdir()
        write_results(results, folder / "results.csv")
        (folder / "manifest.json").write_text(json.dumps(_manifest(results, **changes)))
        return folder

    return run


@pytest.fixture(scope="session")
def awkward_names():
    return (
        *("=1+1", "a|b_c&d", "</script><img src=x onerror=alert(1)>", "[bold]x[/]"),
        *(r"$\frac{%}#^~", "_hidden", "__proto__", "naïve-模型", "../up"),
    )
