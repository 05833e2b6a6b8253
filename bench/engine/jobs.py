"""Group cells into jobs, each of which runs on one worker.

A large job shares more fits, and trains more networks in one batch (a stack). A small one loses
less work if its worker dies.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from missmark.core.declaration import Declaration
from missmark.core.learner import Learner
from missmark.engine.outages import OutagePlan
from missmark.engine.plan import Cell, DatasetPlan
from missmark.suite.strategy_config import StrategyConfig

T = TypeVar("T")

LONGEST_JOB_SECONDS = 60
SHORTEST_SPLIT_SECONDS = 4
"""A shorter job is not divided: smaller stacks would lose more time than another worker gains."""
MOST_TRIALS = {"cpu": 40, "cuda": 400}
MOST_BYTES = {"cpu": 600_000_000, "cuda": 6_000_000_000}
DEAR_SECONDS = 1.0
DRAWS_SLOWING = 3
"""How many times longer a learner takes on weighted draws than on filled rows."""
STACK_SECONDS = 0.2
"""The fixed cost of starting to train a stack."""


@dataclass(frozen=True, eq=False)
class Job:
    """Cells of one data set and one group of strategies."""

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
    groups = []
    for number, plan in enumerate(plans):
        cells = {cell.key: cell for cell in plan.cells if wanted(cell)}.values()
        for members in grouped(cells, _job_key(plan, device, cells)):
            trials = grouped(members, lambda cell: (cell.split, cell.mask))
            groups.append((number, trials, sum(_seconds(plan, trial) for trial in trials)))
    even_share = sum(seconds for *_, seconds in groups) / (3 * max(workers, 1))
    longest = min(max(even_share, SHORTEST_SPLIT_SECONDS), LONGEST_JOB_SECONDS)
    jobs = []
    for number, trials, seconds in groups:
        plan = plans[number]
        memory = sum(_bytes(plan, trial) for trial in trials)
        on = _device(plan, device, trials[0][0])
        # On a GPU a larger stack takes no longer, so only the work left to the CPU counts.
        slow = seconds if on == "cpu" or plan.images else _host_seconds(plan, trials)
        needed = max(slow / longest, memory / MOST_BYTES[on], len(trials) / MOST_TRIALS[on])
        count = min(math.ceil(needed), len(trials))
        for index in range(count):
            cells_of_job = [cell for trial in trials[index::count] for cell in trial]
            stacks = sum(c.config.candidates(c.learner) for c in trials[index] if _has_network(c))
            cost = seconds / count + STACK_SECONDS * stacks, memory // count
            jobs.append(
                Job(number, cells_of_job, plan.metric, seed, timeout, *cost, on, predictions)
            )
    return sorted(jobs, key=lambda job: -job.seconds)


def _job_key(plan: DatasetPlan, device: str, cells: Iterable[Cell]) -> Callable[[Cell], Hashable]:
    """Cells go together by group and device. An ensemble joins its members' groups into one."""
    joined = {
        each.declaration.group
        for config in {cell.config for cell in cells}
        for member, _ in config.all_members()
        for each in (config, member)
    }

    def key(cell: Cell) -> Hashable:
        group = cell.config.declaration.group
        return None if group in joined else group, _device(plan, device, cell)

    return key


def _device(plan: DatasetPlan, device: str, cell: Cell) -> str:
    declaration = cell.config.declaration
    solved = declaration.kind == "imputer" and cell.capacity == "linear"
    idle = solved or not _has_network(cell)
    # A slow imputer that may use a GPU is itself a network: its cells all go there, to share it.
    suits = declaration.gpu and (not cell.learner or not idle or declaration.cost >= DEAR_SECONDS)
    return device if suits and not cell.config.unfit_for(plan.images) else "cpu"


def _host_seconds(plan: DatasetPlan, trials: list[list[Cell]]) -> float:
    cells = (cell for trial in trials for cell in trial if not _has_network(cell))
    return _size(plan) * sum(_learner_seconds(cell.config, cell.learner) for cell in cells)


def _has_network(cell: Cell) -> bool:
    return cell.learner is not None and cell.learner.is_network


def _learner_seconds(config: StrategyConfig, learner: Learner | None) -> float:
    if not learner:
        return 0.0
    slowing = DRAWS_SLOWING if config.declaration.gives == "draws" and not learner.is_network else 1
    return config.candidates(learner) * learner.declaration.cost * slowing


def _size(plan: DatasetPlan) -> float:
    """How many times longer a fit takes on this data set than on 1,000 rows by 10 columns."""
    return (max(plan.rows, 300) / 1000) ** 0.7 * (max(plan.width, 8) / 10) ** 0.6


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _seconds(plan: DatasetPlan, trial: list[Cell]) -> float:
    trial = [cell for cell in trial if not cell.config.unfit_for(plan.images)]
    pairs = [(cell.config, cell.learner) for cell in trial]
    pairs += [m for c in trial for m in c.config.members.get(plan.dataset.task, {}).values()]
    fits = {
        (config.fingerprint, learner and learner.label): (config, learner)
        for config, learner in pairs
    }
    own = sum({config.fingerprint: config.declaration.cost for config, _ in pairs}.values())
    learners = sum(_learner_seconds(*pair) for pair in fits.values())
    return _size(plan) * (own + learners) + 0.001 * max(len(trial), 1)


def _bytes(plan: DatasetPlan, trial: list[Cell]) -> int:
    """A trial's memory: each network holds the rows twice, and a shared fit many completions."""
    rows, features = plan.rows, plan.dataset.shape[1]
    if plan.images:  # in single precision, and with completions kept as codes
        return rows * features * (20 + 12 * len(trial))
    return rows * (
        12 * plan.width * sum(cell.config.candidates(cell.learner) for cell in trial)
        + 150 * features
    )
