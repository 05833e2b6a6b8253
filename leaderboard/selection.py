"""Read runs by suite, keeping only the entries and the metric that were asked for."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from missmark.core.errors import InputError, unknown
from missmark.core.metrics import METRICS
from missmark.leaderboard.cells import entry_names
from missmark.leaderboard.merging.baselines import with_baselines
from missmark.leaderboard.merging.folders import Run, read_runs
from missmark.leaderboard.merging.merge import merge
from missmark.leaderboard.merging.metric import ranked_by

Suites = dict[str, list[Run]]


def read_suites(folders: Sequence[Path], against: Path | None = None) -> Suites:
    """The suites of `against` join those of the same name, and its others are left out."""
    if not folders:
        raise InputError("give at least one run folder")
    suites = defaultdict(list)
    for folder in {folder.resolve(): folder for folder in folders}.values():
        for run in read_runs(folder):
            suites[run.name].append(run)
    if against:
        baselines = {run.name: run for run in read_runs(against)}
        for name, runs in suites.items():
            if name not in baselines:
                raise InputError(f"{against} has no suite {name!r}; it has {', '.join(baselines)}")
            runs[:] = with_baselines(baselines[name], runs)
    return dict(suites)


def entries_of(runs: Iterable[Run]) -> set[str]:
    return {name for run in runs for name in entry_names(run.results).unique()}


def with_only(suites: Suites, entries: Collection[str]) -> Suites:
    """The suites that have any of these entries, with those and the references."""
    known = entries_of(run for runs in suites.values() for run in runs)
    for name in entries:
        if name not in known:
            raise unknown("entry", name, sorted(known))
    return {
        name: [_with_only(run, entries) for run in runs]
        for name, runs in suites.items()
        if entries_of(runs) & set(entries)
    }


def _with_only(run: Run, entries: Collection[str]) -> Run:
    results = run.results[entry_names(run.results).isin(entries) | run.results["reference"]]
    kept = set(zip(results["strategy"], results["capacity"], strict=True))
    pictures = [each for each in run.pictures if (each["strategy"], each["capacity"]) in kept]
    return replace(run, results=results, pictures=pictures)


def merged(suites: Suites, metric: str | None = None) -> tuple[list[Run], list[str]]:
    """One run for each suite, and warnings."""
    results, warnings = [], []
    apt = {name for name, runs in suites.items() if any(_has(run, metric) for run in runs)}
    for name, runs in suites.items():
        if metric and apt and name not in apt:
            warnings.append(f"{name} keeps its own metric, as {metric} suits none of its tables.")
        elif metric:
            changed = [ranked_by(run, metric) for run in runs]
            runs = [run for run, _ in changed]
            warnings += [line for _, lines in changed for line in lines]
        run, lines = merge(runs)
        results.append(run)
        warnings += lines
    return results, list(dict.fromkeys(warnings))


def _has(run: Run, metric: str | None) -> bool:
    return any(metric in METRICS[task] for task in run.results["task"].unique())
