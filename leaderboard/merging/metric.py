"""Rank a finished run by another metric than the one that it was run with."""

from dataclasses import replace

import pandas as pd

from missmark.core.errors import InputError, unknown
from missmark.core.metrics import HIGHER_IS_BETTER, METRICS
from missmark.leaderboard.merging.folders import Run
from missmark.store.columns import CELL
from missmark.store.database import open_store
from missmark.store.folder import STORE


def ranked_by(run: Run, metric: str) -> tuple[Run, list[str]]:
    """The run with `metric` as the ranking metric of its task's cells, and warnings.

    With the run's predictions, the metric also chooses each entry's headline capacity. Stopping and
    tuning stay as they were, since nothing is trained again.
    """
    valid = [name for task in run.results["task"].unique() for name in METRICS[task]]
    if metric not in valid:
        raise unknown("metric for these data sets", metric, valid)
    results = run.results.copy()
    of_task = results["task"].isin([task for task in METRICS if metric in METRICS[task]])
    changed = of_task & (results["metric"] != metric)
    ok = changed & (results["status"] == "ok")
    if ok.any() and results.loc[ok, metric].isna().all():
        raise InputError(f"{run.folder} has no {metric} scores; run it again with this Missmark")

    # Without predictions the old validation score stays, negated if the metrics' directions differ.
    turned = results["metric"].isin(HIGHER_IS_BETTER) != (metric in HIGHER_IS_BETTER)
    results.loc[changed & turned, "val_score"] *= -1
    rescored = pd.Series(_validation_scores(run, results[ok], metric), results.index[ok], float)
    # An entry's capacities on a trial must all be judged by one metric.
    entry = [results.loc[ok, name] for name in CELL if name != "capacity"]
    known = rescored.notna().groupby(entry).transform("all").astype(bool)
    results.loc[rescored.index[known], "val_score"] = rescored[known]
    results.loc[changed, "metric"] = metric
    warnings = []
    if (~known & (rescored.groupby(entry).transform("size") > 1)).any():
        warnings.append(
            f"{run.folder} lacks predictions for some cells, so its own metric still chooses "
            "among their capacities."
        )
    return replace(run, results=results), warnings


def _validation_scores(run: Run, cells: pd.DataFrame, metric: str) -> list[float | None]:
    names, scores = list(cells[CELL].itertuples(index=False, name=None)), {}
    if names and (run.folder / STORE).is_file():
        wanted = set(names)
        with open_store(run.folder / STORE) as store:
            for name, held_out, predictions in store.predictions(wanted.__contains__):
                scores[name] = held_out.validation_score(predictions, metric)
    return [scores.get(name) for name in names]
