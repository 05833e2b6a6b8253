"""`missmark run TABLE` against release 0.2.0, on a wide table and a long one.

`python tests/speed/one_table.py DIR baseline` times only that release. DIR keeps its times.
"""

import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from measuring import MISSMARK, show, timed_command

RELEASE, SPLITS, WORKERS = "9cd06f0", 10, 2
FRESH_ROWS, FACTORS = 20_000, 6


class Shape(NamedTuple):
    rows: int
    columns: int
    classes: bool
    release_splits: int
    """How many of its splits the release is timed on. It stacks the trials only of short tables."""


SHAPES = {"wide": Shape(2_500, 72, True, SPLITS), "long": Shape(100_000, 20, False, 1)}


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


def release_command(folder):
    """Lay the release out as its package, ahead of the installed one on the path."""
    package = folder / "release" / "missmark"
    if not package.exists():
        for part in ("bench", "strategies", "suites", "leaderboard"):
            archive = subprocess.check_output(
                ["git", "archive", f"{RELEASE}:{part}"], cwd=Path(__file__).parents[2]
            )
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(package / part.removeprefix("bench"), filter="data")
    return "env", f"PYTHONPATH={package.parent}", *MISSMARK


def release_seconds(folder, name):
    """Its cells' time on one core, scaled to ten splits and shared perfectly by two workers."""
    kept, splits = folder / f"{name}-release.json", SHAPES[name].release_splits
    if not kept.exists():
        table, out = table_files(folder, name)[0], folder / f"{name}-release"
        if out.exists():
            raise SystemExit(f"remove {out}: its stored cells would not be timed")
        command = *release_command(folder), "run", table, "--target", "y", "--out", out
        command += "--workers", 0, "--splits", splits
        # The second run finds every cell done, so it only reads the table and writes the report.
        whole, fixed = (timed_command(*command).cpu_seconds for _ in range(2))
        kept.write_text(json.dumps({"cpu_seconds": whole, "fixed_seconds": fixed}))
    whole, fixed = json.loads(kept.read_text()).values()
    return fixed + (whole - fixed) * SPLITS / splits / WORKERS


def baseline(folder):
    show("Release 0.2.0", {"seconds": {name: release_seconds(folder, name) for name in SHAPES}})


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    baseline(Path(sys.argv[1]).absolute())
