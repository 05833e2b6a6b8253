"""One fit on one core, through the estimators, against the peers."""

import time
import warnings
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import show, trial_of
from sklearn.impute import IterativeImputer

import missmark
from missmark.data.masks.mask import expand_masks
from missmark.data.sources import Loading, load_datasets
from missmark.data.trials.trial import Trial
from missmark.engine.randomness import steady_environment
from missmark.engine.scoring import imputation_scores


def ours(name):
    return lambda train, test: missmark.make_imputer(name).fit(train).transform(test)


def iterative_imputer(train, test):
    return IterativeImputer(max_iter=10).fit(train).transform(test)


def iterative_forests(train, test):
    from sklearn.ensemble import RandomForestRegressor

    return IterativeImputer(RandomForestRegressor(), max_iter=10).fit(train).transform(test)


def miceforest(train, test):
    """With plain predictions in place of mean matching, which would raise its error.

    It is given the test rows while it fits, since its `impute_new_data` fills worse than the mean.
    On the wide table it has two sweeps, not four, to keep its time to a few minutes.
    """
    from miceforest import ImputationKernel

    kernel = ImputationKernel(
        _named(np.vstack([train, test])), mean_match_candidates=0, random_state=0
    )
    kernel.mice(4 if train.shape[1] < 100 else 2, num_threads=1)
    return kernel.complete_data(0).to_numpy()[len(train) :]


def hyperimpute_miwae(train, test):
    """At Missmark's sizes, and for its default of 500 epochs."""
    from hyperimpute.plugins.imputers.plugin_miwae import MIWAEPlugin

    plugin = MIWAEPlugin(latent_size=10, n_hidden=128, K=25).fit(_named(train))
    return np.asarray(plugin.transform(_named(test)))


def _named(x):
    return pd.DataFrame(x.copy()).add_prefix("x")


WIDE = "200 columns"
RIVALS = {
    ("mice", iterative_imputer): ["airfoil", "segment", "spambase", "communities_crime", "protein"],
    ("missforest", iterative_forests): ["airfoil", "banknote"],
    ("missforest", miceforest): ["airfoil", "banknote", "power_plant", "segment", WIDE],
    ("miwae", hyperimpute_miwae): ["airfoil", "banknote"],
}
SPLITS = {
    **dict.fromkeys(product([miceforest, iterative_forests], ["airfoil", "banknote"]), 8),
    (miceforest, "power_plant"): 3,
}
"""On a narrow table, the error of a single split varies by a tenth with the seed."""


def _trial(table, split):
    """The wide table has ten factors, and few rows, since miceforest is slow there."""
    if table != WIDE:
        return trial_of(table, split, 0.3)
    sizes = {"features": 200, "rank": 0.05, "rows": 250, "validation_rows": 10, "test_rows": 50}
    (dataset,) = load_datasets({"simulate": "gaussian-linear", **sizes}, Loading(Path()))
    (mask,) = expand_masks({"mechanism": "mcar", "rate": 0.3})
    return Trial(dataset.sample(0, split), mask, "rmse", split)


def _measure(fill, trial):
    view = trial.masked
    with steady_environment(), warnings.catch_warnings(action="ignore"):
        started = time.process_time()
        filled = fill(view.problem.train.x.copy(), view.test_x.copy())
        seconds = time.process_time() - started
    return seconds, imputation_scores(trial, view, filled)["imputation_rmse"]


def main(folder):
    rows, warm_up = {}, trial_of("iris:20", 0, 0.3)
    for (name, peer), tables in RIVALS.items():
        for fill in (ours(name), peer):  # imports are not timed
            _measure(fill, trial_of("iris", 0, 0.3) if peer is miceforest else warm_up)
        for table in tables:
            trials = [_trial(table, split) for split in range(SPLITS.get((peer, table), 1))]
            (seconds, error), (their_seconds, their_error) = (
                np.mean([_measure(fill, trial) for trial in trials], axis=0)
                for fill in (ours(name), peer)
            )
            rows[name, peer.__name__, table] = {
                "seconds": seconds,
                "peer's": their_seconds,
                "ratio": their_seconds / seconds,
                "RMSE": error,
                "peer's RMSE": their_error,
            }
    show("Fit an imputer and fill the test rows, at 30% MCAR", pd.DataFrame(rows).T)
