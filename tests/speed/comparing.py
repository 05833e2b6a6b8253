"""Run one grid through the command and through the plain loop, and pair their cells."""

import itertools
import json
import sys
from dataclasses import asdict, dataclass

import joblib
import numpy as np
import pandas as pd
from measuring import MISSMARK, baselines_folder, show, timed_command, trial_of, write_suite
from scipy import stats

import missmark
from missmark.core.hashing import fingerprint

CELL = ["dataset", "split", "rate", "strategy", "capacity"]
SMALL_NETWORKS = ["zero", "learnable", "permutation-invariant", "neumiss"]


@dataclass
class Grid:
    tables: list[str]
    splits: int
    rates: list[float]
    capacities: list[int]
    strategies: list[str]
    plain_splits: int = 1
    """The plain loop runs this many of the splits, and its time is scaled. Boosting runs all."""
    workers: int = 2
    device: str = "cpu"


def plain_cells(grid, folder):
    described = json.dumps(asdict(grid))
    kept = baselines_folder(folder) / f"plain-{fingerprint(described)}.csv"
    if not kept.exists():
        usage = timed_command(sys.executable, __file__, described, kept)
        print(f"The plain loop's peak: {max(usage.worker_mb, usage.own_mb):.0f} MB")
    cells = pd.read_csv(kept, dtype={"capacity": str})
    return cells.reindex(columns=cells.columns.union(["rmse", "nll"]))  # for a grid of one task


def compare(grid, folder):
    plain = plain_cells(grid, folder)
    cost = plain["own_seconds"] + plain["shared_seconds"] / len(grid.capacities)
    by_split = cost.groupby([plain[key] for key in ("dataset", "strategy", "split")]).sum()
    # As if every core were always busy and start-up were free, which flatters the plain loop.
    seconds = by_split.groupby(["dataset", "strategy"]).mean().groupby("dataset").sum()
    seconds *= grid.splits / max(grid.workers, 1)
    walls, ours = {}, []
    for table in grid.tables:
        out = folder / table.replace(":", "-")
        keys = {key: getattr(grid, key) for key in ("splits", "capacities", "strategies")}
        suite = write_suite(out.with_suffix(".yaml"), [table], grid.rates, **keys)
        options = "--out", out, "--workers", grid.workers, "--device", grid.device
        usage = timed_command(*MISSMARK, "run", suite, *options)
        ours.append(missmark.load_results(out))
        walls[table] = {
            "Missmark s": usage.seconds,
            "plain s": seconds[table],
            "ratio": seconds[table] / usage.seconds,
            "CPU s": usage.cpu_seconds,
            "worker MB": usage.worker_mb,
        }
    sizes = map(len, (grid.rates, grid.capacities, grid.strategies))
    title = "Wall time of {} splits x {} rates x {} capacities x {} strategies"
    show(title.format(grid.splits, *sizes), pd.DataFrame(walls).T)
    print(f"Geometric mean: {stats.gmean([wall['ratio'] for wall in walls.values()]):.1f}")
    pairs = pd.concat(ours).merge(plain, on=CELL, suffixes=("", "_plain"))
    show("Missmark's error over the plain loop's, on the same cells", _accuracy(pairs))
    show("The plain loop's time over Missmark's, by part", _parts(pairs))


def _accuracy(pairs):
    error = pairs["rmse"].fillna(pairs["nll"])
    pairs = pairs.assign(gap=np.log(error / pairs["rmse_plain"].fillna(pairs["nll_plain"])))
    by_table = pairs.pivot_table("gap", "strategy", "dataset")
    by_trial = pairs.pivot_table("gap", "strategy", ["dataset", "split", "rate"])
    imputed = np.log(pairs["imputation_rmse"] / pairs["imputation_rmse_plain"])
    test = stats.ttest_1samp(by_trial, 0, axis=1, nan_policy="omit", alternative="greater")
    return np.exp(by_table).assign(
        mean=np.exp(by_table.mean(axis=1)),
        p_worse=test.pvalue,
        imputation=np.exp(imputed.groupby(pairs["strategy"]).mean()),
    )


def _parts(pairs):
    """A cell's time includes its shared fit, so supMIWAE's own is what it has beyond MIWAE's."""
    pairs = pairs.assign(ours=pairs["fit_seconds"] + pairs["predict_seconds"])
    ours, own, shared = (
        pairs.pivot_table(name, "dataset", "strategy")
        for name in ("ours", "own_seconds", "shared_seconds")
    )
    miwae_alone = ours["miwae"] - ours["zero"]
    small, small_plain = ours[SMALL_NETWORKS].sum(axis=1), own[SMALL_NETWORKS].sum(axis=1)
    return {
        "MIWAE": shared["miwae"] / miwae_alone,
        "supMIWAE": own["supmiwae"] / (ours["supmiwae"] - miwae_alone),
        "small networks": small_plain / small,
        **{n: own[n] / ours[n] for n in [*SMALL_NETWORKS, "gradient-boosting"] if n in ours},
    }


def _plain_trial(grid, table, split, rate):
    from plain_loop import run_trial

    names = [n for n in grid.strategies if split < grid.plain_splits or n == "gradient-boosting"]
    rows = run_trial(trial_of(table, split, rate), grid.capacities, names, grid.device)
    return pd.DataFrame(rows).assign(dataset=table, split=split, rate=rate)


if __name__ == "__main__":
    grid = Grid(**json.loads(sys.argv[1]))
    trials = itertools.product(range(grid.splits), grid.tables, grid.rates)
    frames = joblib.Parallel(max(grid.workers, 1), batch_size=1)(
        joblib.delayed(_plain_trial)(grid, table, split, rate) for split, table, rate in trials
    )
    pd.concat(frames).to_csv(sys.argv[2], index=False)
