"""The harness itself: start-up, loading, the scheduler, resuming, and a second worker."""

import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from measuring import MISSMARK, show, timed_command, write_suite

PLUGIN = """
import numpy as np, missmark

@missmark.strategy("trivial", group="trivial")
class Trivial:
    def __init__(self, value): self.value = value
    def fit(self, x, y, levels): pass
    def predict(self, x): return np.full(len(x), self.value)
"""
LOAD = """
import pathlib, sys
from missmark.data.sources import Loading, load_datasets
load_datasets({"path": sys.argv[1], "target": "y"}, Loading(pathlib.Path()))
"""


def fixed_costs(folder, rows=1_000_000):
    """A run with next to nothing to fit, and the loading of a long table."""
    entries = [{"use": "zero", "training": {"max_steps": 50}}, "gradient-boosting"]
    keys = {"splits": 1, "capacities": [4], "strategies": entries}
    suite = write_suite(folder / "least.yaml", ["abalone:1000"], [0.3], **keys)
    usages = {
        f"two cells on {n} workers": timed_command(
            *MISSMARK, "run", suite, "--out", folder / f"least-{n}", "--workers", n
        )
        for n in (0, 2)
    }
    write_long_table(folder / "long.csv", rows)
    usages[f"load a CSV of {rows:,} x 50"] = timed_command(
        sys.executable, "-c", LOAD, folder / "long.csv"
    )
    (folder / "long.csv").unlink()
    show("Fixed costs", pd.DataFrame(map(vars, usages.values()), list(usages)))


def write_long_table(path, rows):
    """45 columns of numbers and 5 of categories, with 10% missing."""
    rng = np.random.default_rng(0)
    columns = {f"x{n}": rng.normal(size=rows).round(4) for n in range(45)}
    columns |= {f"c{n}": rng.choice(list("abcdef"), rows) for n in range(5)}
    holed = {name: pa.array(each, mask=rng.random(rows) < 0.1) for name, each in columns.items()}
    pyarrow.csv.write_csv(pa.table(holed | {"y": rng.normal(size=rows).round(4)}), path)


def main(folder):
    fixed_costs(folder)
    real = write_suite(folder / "real.yaml", ["abalone:1000"], [0.3], capacities=[4, 16, 50])
    commands = {"--help": ["--help"], "list": ["list", "strategies"]}
    commands |= {
        "--dry-run": ["run", real, "--dry-run"],
        "quick --dry-run": ["run", "quick", "--dry-run"],
    }
    show(
        "Seconds to answer",
        {"seconds": {n: timed_command(*MISSMARK, *c).seconds for n, c in commands.items()}},
    )

    (folder / "trivial.py").write_text(PLUGIN)
    entries = [{"use": "trivial", "name": f"t{n}", "params": {"value": n / 10}} for n in range(20)]
    rows = {}
    for cells in (10_000, 100_000):
        rates = [n / 20 for n in range(1, 11)]
        keys = {"splits": cells // 200, "strategies": entries, "plugins": ["trivial.py"]}
        suite = write_suite(folder / f"{cells}.yaml", ["diabetes"], rates, **keys)
        command = *MISSMARK, "run", suite, "--out", folder / str(cells), "--workers", 2
        usage, resumed = timed_command(*command), timed_command(*command)
        rows[cells] = {
            "seconds": usage.seconds,
            "cells a second": cells / usage.seconds,
            "driver MB": usage.own_mb,
            "seconds to resume": resumed.seconds,
        }
    show("Trivial cells on two workers, start-up and report included", pd.DataFrame(rows).T)

    one, two = (
        timed_command(*MISSMARK, "run", real, "--out", folder / f"w{n}", "--workers", n).seconds
        for n in (1, 2)
    )
    show(
        "The core eleven on 10 trials",
        {"seconds": {"1 worker": one, "2 workers": two, "ratio": one / two}},
    )
