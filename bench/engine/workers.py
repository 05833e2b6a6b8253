"""Choose where jobs run."""

import os
from collections.abc import Generator, Iterator

from missmark.core.errors import InputError
from missmark.data.table import Dataset
from missmark.engine.events import Finished
from missmark.engine.gpus import local_gpus
from missmark.engine.jobs import Job
from missmark.store.environment import usable_cores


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
    """Results as they arrive. With nothing to do, nothing is started or even imported."""
    if jobs and (workers or address):
        yield from _on_ray(jobs, datasets, min(workers, len(jobs)), address)
    elif jobs:
        from missmark.engine.execute import run_job

        for job in jobs:
            yield from ([e] for e in run_job(job, datasets[job.dataset]) if isinstance(e, Finished))


def _on_ray(
    jobs: list[Job], datasets: list[Dataset], workers: int, address: str | None
) -> Iterator[list[Finished]]:
    from missmark.engine.ray_start import connected

    on_gpu = any(job.device == "cuda" for job in jobs)
    with connected(workers, address, local_gpus() if on_gpu and not address else 0):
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
        ship_plugins(
            [
                each
                for each in (*strategies, *mechanisms, *map(type, datasets))
                if isinstance(each, type)
            ]
        )
        yield from RayPool(jobs, datasets).results()
