"""Compute cells in one round or several, and store each as it arrives."""

import math
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rich.console import Console

from missmark.data.table import Table
from missmark.engine.jobs import Job, make_jobs
from missmark.engine.outages import plan_outages
from missmark.engine.plan import Cell, DatasetPlan
from missmark.engine.progress import Meter
from missmark.engine.workers import Rounds
from missmark.store.database import Finished, Store
from missmark.suite.suite import Suite


class Resources(NamedTuple):
    workers: int
    address: str | None
    device: str
    deadline: float = math.inf
    """By `time.monotonic`."""


def only_table(suite: Suite) -> Table | None:
    """The real table of a suite that is about just one, whose user wants an answer for it."""
    first, alone = suite.datasets[0], len(suite.datasets) == len(suite.file.datasets) == 1
    return first if alone and isinstance(first, Table) else None


def jobs_for(
    keys: set[str], suite: Suite, plans: list[DatasetPlan], resources: Resources
) -> list[Job]:
    file = suite.file
    return make_jobs(
        plans,
        lambda cell: cell.key in keys,
        file.seed,
        file.timeout,
        resources.workers,
        resources.device,
        file.predictions,
    )


@cache
def _prepare_report() -> None:
    """This takes about a second, so it is done while the workers are busy."""
    import missmark.leaderboard.report  # noqa: F401
    from missmark.leaderboard.templates import compile_templates

    compile_templates()


class Computing:
    def __init__(
        self,
        jobs: list[Job],
        suite: Suite,
        plans: list[DatasetPlan],
        resources: Resources,
        store: Store,
        console: Console,
    ) -> None:
        """`jobs` hold every cell that is still to do."""
        self._suite, self._plans, self._resources = suite, plans, resources
        self._store, self._console = store, console
        self._rounds = Rounds(jobs, suite.datasets, resources.workers, resources.address)
        self.to_do = {cell.key: (plans[job.dataset], cell) for job in jobs for cell in job.cells}
        self._outages = None
        if (table := only_table(suite)) and jobs:
            sample, mask = table.sample(suite.file.seed, 0), suite.masks_of(table)[0]
            self._outages = plan_outages(sample, mask.label, table.distinct_splits)

    def round(self, cells: Iterable[Cell], may_end: Callable[[], bool]) -> bool:
        """Compute those still to do. False if the deadline came first, and the run `may_end`."""
        keys = {cell.key for cell in cells} & self.to_do.keys()
        jobs = jobs_for(keys, self._suite, self._plans, self._resources)
        if math.isfinite(self._resources.deadline) and not may_end():
            jobs.reverse()  # the quickest first, so that there soon is an answer
        return self.run(jobs, lambda: time.monotonic() > self._resources.deadline and may_end())

    def run(self, jobs: list[Job], is_over: Callable[[], bool] = lambda: False) -> bool:
        """Whether all their cells were finished."""
        workers, address, _, deadline = self._resources
        jobs = [replace(job, outages=self._outages) for job in jobs]
        if math.isfinite(deadline) and not (workers or address):
            # Under a time-out a job reports between its steps, which lets it be ended there.
            jobs = [replace(job, timeout=job.timeout or math.inf) for job in jobs]
        if not is_over():
            with (
                Meter(jobs, workers, self._console) as meter,
                closing(self._rounds.run(jobs)) as run,
            ):
                for batch in run:
                    self._store.add(list(map(self._labelled, batch)))
                    meter.advance(batch)
                    _prepare_report()
                    if is_over():
                        break
        return not any(cell.key in self.to_do for job in jobs for cell in job.cells)

    def close(self) -> None:
        self._rounds.close()

    def _labelled(self, finished: Finished) -> Finished:
        dataset, cell = self.to_do.pop(finished.key)
        return finished._replace(result=dataset.labels(cell) | finished.result)
