"""`missmark fit`: train an entry of one table's leaderboard on all of the table, and save it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from missmark.api.choice import preferred_cells
from missmark.api.trust import trusted_part
from missmark.core.errors import InputError, Unavailable, about, unknown
from missmark.data.drift import Tally
from missmark.data.frames import table_data
from missmark.data.options import NO_GROUPS
from missmark.data.sources import Loading, load_datasets
from missmark.data.table import Table
from missmark.estimators.saving import check_replaceable, write_model
from missmark.estimators.strategy import Configured
from missmark.estimators.supervised import Classifier, Regressor
from missmark.leaderboard.board import rank
from missmark.leaderboard.cells import Manifest, entry_names, prepare
from missmark.leaderboard.merging.folders import Run, read_runs
from missmark.leaderboard.verdict import verdict
from missmark.store.drafts import draft_of
from missmark.suite.entries import configure_entries, read_entry
from missmark.suite.schema import SuiteFile, validated

Cell = Mapping[Any, Any]
"""A row of the results."""

FOR_THE_COMPARISON = ("max_rows", "test")
"""Options of a data set that the final model does without."""


def fit(
    folder: Path,
    out: Path,
    entry: str | None,
    allowed: Collection[str],
    loading: Loading,
    table_file: Path | None = None,
) -> None:
    """Nothing that the run names is loaded: no plugin file, and no import path unless allowed.

    Without an `entry` it takes the first of the leaderboard. `table_file` replaces the run's path.
    """
    check_replaceable(out)
    run = _run_of_one_table(folder)
    entry = entry or _recommended(run)
    cell = _scored_cell(run, entry)
    manifest = _manifest_of(run, cell["strategy"])
    file = validated(SuiteFile, manifest.get("suite"))
    strategy = _configured(file, cell, allowed)
    source = _source(file.datasets[0], table_file)
    table = _whole_table(source, loading, cell, manifest)
    if (strategy.config.fingerprint, strategy.learner_fingerprint) != (
        cell["strategy_fingerprint"],
        cell["learner_fingerprint"],
    ):
        loading.say(f"The code of {entry} has changed since the run, so its scores may not hold.")
    if (run.results["mechanism"] != "none").any():
        loading.say("The run added holes to the table. The model learns from the table as it is.")

    data = table_data(table)
    if source.get("group") == NO_GROUPS:  # or the estimator would keep copies together by itself
        data = data._replace(groups=np.arange(len(data.x)))
    kind: Any = Classifier if table.classes else Regressor
    model = kind(strategy, metric=cell["metric"], random_state=file.seed % 2**32)
    with draft_of(out) as stream:  # first, so that an unwritable folder costs no training
        loading.say(
            f"Training {strategy} on the {len(table.y):,} rows of {table.name}, "
            "of which a tenth is kept to stop and to choose."
        )
        model.fit(*data)
        model.training_tally_ = Tally.of(model.schema_.fields, model.schema_.read(data.x))
        origin = {"entry": entry, "capacity": cell["capacity"], "table": table.name}
        write_model(model, origin | {"target": table.target, "rows": len(table.y)}, stream)


def _run_of_one_table(folder: Path) -> Run:
    runs = read_runs(folder)
    names = {name for run in runs for name in run.results["dataset"]}
    if len(runs) > 1 or len(names) != 1:
        raise InputError(f"{folder} has results on {len(names)} data sets; give a run of one table")
    return runs[0]


def _recommended(run: Run) -> str:
    answer = verdict(rank(prepare(run.results, run.manifests), run.manifests))
    if answer.best is None:
        raise InputError(answer.headline)
    return answer.best


def _scored_cell(run: Run, entry: str) -> Cell:
    if entry not in (entries := sorted(set(entry_names(run.results)))):
        error = unknown("entry of this run", entry, entries)
        raise InputError(f"{error}. To add one, repeat the run with --only NAME")
    cells = preferred_cells(run.results, entry)
    if (scored := cells[cells["status"] == "ok"]).empty:
        raise InputError(f"{entry} has no score in this run: {cells['message'].iloc[0]}")
    return scored.iloc[0].to_dict()


def _manifest_of(run: Run, strategy: str) -> Manifest:
    """A report has one for each run that it merged."""
    having = (m for m in run.manifests if strategy in [s["name"] for s in m.get("strategies", [])])
    return next(having, run.manifests[0])


def _configured(file: SuiteFile, cell: Cell, allowed: Collection[str]) -> Configured:
    name, capacity = cell["strategy"], cell["capacity"]
    trusted = trusted_part(file, allowed)
    entries = [each for each in map(read_entry, trusted.strategies) if each.name == name]
    if entries:
        config = configure_entries(entries, trusted.learners)[name][cell["task"]]
        for learner in config.learners_for(cell["task"], images=False):
            if learner is None or learner.label == capacity:
                return Configured(replace(config, learners=[learner] if learner else []))
    for part in (f"capacity {capacity}", f"strategy {name}"):
        if part in trusted.left_out:
            raise InputError(f"the {part} cannot be used: {trusted.left_out[part]}")
    raise InputError(f"the run's manifest does not describe {name} with the capacity {capacity}")


def _source(given: str | Mapping[str, Any], table_file: Path | None) -> dict[str, Any]:
    source = {"catalogue": given} if isinstance(given, str) else dict(given)
    if "train_rows" in source:
        raise InputError("the run is a learning curve; give a run without train_rows")
    if source.get("test") == "<DataFrame>":
        raise InputError("the run's test set was a DataFrame; save it, and run with that file")
    if table_file is None:
        if "frame" in source:
            raise InputError("the run was on a DataFrame; save it, and name the file with --data")
        return source
    if source.keys().isdisjoint({"path", "frame"}):
        raise InputError("the run's table is not a file of yours, so --data cannot name one")
    return {k: v for k, v in source.items() if k != "frame"} | {"path": table_file.absolute()}


def _whole_table(source: dict[str, Any], loading: Loading, cell: Cell, manifest: Manifest) -> Table:
    table = _load(source, loading)
    if table.fingerprint != cell["data_fingerprint"]:
        raise InputError(
            f"the table {table.name} has changed since the run, so its ranking may not hold; "
            f"repeat the run first: {manifest.get('command', 'missmark run')}"
        )
    whole = {key: value for key, value in source.items() if key not in FOR_THE_COMPARISON}
    return table if whole == source else _load(whole, loading)


def _load(source: dict[str, Any], loading: Loading) -> Table:
    with about("the run's table"):
        try:
            table, *others = load_datasets(source, loading)
        except Unavailable:
            raise
        except InputError as error:
            advice = "--data says where it is" if "path" in source else "see --plugin"
            raise InputError(f"{error}; {advice}") from None
    if others or not isinstance(table, Table) or table.schema is None:
        raise InputError("a model is fitted to one table, not to a simulation or to images")
    return table
