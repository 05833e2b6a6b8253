"""`missmark run TABLE` against release 0.2.0, on a wide table and a long one."""

import json
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from measuring import MISSMARK, baselines_folder, in_release, show, timed_command

import missmark
from missmark.suites import CORE_STRATEGIES

SPLITS, WORKERS = 10, 2
FRESH_ROWS, FACTORS = 20_000, 6


class Shape(NamedTuple):
    rows: int
    columns: int
    classes: bool
    release_splits: int
    """How many of its splits the release is timed on. It stacks the trials only of short tables."""
    fresh_splits: int
    """How many fits of each entry are scored on the fresh rows."""


SHAPES = {"wide": Shape(2_500, 72, True, SPLITS, 2), "long": Shape(100_000, 20, False, 1, 1)}


def generated(shape):
    """The table and fresh rows: correlated, partly skewed columns, and holes of three kinds."""
    rng, rows, width = np.random.default_rng(0), shape.rows + FRESH_ROWS, shape.columns
    x = rng.normal(size=(rows, FACTORS)) @ rng.normal(size=(FACTORS, width))
    x += 1.5 * rng.normal(size=x.shape)
    x /= x.std(axis=0)
    trend = x @ rng.normal(size=width)
    signal = trend / trend.std() + x[:, 0] * x[:, 1] + np.sin(2 * x[:, 2]) + np.abs(x[:, 3])
    signal += (x[:, 4] > 0.5) * x[:, 5] + 0.5 * rng.normal(size=rows)
    holes = rng.random(x.shape) < rng.uniform(0, 0.2, width)
    holes[:, 2::5] |= (x[:, 2::5] > 0.8) & (rng.random(x.shape)[:, 2::5] < 0.5)  # self-masking
    holes[:, -width // 4 :] |= rng.random((rows, 1)) < 0.15  # columns that go missing together
    x[:, 1::3] = np.exp(x[:, 1::3] / 2)
    table = pd.DataFrame(np.where(holes, np.nan, x).round(4)).add_prefix("x")
    table["y"] = np.where(signal > 1.5, "yes", "no") if shape.classes else signal.round(4)
    return table[: shape.rows], table[shape.rows :]


def table_files(folder, name):
    paths = folder / f"{name}.csv", folder / f"{name}-fresh.csv"
    if not all(path.exists() for path in paths):
        for rows, path in zip(generated(SHAPES[name]), paths, strict=True):
            rows.to_csv(path, index=False)
    return paths


def release_seconds(folder, name):
    """Its cells' time on one core, scaled to ten splits and shared perfectly by two workers."""
    kept, splits = baselines_folder(folder) / f"{name}-release.json", SHAPES[name].release_splits
    if not kept.exists():
        table, out = table_files(folder, name)[0], folder / f"{name}-release"
        if out.exists():
            raise SystemExit(f"remove {out}: its stored cells would not be timed")
        command = *in_release(folder), *MISSMARK, "run", table, "--target", "y", "--out", out
        command += "--workers", 0, "--splits", splits
        # The second run finds every cell done, so it only reads the table and writes the report.
        whole, fixed = (timed_command(*command).cpu_seconds for _ in range(2))
        kept.write_text(json.dumps({"cpu_seconds": whole, "fixed_seconds": fixed}))
    whole, fixed = json.loads(kept.read_text()).values()
    return fixed + (whole - fixed) * SPLITS / splits / WORKERS


def ranked(folder):
    board = pd.read_csv(folder / "leaderboard.csv", index_col="strategy")
    return board[board["role"] == "ranked"]


def race(table):
    """The default run, from the command line and in a new folder."""
    with tempfile.TemporaryDirectory() as out:
        command = *MISSMARK, "run", table, "--target", "y", "--out", out, "--workers", str(WORKERS)
        started, leaders = time.perf_counter(), []
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout:
                if line.startswith(("Provisional leader", "After ")):
                    leaders.append(time.perf_counter() - started)
        seconds = time.perf_counter() - started
        if process.returncode:
            raise SystemExit(f"{command} ended with status {process.returncode}")
        return {
            "seconds": seconds,
            "seconds to a first leader": min(leaders, default=seconds),
            "cells": len(missmark.load_results(out)),
            "recommended": ranked(Path(out)).index[0],
        }


def on_fresh_rows(folder, name, recommended):
    """Against whichever of the core eleven does best there, which a full run can only match."""
    (table, fresh), out = table_files(folder, name), folder / f"{name}-full"
    options = {"splits": SHAPES[name].fresh_splits, "every_cell": True, "workers": WORKERS}
    only = list(dict.fromkeys([*CORE_STRATEGIES, recommended]))
    missmark.run(table, target="y", test=fresh, only=only, out=out, quiet=True, **options)
    errors = ranked(out)["score"]
    best = errors[list(CORE_STRATEGIES)].idxmin()
    return {
        "its error on fresh rows": errors[recommended],
        "best of the core eleven": best,
        "% more error than that": 100 * (errors[recommended] / errors[best] - 1),
    }


def main(folder):
    found = {}
    in_release(folder)
    with ThreadPoolExecutor(WORKERS) as cores:
        baselines = list(cores.map(lambda name: release_seconds(folder, name), SHAPES))
    for name, before in zip(SHAPES, baselines, strict=True):
        now = race(table_files(folder, name)[0])
        found[name] = {"seconds of 0.2.0": before, "times faster": before / now["seconds"], **now}
        found[name] |= on_fresh_rows(folder, name, now["recommended"])
    show("A default run of one table on two workers", found)
