"""What the benchmarks share: trials, timed commands, and printing."""

import contextlib
import io
import json
import os
import subprocess
import sys
import tarfile
import time
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import psutil

from missmark.core.metrics import METRICS
from missmark.data.masks.mask import expand_masks
from missmark.data.sources import Loading, load_datasets
from missmark.data.trials.trial import Trial, split_seed

MISSMARK = sys.executable, "-m", "missmark"
RELEASE = "9cd06f0"


def baselines_folder(folder):
    """Where a baseline's times are kept: with `BASELINES` set, they outlast the benchmark."""
    kept = Path(os.environ.get("BASELINES", folder)).absolute()
    kept.mkdir(parents=True, exist_ok=True)
    return kept


def in_release(folder):
    """Lay release 0.2.0 out as its package, and give the words that make a command use it."""
    package = folder / "release" / "missmark"
    if not package.exists():
        for part in ("bench", "strategies", "suites", "leaderboard"):
            archive = subprocess.check_output(
                ["git", "archive", f"{RELEASE}:{part}"], cwd=Path(__file__).parents[2]
            )
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(package / part.removeprefix("bench"), filter="data")
    return "env", f"PYTHONPATH={package.parent}"


def entry_of(table):
    """`name`, or `name:rows` for a sample."""
    name, _, rows = table.partition(":")
    return {"catalogue": name, "name": table} | ({"max_rows": int(rows)} if rows else {})


def trial_of(table, split, rate):
    """The very trial that a suite with seed 0 has."""
    (dataset,) = load_datasets(entry_of(table), Loading(Path()))
    (mask,) = expand_masks({"mechanism": "mcar", "rate": rate})
    metric = METRICS[dataset.task][0]
    return Trial(dataset.sample(0, split), mask, metric, split_seed(dataset, 0, split))


def write_suite(path, tables, rates, **keys):
    masks = [{"mechanism": "mcar", "rate": list(rates)}]
    suite = {"datasets": list(map(entry_of, tables)), "masks": masks, "references": [], **keys}
    path.write_text(json.dumps(suite))
    return path


@dataclass
class Usage:
    seconds: float
    own_mb: float
    """The peak of the command's own process."""
    worker_mb: float
    """The highest peak among the processes that it started."""
    cpu_seconds: float


def timed_command(*words):
    started, peaks, cpu = time.perf_counter(), {}, {}
    process = psutil.Popen(list(map(str, words)), stdout=subprocess.DEVNULL)
    while True:
        with contextlib.suppress(psutil.Error):
            for each in (process, *process.children(recursive=True)):
                peaks[each.pid] = max(peaks.get(each.pid, 0), _peak_mb(each.pid))
                cpu[each.pid] = sum(each.cpu_times()[:2])
        with contextlib.suppress(psutil.TimeoutExpired):
            status = process.wait(0.5)
            break
    if status:
        raise SystemExit(f"{words} ended with status {status}")
    return Usage(
        time.perf_counter() - started,
        peaks.pop(process.pid),
        max(peaks.values(), default=0),
        sum(cpu.values()),
    )


def _peak_mb(pid):
    with contextlib.suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1000
    return 0


def show(title, table):
    text = pd.DataFrame(table).to_string(float_format=lambda value: f"{value:.4g}")
    print(f"\n{title}\n{text}", flush=True)
