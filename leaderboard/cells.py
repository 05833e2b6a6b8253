"""Turn rows of results into comparable cells: one error each, and one headline cell an entry."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from missmark.core.metrics import HIGHER_IS_BETTER, SCORES
from missmark.store.columns import TRIAL

Manifest = dict[str, Any]

WITHOUT_NETWORK = ("none", "boosting")
USUAL_OVERLAP = 1 / 9  # test rows per training row in 10-fold splitting


def prepare(results: pd.DataFrame, manifests: Sequence[Manifest]) -> pd.DataFrame:
    """The cells, in an order that does not depend on the file's, with:

    entry     the name that is ranked
    source    what counts as one data set: a table, or all sizes of a simulation
    overlap   test rows per training row where splits share rows, and 0 where they are fresh draws
    trial     a number for each data set, split and mask
    error     lower is better; infinite for a failure, NaN where the trial's metric is undefined
    headline  whether this cell stands for its entry on its trial
    """
    skipped = results["status"] == "skipped"
    # A strategy that skipped everything keeps its rows, so that it is still listed.
    never_ran = skipped.groupby(results["strategy"]).transform("all") & ~results["reference"]
    cells = results.assign(skipped=skipped)[~skipped | never_ran]
    order = {label: place for place, label in enumerate(in_size_order(cells["capacity"]))}
    cells = cells.assign(size=cells["capacity"].map(order))
    cells = cells.sort_values([*TRIAL, "strategy", "size"], ignore_index=True)

    families = {name: d["family"] for name, d in datasets_of(manifests).items() if d.get("family")}
    family = cells["dataset"].map(families).astype("str")
    overlap = (cells["n_test"] / cells["n_train"]).astype(float).groupby(cells["dataset"])
    cells["source"] = family.fillna(cells["dataset"])
    cells["overlap"] = overlap.transform("mean").fillna(USUAL_OVERLAP).where(family.isna(), 0.0)
    cells["trial"] = cells.groupby(TRIAL).ngroup()
    boosted = cells["capacity"] == "boosting"
    cells["entry"] = cells["strategy"].mask(boosted, cells["strategy"] + "+boosting")
    cells["seconds"] = cells["fit_seconds"] + cells["predict_seconds"].fillna(0)
    cells["other_hardware"] = cells["strategy"].isin(_timed_elsewhere(manifests))
    cells["excess_risk"] = cells["excess_risk"].round(12)  # so that the Bayes predictor's is 0
    cells["error"] = _errors(cells)
    cells["failed"] = np.isinf(cells["error"])
    cells["headline"] = _chosen_on_validation(cells) & ~cells["skipped"]
    return cells


def datasets_of(manifests: Sequence[Manifest]) -> dict[str, dict[str, Any]]:
    return {d["name"]: d for manifest in manifests for d in manifest.get("datasets", [])}


def in_size_order(capacities: pd.Series) -> list[str]:
    def size(label: str) -> tuple[int, str]:
        return sum(int(units) for units in re.findall(r"\d+", label)), label

    return sorted(capacities.unique(), key=size)


def as_error(score: Any, metric: str) -> Any:
    """A score as an error, or back again: every metric that should be high is at most 1."""
    return 1 - score if metric in HIGHER_IS_BETTER else score


def _timed_elsewhere(manifests: Sequence[Manifest]) -> set[str]:
    """The strategies of runs whose hardware is not the first run's."""
    machines = [{**manifest.get("hardware", {}), "system": None} for manifest in manifests]
    return {
        strategy["name"]
        for manifest, machine in zip(manifests, machines, strict=True)
        if machine != machines[0]
        for strategy in manifest.get("strategies", [])
    }


def _errors(cells: pd.DataFrame) -> np.ndarray:
    error = np.full(len(cells), np.nan)
    for metric in SCORES:
        rows = (cells["metric"] == metric).to_numpy()
        error[rows] = as_error(cells[metric].to_numpy()[rows], metric)
    ok = (cells["status"] == "ok").to_numpy()
    scored = pd.Series(ok & ~np.isnan(error)).groupby(cells["trial"]).transform("any")
    error[~ok | ~np.isfinite(error)] = np.inf
    error[(ok & ~scored.to_numpy()) | cells["skipped"].to_numpy()] = np.nan
    # Single precision makes rounding noise a tie, and is what the page carries.
    with np.errstate(over="ignore"):
        return error.astype(np.float32).astype(float)


def _chosen_on_validation(cells: pd.DataFrame) -> pd.Series:
    """A failed capacity fails the trial, since validation might have chosen it."""
    sign = np.where(cells["metric"].isin(HIGHER_IS_BETTER), -1, 1)
    loss = (cells["val_score"] * sign).fillna(np.inf).mask(cells["failed"], -np.inf)
    ordered = cells.loc[loss.sort_values(kind="stable").index, ["trial", "entry"]]
    return ~ordered.duplicated()
