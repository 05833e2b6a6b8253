"""A whole suite from the command line against the plain loop: time, memory and paired errors."""

import os
import sys
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from measuring import MISSMARK, show, timed_command, trial_of, write_suite
from scipy import stats

import missmark

SPLITS, RATES, CAPACITIES = 10, (0.2, 0.5), (4, 16, 50)
TABLES = (
    "airfoil:1000",
    "abalone:1000",
    "banknote:1000",
    "segment:1000",
    "mammographic_mass",
    "power_plant",
)
"""No default was tuned on these."""
PLAIN_SPLITS = int(os.environ.get("PLAIN_SPLITS", 1))
"""The plain loop runs this many of the splits, and its time is scaled."""
CELL = ["dataset", "split", "rate", "strategy", "capacity"]
SMALL_NETWORKS = ["zero", "learnable", "permutation-invariant", "neumiss"]


def main(folder):
    from plain_loop import STRATEGIES

    walls, ours, plain = {}, [], []
    for table in TABLES:
        out = folder / table.replace(":", "-")
        keys = {"splits": SPLITS, "capacities": CAPACITIES, "strategies": STRATEGIES}
        suite = write_suite(out.with_suffix(".yaml"), [table], RATES, **keys)
        usage = timed_command(*MISSMARK, "run", suite, "--out", out, "--workers", 2)
        baseline = timed_command(sys.executable, __file__, table, out.with_suffix(".csv"))
        ours.append(missmark.load_results(out))
        plain.append(pd.read_csv(out.with_suffix(".csv"), dtype={"capacity": str}))
        # As if both cores were always busy and start-up were free, which flatters the plain loop.
        seconds = _cost(plain[-1]).sum() * SPLITS / PLAIN_SPLITS / 2
        walls[table] = {
            "Missmark s": usage.seconds,
            "plain s": seconds,
            "ratio": seconds / usage.seconds,
            "worker MB": usage.worker_mb,
            "plain MB": baseline.worker_mb,
        }
        print(table, f"{seconds / usage.seconds:.1f}x", flush=True)
    show("Wall time of 10 splits x 2 rates x 3 capacities x 9 strategies", pd.DataFrame(walls).T)
    pairs = pd.concat(ours).merge(pd.concat(plain), on=CELL, suffixes=("", "_plain"))
    show("Missmark's error over the plain loop's, on the same cells", _accuracy(pairs))
    show("The plain loop's time over Missmark's, by part", _parts(pairs))


def _cost(plain):
    return plain["own_seconds"] + plain["shared_seconds"] / len(CAPACITIES)


def _accuracy(pairs):
    error = pairs["rmse"].fillna(pairs["nll"])
    pairs = pairs.assign(gap=np.log(error / pairs["rmse_plain"].fillna(pairs["nll_plain"])))
    by_table = pairs.pivot_table("gap", "strategy", "dataset")
    by_trial = pairs.pivot_table("gap", "strategy", ["dataset", "split", "rate"])
    imputed = np.log(pairs["imputation_rmse"] / pairs["imputation_rmse_plain"])
    return np.exp(by_table).assign(
        mean=np.exp(by_table.mean(axis=1)),
        p_worse=stats.ttest_1samp(by_trial, 0, axis=1, alternative="greater").pvalue,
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
    return {
        "MIWAE": shared["miwae"] / miwae_alone,
        "supMIWAE": own["supmiwae"] / (ours["supmiwae"] - miwae_alone),
        "small networks": own[SMALL_NETWORKS].sum(axis=1) / ours[SMALL_NETWORKS].sum(axis=1),
        **{name: own[name] / ours[name] for name in [*SMALL_NETWORKS, "gradient-boosting"]},
    }


def _plain_trial(table, split, rate):
    from plain_loop import run_trial

    rows = run_trial(trial_of(table, split, rate), CAPACITIES)
    return pd.DataFrame(rows).assign(dataset=table, split=split, rate=rate)


if __name__ == "__main__":
    table, path = sys.argv[1:]
    trials = [(table, split, rate) for split in range(PLAIN_SPLITS) for rate in RATES]
    frames = joblib.Parallel(2)(joblib.delayed(_plain_trial)(*trial) for trial in trials)
    pd.concat(frames).to_csv(Path(path), index=False)
