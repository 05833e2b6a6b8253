"""Group cells into jobs, each of which runs on one worker.

A large job shares more fits, and trains more networks in one batch (a stack). A small one loses
less work if its worker dies.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from missmark.core.declaration import Declaration
from missmark.engine.costs import Costs
from missmark.engine.outages import OutagePlan
from missmark.engine.plan import Cell, DatasetPlan

LONGEST_JOB_SECONDS = 60
SHORTEST_SPLIT_SECONDS = 4
"""A shorter job is not divided: smaller stacks would lose more time than another worker gains."""
MOST_TRIALS = {"cpu": 40, "cuda": 400}
MOST_BYTES = {"cpu": 600_000_000, "cuda": 6_000_000_000}
DEAR_SECONDS = 1.0
TRIALS_A_WORKER = 3


@dataclass(frozen=True, eq=False)
class Job:
    """Cells of one data set, whose strategies share fits or stacks."""

    dataset: int
    """Its place among the suite's data sets."""
    cells: list[Cell]
    metric: str
    seed: int
    timeout: float | None
    seconds: float
    """A rough estimate of its time, as `bytes` is of its memory."""
    bytes: int
    device: str = "cpu"
    predictions: bool = False
    """Whether to send each cell's predictions with its result."""
    losses: int = 0
    """How many workers have died while running it."""
    outages: OutagePlan | None = None

    def declarations(self) -> list[Declaration]:
        """The declarations of the strategies and learners that its cells use, members included."""
        pairs = {(cell.config, cell.learner) for cell in self.cells}
        pairs |= {member for config, _ in pairs for member in config.all_members()}
        return [each.declaration for pair in pairs for each in pair if each]

    def only(self, cells: list[Cell]) -> "Job":
        return replace(self, cells=cells, seconds=self.seconds * len(cells) / len(self.cells))


def make_jobs(
    plans: list[DatasetPlan],
    wanted: Callable[[Cell], bool],
    seed: int,
    timeout: float | None,
    workers: int,
    device: str = "cpu",
    predictions: bool = False,
) -> list[Job]:
    """Jobs for the `wanted` cells, longest first, so that the last to finish are short."""
    batches, workers = [], max(workers, 1)
    for number, plan in enumerate(plans):
        cells, costs = {cell.key: cell for cell in plan.cells if wanted(cell)}.values(), Costs(plan)
        for members in grouped(cells, _job_key(plan, device, cells, workers)):
            trials = grouped(_dearest_first(members, costs), lambda cell: (cell.split, cell.mask))
            batches.append(_Batch(number, costs, trials, costs.seconds(trials)))
    even_share = max(sum(each.seconds for each in batches) / (3 * workers), SHORTEST_SPLIT_SECONDS)
    jobs = []
    for batch in batches:
        plan, (number, costs, trials, _) = plans[batch.dataset], batch
        on = _device(plan, device, trials[0][0])
        count = _job_count(batch, plan, on, even_share, workers)
        for own in (trials[index::count] for index in range(count)):
            cost = costs.seconds(own), sum(map(costs.bytes, own))
            cells_of_job = [cell for trial in own for cell in trial]
            jobs.append(
                Job(number, cells_of_job, plan.metric, seed, timeout, *cost, on, predictions)
            )
    return sorted(jobs, key=lambda job: -job.seconds)


class _Batch(NamedTuple):
    """The cells that could share a job, by trial."""

    dataset: int
    costs: Costs
    trials: list[list[Cell]]
    seconds: float


def _job_count(batch: _Batch, plan: DatasetPlan, on: str, even_share: float, workers: int) -> int:
    _, costs, trials, seconds = batch
    # On a GPU a larger stack takes no longer, so only the work left to the CPU counts.
    slow = seconds if on == "cpu" or plan.images else costs.host_seconds(trials)
    memory = sum(map(costs.bytes, trials))
    fewest = max(slow / LONGEST_JOB_SECONDS, memory / MOST_BYTES[on], len(trials) / MOST_TRIALS[on])
    even = slow / even_share
    if even > workers and any(map(_has_network, trials[0])):
        # As many equal jobs for each worker keep all busy too, and have the largest stacks.
        even = workers * math.ceil(fewest / workers)
    return min(math.ceil(max(fewest, even)), len(trials))


def _job_key(
    plan: DatasetPlan, device: str, cells: Collection[Cell], workers: int
) -> Callable[[Cell], Hashable]:
    """Cells go together by group and device. An ensemble joins its members' groups into one.

    The built-in imputers' groups are joined too, since the networks that follow them then stack,
    unless the trials are too few to give every worker some.
    """
    configs = {cell.config for cell in cells}
    of_ensembles = {
        each.declaration.group
        for config in configs
        for member, _ in config.all_members()
        for each in (config, member)
    }
    of_imputers = set[str]()
    if len({(cell.split, cell.mask) for cell in cells}) >= TRIALS_A_WORKER * workers:
        on_cpu = device == "cpu" and not plan.images
        of_imputers = {c.config.declaration.group for c in cells if on_cpu and _stacks_freely(c)}
    if of_ensembles & of_imputers:
        of_imputers |= of_ensembles

    def key(cell: Cell) -> Hashable:
        group = cell.config.declaration.group
        joined = 1 if group in of_imputers else 2 if group in of_ensembles else group
        return joined, _device(plan, device, cell)

    return key


def _stacks_freely(cell: Cell) -> bool:
    """Whether it is a built-in imputer's network. A plugin that crashes takes its job with it."""
    declaration = cell.config.declaration
    built_in_imputer = declaration.kind == "imputer" and isinstance(declaration.defined, str)
    return built_in_imputer and _has_network(cell) and cell.capacity != "linear"


def _dearest_first(cells: list[Cell], costs: Costs) -> list[Cell]:
    """Stacks train in the order of their first members. So an imputer that is itself a network
    comes first, and the networks that follow it are ready in time to stack with the others."""
    groups = grouped(cells, lambda cell: cell.config.declaration.group)
    groups.sort(key=lambda group: -costs.seconds([group[:1]]))
    return [cell for group in groups for cell in group]


def _device(plan: DatasetPlan, device: str, cell: Cell) -> str:
    declaration = cell.config.declaration
    solved = declaration.kind == "imputer" and cell.capacity == "linear"
    idle = solved or not _has_network(cell)
    # A slow imputer that may use a GPU is itself a network: its cells all go there, to share it.
    suits = declaration.gpu and (not cell.learner or not idle or declaration.cost >= DEAR_SECONDS)
    return device if suits and not cell.config.unfit_for(plan.images) else "cpu"


def _has_network(cell: Cell) -> bool:
    return cell.learner is not None and cell.learner.is_network


def grouped[T](items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())
