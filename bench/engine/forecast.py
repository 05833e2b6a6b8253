"""How long a run's jobs will take: their estimates, corrected by the cells already finished."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

import numpy as np

from missmark.engine.costs import Costs
from missmark.engine.jobs import Job, grouped
from missmark.engine.plan import Cell, DatasetPlan

START_SECONDS = 5
"""For imports, starting the workers and writing the page."""
PRIOR_SECONDS = 0.5
"""A broader correction counts as this much finished work, so that a few quick cells sway little."""


def forecast_seconds(
    jobs: list[Job], plans: list[DatasetPlan], taken: Mapping[str, float], workers: int
) -> float:
    """`taken` has the seconds of finished cells, by key. An entry is corrected by its own cells on
    the same data set, or else by those on the others, or else by all cells."""
    costs = [Costs(plan) for plan in plans]
    totals: dict[Hashable, np.ndarray] = defaultdict(lambda: np.zeros(2))
    for dataset, plan in enumerate(plans):
        for cells in _by_entry(cell for cell in plan.cells if cell.key in taken):
            both = sum(taken[c.key] for c in cells), costs[dataset].seconds([[c] for c in cells])
            for scope in _scopes(dataset, cells[0]):
                totals[scope] += both

    def correction(dataset: int, cell: Cell) -> float:
        ratio = 1.0
        for scope in _scopes(dataset, cell):
            measured, estimated = totals[scope]
            ratio = (measured + PRIOR_SECONDS * ratio) / (estimated + PRIOR_SECONDS)
        return ratio

    def corrected(job: Job) -> float:
        entries = _by_entry(job.cells)
        weights = [costs[job.dataset].seconds([[cell] for cell in cells]) for cells in entries]
        ratios = [correction(job.dataset, cells[0]) for cells in entries]
        return job.seconds * float(np.average(ratios, weights=weights))

    seconds = list(map(corrected, jobs))
    return START_SECONDS + max(sum(seconds) / max(workers, 1), *seconds)


def _by_entry(cells: Iterable[Cell]) -> list[list[Cell]]:
    return grouped(cells, lambda cell: (cell.config.name, cell.capacity))


def _scopes(dataset: int, cell: Cell) -> list[Hashable]:
    """From the broadest to the narrowest."""
    return [(), (cell.config.name, cell.capacity), (cell.config.name, cell.capacity, dataset)]
