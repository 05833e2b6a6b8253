"""A worker's peak memory on the catalogue's largest tables, and the use of cores in one trial."""

import os
from pathlib import Path

from measuring import MISSMARK, _peak_mb, show, timed_command, write_suite

from missmark.data.sources import Loading
from missmark.engine.execute import run_job
from missmark.engine.jobs import make_jobs
from missmark.engine.plan import plan
from missmark.suite.finding import find_suite
from missmark.suite.suite import resolve

LARGEST = ["adult", "letter", "communities_crime"]
"""The tables with the most rows and one-hot cells, the most classes, and the most columns."""
BRIEF_VAE = {"steps": 5, "proposals": 64}
HUNGRY = {
    "knn": {"use": "knn", "params": {"neighbours": 20}},
    "soft-impute": {"use": "soft-impute", "params": {"iterations": 3, "shrinkage": 0.1}},
    "masked-autoencoder": {"use": "masked-autoencoder", "params": {"steps": 5}},
    "tabm": {"use": "tabm", "params": {"epochs": 1, "bins": 16}},
    "supmiwae+boosting": {
        "use": "supmiwae",
        "params": BRIEF_VAE,
        "capacities": [{"use": "boosting", "params": {"rounds": 2, "leaves": 6}}],
    },
    "mice-pmm": {"use": "mice-pmm"},
    "forest": {"use": "forest"},
}
"""Those beyond the core that hold the most. Fewer steps do not lower their peaks."""


def peak_of(folder, table, entry):
    """In this process, which then holds what a worker would."""
    path = write_suite(
        folder / "probe.yaml", [table], [0.2], splits=1, capacities=["linear"], strategies=[entry]
    )
    file, base = find_suite(path, {})
    suite = resolve(file, Loading(base))
    Path("/proc/self/clear_refs").write_text("5")  # starts this process's peak afresh
    for job in make_jobs(plan(suite), bool, 0, None, 0):
        for finished in run_job(job, suite.datasets[0]):
            assert finished.result["status"] == "ok", finished.result
    return _peak_mb(os.getpid())


def main(folder):
    rows = {}
    for names in (LARGEST, ["wine_white"]):
        suite = write_suite(folder / f"{len(names)}.yaml", names, [0.2], splits=1, capacities=[50])
        usage = timed_command(
            *MISSMARK, "run", suite, "--out", suite.with_suffix(""), "--workers", 2
        )
        rows[", ".join(names)] = {
            "seconds": usage.seconds,
            "worker MB": usage.worker_mb,
            "busy cores": usage.cpu_seconds / usage.seconds,
        }
    show("The core eleven on one split of each table, on two workers", rows)
    peaks = {
        table: {name: peak_of(folder, table, entry) for name, entry in HUNGRY.items()}
        for table in LARGEST
    }
    show("Peak MB of one trial at 20% MCAR", peaks)
