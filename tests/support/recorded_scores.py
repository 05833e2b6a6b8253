"""A few scores of every built-in, recorded with the protocol and the code that gave them.

    python tests/support/recorded_scores.py

records them again. It refuses if a score has moved while its protocol and fingerprints have not,
since stored cells would then be reused although they can no longer be reproduced.
"""

import json
import math
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from problems import SMALL_IMAGE_VAE, SMALL_LEARNERS, bars, quick_settings, run, suite, table

from missmark.core.training import Training
from missmark.engine.workers import steady_arithmetic
from missmark.store.columns import PROTOCOL_VERSION
from missmark.suite.registry import STRATEGIES, declaration_of

FILE = Path(__file__).with_suffix(".json")
LIBRARIES = ("numpy", "scipy", "scikit-learn", "torch", "lightgbm", "catboost", "tabm")
TOLERANCE = 1e-3
"""Training is too short here for another processor's rounding to grow beyond this."""
SHORT = {"max_steps": 25, "batch": 32}
CODE = ["protocol", "strategy_fingerprint", "learner_fingerprint"]


def suites(folder):
    frame = table(200).assign(d=lambda rows: np.where(rows["d"] > 0, "up", "down"))
    labelled = frame.assign(y=np.digitize(frame["y"], [-1.5, 1.5]))
    tables = [
        {"frame": f, "target": "y", "name": n}
        for n, f in (("numbers", frame), ("classes", labelled))
    ]
    entries = [
        {"use": name, "params": quick_settings(name)}
        | ({"training": SHORT} if declaration_of(name).network else {})
        for name in STRATEGIES.built_in
        if name != "bayes"
    ]
    small = SMALL_LEARNERS | {"boosting": {"leaves": 6}, "forest": {"trees": 5, "leaf_rows": 2}}
    learners = [{"use": name, "params": params} for name, params in small.items()]
    entries.append({"use": "zero", "name": "fill", "capacities": learners})
    mask = {"mechanism": "mnar-logistic", "rate": 0.3}
    yield suite(entries, datasets=tables, masks=[mask], capacities=["linear", 8], splits=1)

    np.savez(folder / "bars.npz", **dict(zip(("x", "y"), bars(120), strict=True)))
    vae = {"use": "supmiwae", "params": SMALL_IMAGE_VAE | {"steps": 10}, "training": SHORT}
    yield suite(
        [vae, {"use": "zero", "training": SHORT}],
        datasets=[{"images": str(folder / "bars.npz")}],
        masks=[{"mechanism": "pixel-dropout", "rate": 0.5}],
        capacities=["cnn4", "cnn8"],
        splits=1,
    )
    simulation = {"simulate": "gaussian-linear", "rows": 100, "test_rows": 100}
    yield suite(["constant"], datasets=[simulation], references=["bayes"], splits=1)


def todays_scores():
    cells = {}
    with TemporaryDirectory() as folder:
        for number, what in enumerate(suites(Path(folder))):
            for row in run(what, Path(folder, str(number))).to_dict("records"):
                assert row["status"] == "ok", row
                name = f"{row['dataset']}: {row['strategy']} at {row['capacity']}"
                cells[name] = [float(f"{row[row['metric']]:.6g}"), *(row[key] for key in CODE)]
    # Short training cannot show these, and no fingerprint holds them.
    cells["training"] = [asdict(Training()), PROTOCOL_VERSION]
    return cells


def moved(recorded, today):
    """The cells whose scores differ although nothing says that they should."""

    def same(old, new):
        return old == new if isinstance(new, dict) else math.isclose(old, new, rel_tol=TOLERANCE)

    return [
        name
        for name, (score, *code) in today.items()
        if name in recorded and recorded[name][1:] == code and not same(recorded[name][0], score)
    ]


def versions():
    return {name: version(name).partition("+")[0] for name in LIBRARIES}


if __name__ == "__main__":
    steady_arithmetic()
    today, before = todays_scores(), json.loads(FILE.read_text()) if FILE.exists() else {}
    if before.get("versions") == versions() and (changed := moved(before["cells"], today)):
        raise SystemExit(f"raise PROTOCOL_VERSION first; these have moved: {', '.join(changed)}")
    cells = ",\n".join(f" {json.dumps(name)}: {json.dumps(today[name])}" for name in today)
    FILE.write_text(f'{{"versions": {json.dumps(versions())}, "cells": {{\n{cells}\n}}}}\n')
