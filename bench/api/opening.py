"""A first leader within seconds: the quickest strategies, on a few of a table's rows.

It runs here, before any worker has started. Nothing is stored, and no entry is stopped for it,
since a flexible method can look poor on few rows and be the best on all.
"""

import math
import time
from dataclasses import replace
from typing import Any

from missmark.api.race import leader_of
from missmark.data.learning_curve import CurvePoint
from missmark.data.table import Table
from missmark.engine.jobs import make_jobs
from missmark.engine.plan import Cell, DatasetPlan
from missmark.engine.workers import run_jobs
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.wording import listed
from missmark.store.files import to_frame

SECONDS = 2.0
"""Once two strategies have run, no job starts so long after the first result."""
LONGEST_JOB_SECONDS = 3.0
FEWEST_ROWS, MOST_ROWS, MOST_INPUTS = 300, 1_000, 30_000


def opening_line(plan: DatasetPlan, table: Table, cells: list[Cell], seed: int) -> str | None:
    whole = len(table.sample(seed, 0).train)
    rows = min(max(MOST_INPUTS // plan.width, FEWEST_ROWS, len(table.classes)), MOST_ROWS, whole)
    first = {c for c in cells if c.split == 0 and c.mask is cells[0].mask}
    first = {cell for cell in first if not cell.config.declaration.reference}
    jobs = make_jobs([replace(plan, rows=rows)], first.__contains__, seed, None, 0)
    results: list[dict[str, Any]] = []
    deadline = math.inf
    for job in sorted(jobs, key=lambda job: job.seconds):
        # A plugin may crash or hang, so it is left to the workers.
        plugin = any(isinstance(each.defined, type) for each in job.declarations())
        if plugin or job.seconds > LONGEST_JOB_SECONDS:
            continue
        labels = {cell.key: plan.labels(cell) for cell in job.cells}
        for batch in run_jobs([job], [CurvePoint(table, rows)], 0, None):
            results += [labels[key] | result for key, result, *_ in batch]
            deadline = min(deadline, time.monotonic() + SECONDS)  # the imports are done by now
        if time.monotonic() > deadline and len({row["strategy"] for row in results}) > 1:
            break
    if not results or not (leader := leader_of(tried := prepare(to_frame(results), []))):
        return None
    among = listed(sorted(set(tried["entry"])))
    return f"Provisional leader, on one split of {rows:,} rows: {leader}, among {among}."
