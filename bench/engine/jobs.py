"""Cut cells into jobs: large enough to share fits and fill stacks, small enough to lose."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from missmark.engine.plan import Cell, DatasetPlan

T = TypeVar("T")

LONGEST_JOB_SECONDS = 60
SHORTEST_SPLIT_SECONDS = 4
"""Cutting a shorter job would cost more in smaller stacks than an idle worker does."""
MOST_TRIALS = {"cpu": 40, "cuda": 400}
MOST_BYTES = {"cpu": 600_000_000, "cuda": 6_000_000_000}
DEAR_SECONDS = 1.0
STACK_SECONDS = 0.2
NETWORK_SECONDS = 0.05
BOOSTING_SECONDS = 0.5
"""Like a declaration's `cost`, for one cell."""


@dataclass(frozen=True, eq=False)
class Job:
    """Cells of one data set and one group of strategies."""

    part: int
    cells: list[Cell]
    metric: str
    seed: int
    timeout: float | None
    seconds: float
    """A rough estimate, like `bytes`."""
    bytes: int
    device: str = "cpu"
    losses: int = 0
    """How many workers have died under it."""

    def only(self, cells: list[Cell]) -> "Job":
        return replace(self, cells=cells, seconds=self.seconds * len(cells) / len(self.cells))


def make_jobs(
    parts: list[DatasetPlan],
    wanted: Callable[[Cell], bool],
    seed: int,
    timeout: float | None,
    workers: int,
    device: str = "cpu",
) -> list[Job]:
    """Longest first, so that the last to finish are short."""
    groups = []
    for number, part in enumerate(parts):
        cells = {cell.key: cell for cell in part.cells if wanted(cell)}.values()
        for members in grouped(cells, partial(_group_and_device, part, device)):
            trials = grouped(members, lambda cell: (cell.split, cell.mask))
            groups.append((number, trials, sum(_seconds(part, trial) for trial in trials)))
    even_share = sum(seconds for *_, seconds in groups) / (3 * max(workers, 1))
    longest = min(max(even_share, SHORTEST_SPLIT_SECONDS), LONGEST_JOB_SECONDS)
    jobs = []
    for number, trials, seconds in groups:
        part = parts[number]
        memory = sum(_bytes(part, trial) for trial in trials)
        _, on = _group_and_device(part, device, trials[0][0])
        # On a GPU a larger stack takes no longer, so only the work left to the host counts.
        slow = seconds if on == "cpu" or part.images else _host_seconds(part, trials)
        needed = max(slow / longest, memory / MOST_BYTES[on], len(trials) / MOST_TRIALS[on])
        count = min(math.ceil(needed), len(trials))
        for index in range(count):
            cells_of_job = [cell for trial in trials[index::count] for cell in trial]
            stacks = sum(
                c.config.candidates for c in trials[index] if isinstance(c.capacity, tuple)
            )
            cost = seconds / count + STACK_SECONDS * stacks, memory // count
            jobs.append(Job(number, cells_of_job, part.metric, seed, timeout, *cost, on))
    return sorted(jobs, key=lambda job: -job.seconds)


def _group_and_device(part: DatasetPlan, device: str, cell: Cell) -> tuple[str, str]:
    declaration = cell.config.declaration
    idle = declaration.kind == "imputer" and cell.capacity in ((), "boosting")
    # A dear imputer that may use a GPU is itself a network, which all its cells should share.
    suits = declaration.gpu and (not idle or declaration.cost >= DEAR_SECONDS)
    return declaration.group, device if suits and not cell.config.unfit_for(part.images) else "cpu"


def _host_seconds(part: DatasetPlan, trials: list[list[Cell]]) -> float:
    boosted = sum(cell.capacity == "boosting" for trial in trials for cell in trial)
    return _size(part) * BOOSTING_SECONDS * boosted


def _size(part: DatasetPlan) -> float:
    """Beside that of 1,000 rows by 10 columns."""
    return (max(part.dataset.shape[0], 300) / 1000) ** 0.7 * (max(part.width, 8) / 10) ** 0.6


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _seconds(part: DatasetPlan, trial: list[Cell]) -> float:
    trial = [cell for cell in trial if not cell.config.unfit_for(part.images)]
    own = sum(config.declaration.cost for config in {cell.config for cell in trial})
    learners = sum(
        cell.config.candidates
        * (BOOSTING_SECONDS if cell.capacity == "boosting" else NETWORK_SECONDS)
        for cell in trial
        if cell.capacity is not None
    )
    return _size(part) * (own + learners) + 0.001 * max(len(trial), 1)


def _bytes(part: DatasetPlan, trial: list[Cell]) -> int:
    """A waiting network holds its rows twice, and a shared fit may hold many completions."""
    rows, features = part.dataset.shape
    if part.images:  # in single precision, and with completions kept as codes
        return rows * features * (20 + 12 * len(trial))
    return rows * (12 * part.width * sum(cell.config.candidates for cell in trial) + 150 * features)
