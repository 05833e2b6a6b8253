"""The harness itself: start-up, the scheduler, resuming, and a second worker."""

import pandas as pd
from measuring import MISSMARK, show, timed_command, write_suite

PLUGIN = """
import numpy as np, missmark

@missmark.strategy("trivial", group="trivial")
class Trivial:
    def __init__(self, value): self.value = value
    def fit(self, x, y, levels): pass
    def predict(self, x): return np.full(len(x), self.value)
"""


def main(folder):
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
