"""Rank a finished run by another metric than the one that it was run with."""

from dataclasses import replace

from missmark.core.errors import unknown
from missmark.core.metrics import HIGHER_IS_BETTER, METRICS
from missmark.leaderboard.merging.folders import Run


def ranked_by(run: Run, metric: str) -> tuple[Run, list[str]]:
    """The run with `metric` as the ranking metric of its task's cells, and warnings."""
    valid = [name for task in run.results["task"].unique() for name in METRICS[task]]
    if metric not in valid:
        raise unknown("metric for these data sets", metric, valid)
    results = run.results.copy()
    rows = results["task"].map(lambda task: metric in METRICS[task])
    turned = results["metric"].isin(HIGHER_IS_BETTER) != (metric in HIGHER_IS_BETTER)
    results.loc[rows & turned, "val_score"] *= -1
    results.loc[rows, "metric"] = metric
    return replace(run, results=results), []
