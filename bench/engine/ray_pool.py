"""Send jobs to Ray, and make a dead or hanging worker cost only the cell that caused it."""

import math
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import ray

from missmark.core.training import JOBS_PER_GPU
from missmark.data.table import Dataset
from missmark.engine.events import Event, Finished
from missmark.engine.jobs import Job, grouped
from missmark.store.columns import timed_out
from missmark.store.environment import release

POLL_SECONDS = 0.2
GRACE_SECONDS = 1.0
"""How long a worker has to report a time-out by itself, before it is killed."""
MOST_LOSSES = 2
WORKER_BYTES = 600_000_000


@dataclass
class Flight:
    job: Job
    unfinished: set[str]
    deadline: float = math.inf


def _run(job: Job, dataset: Dataset, drivers: str) -> Iterator[Event]:
    from missmark.engine.execute import run_job

    if release() != drivers:  # on a node that joined after the check at the start
        raise RuntimeError(f"this node has {release()}, and the driver has {drivers}")
    yield from run_job(job, dataset)


# No retries: Ray would rerun without end a job that was killed for its memory.
_work = ray.remote(num_cpus=1, max_retries=0)(_run)
# A worker ends with its GPU job, and so gives back the card's memory.
_work_on_gpu = ray.remote(num_cpus=1, num_gpus=1 / JOBS_PER_GPU, max_retries=0, max_calls=1)(_run)


class RayPool:
    def __init__(self, datasets: list[Dataset]) -> None:
        self._datasets = datasets
        self._shipped: dict[int, Any] = {}
        self._flights: dict[Any, Flight] = {}
        self._surveyed = -math.inf

    def results(self, jobs: list[Job]) -> Iterator[list[Finished]]:
        """Whatever has finished since the last time, which may be nothing."""
        # A queue for each device, so that jobs which wait for a GPU keep no CPU idle.
        self._queues = {
            on: deque(job for job in jobs if job.device == on) for on in ("cuda", "cpu")
        }
        try:
            while any(self._queues.values()) or self._flights:
                self._launch()
                ray.wait(list(self._flights), timeout=POLL_SECONDS)
                yield [row for stream in list(self._flights) for row in self._drain(stream)]
        finally:
            while self._flights:
                ray.cancel(self._flights.popitem()[0], force=True)

    def _launch(self) -> None:
        if time.monotonic() > self._surveyed + 1:  # nodes come and go
            nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
            self._slots = {
                "cpu": int(1.25 * sum(node.get("CPU", 0) for node in nodes)) + 1,
                "cuda": int(JOBS_PER_GPU * sum(node.get("GPU", 0) for node in nodes)) + 1,
            }
            self._most_bytes = {
                on: max((node.get("memory", 0) for node in nodes if node.get(resource)), default=0)
                for on, resource in (("cpu", "CPU"), ("cuda", "GPU"))
            }
            self._surveyed = time.monotonic()
        for device, queue in self._queues.items():
            flying = sum(flight.job.device == device for flight in self._flights.values())
            for _ in range(min(self._slots[device] - flying, len(queue))):
                self._submit(queue.popleft())

    def _submit(self, job: Job) -> None:
        if job.dataset not in self._shipped:
            self._shipped[job.dataset] = ray.put(self._datasets[job.dataset])
        # In coarse steps, since Ray keeps a queue for each distinct request.
        memory = math.ceil((WORKER_BYTES + job.bytes) / 2**28) * 2**28
        memory = min(memory, self._most_bytes[job.device])
        work = _work if job.device == "cpu" else _work_on_gpu
        stream = work.options(memory=int(memory)).remote(job, self._shipped[job.dataset], release())
        self._flights[stream] = Flight(job, {cell.key for cell in job.cells})

    def _drain(self, stream: Any) -> Iterator[Finished]:
        flight = self._flights[stream]
        try:
            while ray.wait([stream], timeout=0)[0]:
                event = ray.get(next(stream))
                if isinstance(event, Finished):
                    flight.unfinished.discard(event.key)
                    yield event
                else:
                    flight.deadline = time.monotonic() + event + GRACE_SECONDS
        except StopIteration:
            del self._flights[stream]
        except ray.exceptions.RayError as error:
            del self._flights[stream]
            lost = {"status": "failed", "message": _cause(error), "traceback": str(error)}
            yield from self._recover(flight, lost)
        else:
            if time.monotonic() > flight.deadline:
                ray.cancel(stream, force=True)
                del self._flights[stream]
                yield from self._recover(flight, timed_out(flight.job.timeout))

    def _recover(self, flight: Flight, result: dict[str, Any]) -> Iterator[Finished]:
        """Retry the unfinished cells in ever smaller jobs, until the faulty cell is alone."""
        cells = [cell for cell in flight.job.cells if cell.key in flight.unfinished]
        if not cells:
            return
        died = result["status"] == "failed"
        job = replace(flight.job.only(cells), losses=flight.job.losses + died)
        if died and job.losses < MOST_LOSSES:  # it may have been the machine's fault
            self._queues[job.device].appendleft(job)
        elif len(flight.job.cells) == 1:
            yield Finished(cells[0].key, result)
        else:
            pieces = grouped(cells, lambda cell: cell.config)
            pieces = pieces if len(pieces) > 1 else [[cell] for cell in cells]
            self._queues[job.device].extendleft(job.only(piece) for piece in pieces)


def _cause(error: Exception) -> str:
    if isinstance(error, ray.exceptions.OutOfMemoryError):
        return "the worker was killed for using too much memory"
    if isinstance(error, ray.exceptions.RayTaskError):
        return f"the worker could not run the job: {str(error).strip().splitlines()[-1]:.300}"
    if isinstance(error, ray.exceptions.WorkerCrashedError):
        return "the worker died: it crashed, exited or was killed"
    return f"the worker was lost ({type(error).__name__})"
