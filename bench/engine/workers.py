"""Choose where jobs run."""

import os
from collections.abc import Generator
from contextlib import ExitStack, closing
from functools import cached_property
from typing import TYPE_CHECKING

from missmark.core.errors import InputError
from missmark.data.table import Dataset
from missmark.engine.events import Finished
from missmark.engine.gpus import local_gpus
from missmark.engine.jobs import Job
from missmark.store.environment import usable_cores

if TYPE_CHECKING:
    from missmark.engine.ray_pool import RayPool


def worker_count(asked: int | None) -> int:
    if asked is not None and asked < 0:
        raise InputError(f"workers must be 0 or more, got {asked}")
    return usable_cores() if asked is None else asked


def steady_arithmetic() -> None:
    """Make MKL's results independent of memory alignment. Call it before MKL is first used."""
    os.environ.setdefault("MKL_CBWR", "AUTO,STRICT")


def run_jobs(
    jobs: list[Job], datasets: list[Dataset], workers: int, address: str | None
) -> Generator[list[Finished], None, None]:
    with closing(Rounds(jobs, datasets, workers, address)) as rounds:
        yield from rounds.run(jobs)


class Rounds:
    """Runs one list of jobs after another, on the same workers until it is closed."""

    def __init__(
        self, foreseen: list[Job], datasets: list[Dataset], workers: int, address: str | None
    ) -> None:
        """`foreseen` holds every cell that a round may ask for."""
        self._foreseen, self._datasets = foreseen, datasets
        self._workers, self._address = workers, address
        self._started = ExitStack()

    def run(self, jobs: list[Job]) -> Generator[list[Finished], None, None]:
        """Results as they arrive. With nothing to do, nothing is started or even imported."""
        if jobs and (self._workers or self._address):
            yield from self._pool.results(jobs)
        elif jobs:
            from missmark.engine.execute import run_job

            for job in jobs:
                for event in run_job(job, self._datasets[job.dataset]):
                    yield [event] if isinstance(event, Finished) else []

    def close(self) -> None:
        self._started.close()

    @cached_property
    def _pool(self) -> "RayPool":
        from missmark.engine.ray_start import connected

        jobs, address = self._foreseen, self._address
        on_gpu = any(job.device == "cuda" for job in jobs)
        gpus = local_gpus() if on_gpu and not address else 0
        self._started.enter_context(connected(min(self._workers, len(jobs)), address, gpus))
        from missmark.engine.cluster import check_gpus, check_nodes, ship_plugins
        from missmark.engine.ray_pool import RayPool

        if address:
            check_nodes()
        if on_gpu:
            check_gpus()
        cells = [cell for job in jobs for cell in job.cells]
        strategies = [each.defined for job in jobs for each in job.declarations()]
        rules = [rule for mask in {cell.mask for cell in cells} for rule in (mask.train, mask.test)]
        mechanisms = [type(rule.unfitted) for rule in rules if rule]
        used = (*strategies, *mechanisms, *map(type, self._datasets))
        ship_plugins([each for each in used if isinstance(each, type)])
        return RayPool(self._datasets)
