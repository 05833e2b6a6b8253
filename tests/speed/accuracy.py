"""Whether speed has cost accuracy: today's errors over those of release 0.2.0, on equal trials."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import baselines_folder, in_release, show, timed_command, trial_of
from scipy import stats

from missmark.suites import CORE_STRATEGIES

TABLES = ["adult", "power_plant", "wine_white"], ["segment", "california_housing", "protein"]
"""A list for each core. None is a tuning table."""
ROWS, RATE = 2_300, 0.3
RUNNER = Path(__file__).with_name("equal_trials.py")


def with_holes(table):
    sample = trial_of(f"{table}:{ROWS}", 0, RATE).sample
    holes = np.random.default_rng(0).random(sample.x.shape) < RATE
    frame = pd.DataFrame(np.where(holes, np.nan, sample.x)).add_prefix("x")
    for name, column in zip(frame, sample.columns, strict=True):
        if column.levels:
            frame[name] = frame[name].map("level {:.0f}".format, na_action="ignore")
    return frame.assign(y=np.array(sample.classes)[sample.y] if sample.classes else sample.y)


def errors(folder, frames, *prefix):
    def on_one_core(tables):
        out = folder / f"accuracy-{tables[0]}"
        if not (out / "results.csv").exists():
            paths = [frames / f"{table}.pickle" for table in tables]
            timed_command(*prefix, sys.executable, RUNNER, out, ",".join(CORE_STRATEGIES), *paths)
        return pd.read_csv(out / "results.csv")

    with ThreadPoolExecutor(len(TABLES)) as cores:
        cells = pd.concat(cores.map(on_one_core, TABLES))
    cells = cells.set_index(["strategy", "dataset", "split"])
    return cells["rmse"].fillna(cells["nll"])


def main(folder):
    for table in np.ravel(TABLES):
        with_holes(table).to_pickle(folder / f"{table}.pickle")
    before = errors(baselines_folder(folder), folder, *in_release(folder))
    gaps = np.log(errors(folder / "today", folder) / before)
    assert not gaps.isna().any(), gaps[gaps.isna()]
    by_table = gaps.groupby(["strategy", "dataset"])
    means = by_table.mean().unstack()
    # The tables are fixed, and the splits within each are the sample.
    sem = np.sqrt((by_table.sem().unstack() ** 2).sum(axis=1)) / means.count(axis=1)
    margin, mean = stats.norm.ppf(0.975) * sem, means.mean(axis=1)
    ratios = np.exp(means.assign(mean=mean, low=mean - margin, high=mean + margin))
    show("Today's error over that of release 0.2.0, with a 95% interval for the mean", ratios)
