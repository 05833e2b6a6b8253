"""Compute the cells that a folder lacks, store each as it arrives, and report."""

import shlex
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from missmark.api.rebuild import OwnTable, rebuilding_line
from missmark.engine.jobs import Job, make_jobs
from missmark.engine.plan import plan
from missmark.engine.progress import Meter, clock
from missmark.engine.workers import run_jobs
from missmark.leaderboard import published
from missmark.store import folder as run_folder
from missmark.store.database import Store
from missmark.store.manifest import make_manifest
from missmark.suite.suite import Suite

if TYPE_CHECKING:
    import pandas as pd

    from missmark.leaderboard.board import Leaderboard

MOST_CAUSES_SHOWN = 5


class Runner:
    def __init__(
        self,
        suite: Suite,
        folder: Path,
        workers: int,
        address: str | None,
        device: str,
        console: Console,
    ) -> None:
        self._suite, self._folder, self._console = suite, folder, console
        self._workers, self._address, self._device = workers, address, device
        self._parts = plan(suite)
        for name, reason in suite.loading.skipped.items():
            console.print(f"Skipped the data set {name}: {reason}")

    def preview(self) -> None:
        jobs = self._announce(run_folder.finished_keys(self._folder))
        if jobs:
            workers = max(self._workers, 1)
            seconds = max(sum(job.seconds for job in jobs) / workers, jobs[0].seconds)
            cores = f"{workers} cores" if workers > 1 else "one core"
            self._console.print(f"Roughly {clock(seconds)} on {cores}, within a factor of 3 or so.")

    def run(self, command: str, table: OwnTable | None) -> "pd.DataFrame":
        """For a user's own table, end with the plain answer."""
        from missmark.leaderboard.report import write_report
        from missmark.leaderboard.terminal import show

        started, manifest = time.monotonic(), make_manifest(self._suite, command)
        with run_folder.claimed(self._folder) as store:
            jobs = self._announce(store.done())
            if gone := sorted(store.current_strategies() - self._suite.strategies.keys()):
                self._console.print(
                    f"Not in this suite, and kept only in the store: {', '.join(gone)}"
                )
            store.begin(
                ((c.key, p.dataset.name, c.config.name) for p in self._parts for c in p.cells),
                suite_folder=str(self._suite.loading.folder),
                timeout=str(self._suite.file.timeout or "inf"),
            )
            run_folder.begin(self._folder, manifest)
            self._compute(jobs, store)
            results, manifest, pictures = run_folder.export(self._folder, store, manifest)
            board = write_report(results, [manifest], self._folder, pictures=pictures)
        self._console.print()
        show(board, self._console)
        self._show_failures(results)
        self._console.print(
            f"\nDone in {clock(time.monotonic() - started)}. Open {self._folder / 'index.html'}\n"
            "Beside it: leaderboard.md, leaderboard.csv, results.csv and manifest.json",
            soft_wrap=True,
        )
        if table:
            self._advise(board, results, table)
        elif self._suite.file.name in published.suites() and len(board.entries("ranked")) == 1:
            self._console.print(
                "To rank it among the published results:\n"
                f"  missmark report {shlex.quote(str(self._folder))} --against published",
                soft_wrap=True,
            )
        return results

    def _announce(self, done: set[str]) -> list[Job]:
        suite, file = self._suite, self._suite.file
        cells = [cell for part in self._parts for cell in part.cells]
        chosen = [cell for cell in cells if cell.config.name in suite.selected]
        stored = sum(cell.key in done for cell in chosen)
        self._console.print(
            f"{file.name}: {len(chosen):,} cells, {stored:,} already done, "
            f"{len(chosen) - stored:,} to compute"
            + (", with networks on the GPU" if self._device == "cuda" else "")
        )
        return make_jobs(
            self._parts,
            lambda cell: cell.config.name in suite.selected and cell.key not in done,
            file.seed,
            file.timeout,
            self._workers,
            self._device,
        )

    def _compute(self, jobs: list[Job], store: Store) -> None:
        cells = {cell.key: (self._parts[job.part], cell) for job in jobs for cell in job.cells}
        arriving = run_jobs(jobs, self._suite.datasets, self._workers, self._address)
        with Meter(jobs, self._workers, self._console) as meter, closing(arriving):
            for finished in arriving:
                rows = [(key, cells[key][0].labels(cells[key][1]) | row) for key, row in finished]
                store.add(rows)
                meter.advance(rows)

    def _show_failures(self, results: "pd.DataFrame") -> None:
        skipped = results[results["status"] == "skipped"].drop_duplicates(["strategy", "message"])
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

    def _advise(self, board: "Leaderboard", results: "pd.DataFrame", table: OwnTable) -> None:
        from missmark.leaderboard.verdict import verdict

        answer = verdict(board)
        self._console.print("\n" + " ".join(answer.sentences), style="bold")
        if answer.best:
            line = rebuilding_line(self._suite, results, answer.best, table)
            self._console.print(f"To use it:\n  {line}", soft_wrap=True)
