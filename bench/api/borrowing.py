"""`run --against`: take the cells that other results already hold, instead of computing them."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from missmark.core.errors import InputError
from missmark.core.metrics import METRICS
from missmark.data.masks.mask import Mask
from missmark.data.table import Dataset
from missmark.engine.plan import Cell, DatasetPlan
from missmark.leaderboard.cells import datasets_of
from missmark.leaderboard.merging.folders import Run, read_runs
from missmark.leaderboard.wording import counted
from missmark.store.columns import CELL, PROTOCOL_VERSION

SAME_CELL = (
    "data_fingerprint",
    "split",
    "mask",
    "metric",
    "strategy_fingerprint",
    "learner_fingerprint",
)
"""With the seed and the protocol, these decide a result. Names play no part."""


class Baselines:
    """The cells of a plan that the results at `against` hold."""

    def __init__(self, against: Path, plans: list[DatasetPlan], seed: int) -> None:
        self._against, self._plans = against, plans
        runs = read_runs(against)
        self._runs = [run for run in runs if run.manifests[0]["protocol"] == PROTOCOL_VERSION]
        if not self._runs:
            raise InputError(
                f"{against} has protocol {runs[0].manifests[0]['protocol']} and this Missmark has "
                f"{PROTOCOL_VERSION}, so their scores are not comparable"
            )
        self._seed = seed
        tables = {plan.dataset.fingerprint for plan in plans}
        theirs = {
            tuple(row[name] for name in SAME_CELL): row
            for run in self._runs
            if _seeds(run) == {seed}
            for row in _rows(run, tables)
        }
        self.rows: dict[str, dict[str, Any]] = {}
        """By the key of the plan's cell."""
        for plan in plans:
            for cell in plan.cells:
                labels = plan.labels(cell)
                row = theirs.get(tuple(labels[name] for name in SAME_CELL))
                if row and not _is_plugin(cell.mask):
                    self.rows[cell.key] = row | labels

    def is_baseline(self) -> Callable[[Cell], bool]:
        """Whether a cell is of an entry that those results have, on whatever table."""
        entries = {
            pair
            for run in self._runs
            if {plan.dataset.name for plan in self._plans} & set(run.results["dataset"])
            for pair in zip(run.results["strategy"], run.results["capacity"], strict=True)
        }
        return lambda cell: (cell.config.name, cell.capacity) in entries

    def summary(self) -> list[str]:
        """Which tables match, and for each of the others why not."""
        matching, lines = [], []
        for plan in self._plans:
            if any(cell.key in self.rows for cell in plan.cells):
                matching.append(plan.dataset.name)
            else:
                lines.append(f"  {plan.dataset.name}: {self._cause(plan)}, so it is computed here")
        total = counted(len(self._plans), "data set")
        listed = f" ({', '.join(matching)})" if matching else ""
        return [
            f"Against {self._against}: {len(matching)} of {total} match{listed}; "
            f"{counted(len(self.rows), 'cell')} can be reused.",
            *lines,
            *self._unmatched_entries(matching),
        ]

    def _cause(self, plan: DatasetPlan) -> str:
        fingerprint = plan.dataset.fingerprint
        having = [run for run in self._runs if fingerprint in set(run.results["data_fingerprint"])]
        if not having:
            return self._other_data(plan.dataset)
        rows = pd.concat([run.results for run in having])
        rows = rows[rows["data_fingerprint"] == fingerprint]
        if {cell.mask.label for cell in plan.cells}.isdisjoint(rows["mask"]):
            return f"the masks differ (there: {', '.join(rows['mask'].unique())})"
        if plan.metric not in set(rows["metric"]):
            return f"the ranking metric differs (there: {rows['metric'].iloc[0]})"
        if all(_seeds(run) != {self._seed} for run in having):
            return "the seed differs"
        return "the strategies, their settings or the capacities differ"

    def _other_data(self, dataset: Dataset) -> str:
        namesakes = [run for run in self._runs if dataset.name in set(run.results["dataset"])]
        if not namesakes:
            return "those results lack it"
        sizes = [datasets_of(run.manifests).get(dataset.name, {}).get("rows") for run in namesakes]
        if all(sizes) and dataset.shape[0] not in sizes:  # as under another `max_rows`
            return f"it has {dataset.shape[0]:,} rows, against {sizes[0]:,} there"
        return "your copy holds other data"

    def _unmatched_entries(self, matching: list[str]) -> list[str]:
        is_baseline = self.is_baseline()
        lacking = Counter(
            cell.config.name
            for plan in self._plans
            if plan.dataset.name in matching
            for cell in plan.cells
            if cell.key not in self.rows and is_baseline(cell)
        )
        if not lacking:
            return []
        return [
            f"  {counted(lacking.total(), 'cell')} of {', '.join(lacking)} have other masks, "
            "splits, settings or code than there, so they are computed here"
        ]


def _seeds(run: Run) -> set[int]:
    return {manifest.get("suite", {}).get("seed", 0) for manifest in run.manifests}


def _is_plugin(mask: Mask) -> bool:
    """Results do not record a plugin mechanism's code, so its label proves nothing."""
    return any(rule.is_plugin for rule in (mask.train, mask.test) if rule)


def _rows(run: Run, tables: set[str]) -> Iterator[dict[str, Any]]:
    """Finished cells on these tables, as the store keeps them."""
    results = run.results[run.results["data_fingerprint"].isin(tables)]
    # A report may rank by another metric than the one that stopped and tuned the fits.
    asked = {manifest.get("suite", {}).get("metric") for manifest in run.manifests}
    own = {task: {m if m in valid else valid[0] for m in asked} for task, valid in METRICS.items()}
    pairs = zip(results["task"], results["metric"], strict=True)
    results = results.loc[[own[task] == {metric} for task, metric in pairs]]
    origins = {s["name"]: _origin(m) for m in run.manifests for s in m.get("strategies", [])}
    pictures = {tuple(each[name] for name in CELL): each for each in run.pictures}
    for row in results[results["status"].isin(["ok", "skipped"])].to_dict("records"):
        kept = {str(name): value for name, value in row.items() if not pd.isna(value)}
        drawn = pictures.get(tuple(kept[name] for name in CELL), {})
        yield kept | {
            "longest_seconds": 0.0,  # this run's time-out is not for work done elsewhere
            "environment": origins.get(kept["strategy"], _origin(run.manifests[0])),
            "pictures": {name: value for name, value in drawn.items() if name not in CELL},
        }


def _origin(manifest: dict[str, Any]) -> str:
    hardware = manifest.get("hardware", {})
    origin = {"cpu": hardware.get("cpu"), "versions": manifest.get("versions")}
    return json.dumps(origin | ({"gpu": hardware["gpu"]} if "gpu" in hardware else {}))
