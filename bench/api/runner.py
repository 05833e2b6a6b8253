"""Compute the cells that a folder lacks, store each as it arrives, and report."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.console import Console

from missmark.api.manifest import make_manifest
from missmark.data.table import Table
from missmark.engine.jobs import Job, make_jobs
from missmark.engine.outages import plan_outages
from missmark.engine.plan import Cell, plan, unpaired
from missmark.engine.progress import Meter, clock
from missmark.engine.workers import run_jobs
from missmark.leaderboard import published
from missmark.store import folder as run_folder
from missmark.store.database import Finished, Store
from missmark.suite.suite import Suite

if TYPE_CHECKING:
    import pandas as pd

    from missmark.leaderboard.board import Leaderboard

MOST_CAUSES_SHOWN = 5
UNAVAILABLE = "unavailable_datasets"
"""In the `attrs` of a run's results: the data sets that it went without, with the reason."""


class Resources(NamedTuple):
    workers: int
    address: str | None
    device: str


def only_table(suite: Suite) -> Table | None:
    """The real table of a suite that is about just one, whose user wants an answer for it."""
    first, alone = suite.datasets[0], len(suite.datasets) == len(suite.file.datasets) == 1
    return first if alone and isinstance(first, Table) else None


@cache
def _prepare_report() -> None:
    """This takes about a second, so it is done while the workers are busy."""
    import missmark.leaderboard.report  # noqa: F401
    from missmark.leaderboard.templates import compile_templates

    compile_templates()


class Runner:
    def __init__(
        self,
        suite: Suite,
        folder: Path,
        resources: Resources,
        console: Console,
        against: Path | None = None,
    ) -> None:
        self._suite, self._folder, self._console = suite, folder, console
        self._resources, self._plans = resources, plan(suite)
        self._table = only_table(suite)
        self._borrowed: dict[str, dict[str, Any]] = {}
        self._is_baseline: Callable[[Cell], bool] = lambda cell: False
        for name, reason in suite.loading.skipped.items():
            console.print(f"Skipped the data set {name}: {reason}")
        for name, reason in suite.loading.unavailable.items():
            console.print(f"Going on without the data set {name}: {reason}", style="yellow")
        for line in unpaired(suite, self._plans):
            console.print(line)
        if against:
            from missmark.api.borrowing import Baselines

            baselines = Baselines(against, self._plans, suite.file.seed)
            self._borrowed, self._is_baseline = baselines.rows, baselines.is_baseline()
            console.print("\n".join(baselines.summary()))

    def preview(self) -> None:
        jobs = self._announce(run_folder.finished_keys(self._folder, self._suite.file.predictions))
        if jobs:
            workers = max(self._resources.workers, 1)
            seconds = max(sum(job.seconds for job in jobs) / workers, jobs[0].seconds)
            cores = f"{workers} cores" if workers > 1 else "one core"
            self._console.print(f"Roughly {clock(seconds)} on {cores}, within a factor of 3 or so.")

    def run(self, command: str, subject: str) -> "pd.DataFrame":
        """It ends with the answer in words, and for one real table with how to use it."""
        started, manifest = time.monotonic(), make_manifest(self._suite, command)
        with run_folder.claimed(self._folder) as store:
            done = store.done(self._suite.file.predictions)
            jobs = self._announce(done)
            if gone := sorted(store.current_strategies() - self._suite.strategies.keys()):
                self._console.print(
                    f"Not in this suite, and kept only in the store: {', '.join(gone)}"
                )
            self._begin(store, subject)
            run_folder.begin(self._folder, manifest)
            self._compute(jobs, store)
            from missmark.api.diagnosis import with_diagnosis
            from missmark.leaderboard.report import write_report
            from missmark.leaderboard.terminal import show

            results, manifest, pictures = run_folder.export(self._folder, store, manifest)
            if self._table:
                manifest = with_diagnosis(manifest, self._suite, self._table, results, store)
                run_folder.write_manifest(self._folder, manifest)
            board = write_report(results, [manifest], self._folder, pictures=pictures)
        self._console.print()
        show(board, self._console)
        self._show_failures(results)
        last = run_folder.HOLES if self._table else run_folder.MANIFEST
        self._console.print(
            f"\nDone in {clock(time.monotonic() - started)}. Open {self._folder / 'index.html'}\n"
            f"Beside it: leaderboard.md, leaderboard.csv, results.csv and {last}",
            soft_wrap=True,
        )
        self._advise(board, results)
        results.attrs[UNAVAILABLE] = dict(self._suite.loading.unavailable)
        return results

    def _announce(self, done: set[str]) -> list[Job]:
        file, (workers, _, device) = self._suite.file, self._resources
        chosen = [cell for each in self._plans for cell in each.cells if self._is_chosen(cell)]
        stored = sum(cell.key in done for cell in chosen)
        borrowed = sum(cell.key in self._borrowed and cell.key not in done for cell in chosen)
        self._console.print(
            f"{file.name}: {len(chosen):,} cells, {stored:,} already done, "
            + (f"{borrowed:,} reused, " if borrowed else "")
            + f"{len(chosen) - stored - borrowed:,} to compute"
            + (", with networks on the GPU" if device == "cuda" else "")
        )
        wanted = {cell.key for cell in chosen} - done - self._borrowed.keys()
        return make_jobs(
            self._plans,
            lambda cell: cell.key in wanted,
            file.seed,
            file.timeout,
            workers,
            device,
            file.predictions,
        )

    def _is_chosen(self, cell: Cell) -> bool:
        selected = self._suite.selection.includes(cell.config.name, cell.capacity)
        return selected or cell.key in self._borrowed or self._is_baseline(cell)

    def _begin(self, store: Store, subject: str) -> None:
        store.begin(
            [
                (c.key, each.dataset.name, c.split, c.mask.label, c.config.name, c.capacity)
                for each in self._plans
                for c in each.cells
            ],
            {each.dataset.name: each.row_names for each in self._plans},
            subject=subject,
            suite_folder=str(self._suite.loading.folder),
            timeout=str(self._suite.file.timeout or "inf"),
        )
        own = store.done(with_predictions=False) if self._borrowed else set()
        new = [Finished(key, row) for key, row in self._borrowed.items() if key not in own]
        store.add(new, borrowed=True)

    def _compute(self, jobs: list[Job], store: Store) -> None:
        workers, address, _ = self._resources
        if self._table and jobs:
            sample = self._table.sample(self._suite.file.seed, 0)
            outages = plan_outages(sample, self._suite.masks[0].label, self._table.distinct_splits)
            jobs = [replace(job, outages=outages) for job in jobs]
        cells = {cell.key: (self._plans[job.dataset], cell) for job in jobs for cell in job.cells}

        def labelled(finished: Finished) -> Finished:
            dataset, cell = cells[finished.key]
            return finished._replace(result=dataset.labels(cell) | finished.result)

        arriving = run_jobs(jobs, self._suite.datasets, workers, address)
        with Meter(jobs, workers, self._console) as meter, closing(arriving):
            for batch in arriving:
                store.add(list(map(labelled, batch)))
                meter.advance(batch)
                _prepare_report()

    def _show_failures(self, results: "pd.DataFrame") -> None:
        skipped = results[(results["status"] == "skipped") & ~results["reference"]]
        skipped = skipped.drop_duplicates(["strategy", "message"])
        for strategy, message in skipped[["strategy", "message"]].to_numpy()[:MOST_CAUSES_SHOWN]:
            self._console.print(f"Skipped by {strategy}: {message}")
        failed = results[results["status"].isin(["failed", "timeout"])]
        if failed.empty:
            return
        causes = Counter(zip(failed["strategy"], failed["message"], strict=True))
        self._console.print(f"\n{len(failed):,} of {len(results):,} cells failed:", style="red")
        for (strategy, message), count in causes.most_common(MOST_CAUSES_SHOWN):
            self._console.print(f"  {strategy} ({count:,}): {message}")
        log = self._folder / run_folder.FAILURES
        self._console.print(
            f"Tracebacks are in {log}; running again retries these.", soft_wrap=True
        )

    def _advise(self, board: "Leaderboard", results: "pd.DataFrame") -> None:
        from missmark.api.choice import fit_command
        from missmark.api.rebuild import rebuilding_line
        from missmark.leaderboard.verdict import verdict

        answer = verdict(board)
        self._console.print("\n" + "\n".join(map(" ".join, answer.paragraphs)), style="bold")
        if self._suite.file.name in published.suites() and len(board.entries("ranked")) == 1:
            self._console.print("To rank it among the published results, add --against published.")
        if self._table and answer.best:
            folder, here = self._suite.loading.folder, Path.cwd()
            folder = folder.relative_to(here) if folder.is_relative_to(here) else folder
            line = rebuilding_line(self._suite, results, answer.best, folder)
            command = fit_command(self._suite, results, answer.best, self._folder)
            self._console.print(f"To save it as a model:\n  {command}", soft_wrap=True)
            self._console.print(f"To use it:\n  {line}", soft_wrap=True)
