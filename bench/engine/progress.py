"""Progress: a bar on a terminal, and elsewhere a plain line now and then."""

import time
from bisect import bisect_right
from operator import itemgetter
from types import TracebackType

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from missmark.engine.events import Finished
from missmark.engine.jobs import LONGEST_JOB_SECONDS, Job

SECONDS_BETWEEN_LINES = 30
SHORTEST_PACED_SECONDS = 3 * LONGEST_JOB_SECONDS
"""Results come in bursts as jobs end, so a shorter stretch says little of the pace."""


class Meter:
    """Cells count by their estimated cost, since one may take a thousand times another."""

    def __init__(self, jobs: list[Job], workers: int, console: Console) -> None:
        self._weights = {c.key: job.seconds / len(job.cells) for job in jobs for c in job.cells}
        self._total, self._workers = sum(job.seconds for job in jobs), max(workers, 1)
        self._console, self._weight, self._cells, self._failed = console, 0.0, 0, 0
        self._started = self._last_line = self._last_result = time.monotonic()
        self._passed = [(self._started, 0.0)]
        """The weight that was done at each time."""
        self._bar = Progress(
            BarColumn(28),
            TextColumn("{task.fields[meter]}"),
            console=console,
            transient=True,
            refresh_per_second=2,
            disable=not (console.is_terminal and jobs),
        )
        self._task = self._bar.add_task("", total=self._total, meter=self)

    def __enter__(self) -> "Meter":
        self._bar.start()
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def advance(self, finished: list[Finished]) -> None:
        now = time.monotonic()
        for key, row, *_ in finished:
            self._weight, self._last_result = self._weight + self._weights[key], now
            self._cells += 1
            self._failed += row["status"] in ("failed", "timeout")
        if finished:
            self._passed.append((now, self._weight))
        self._bar.update(self._task, completed=self._weight)
        if self._bar.disable and now > self._last_line + SECONDS_BETWEEN_LINES:
            self._console.print(str(self))
            self._last_line = now

    def __str__(self) -> str:
        left = self._pace() * (self._total - self._weight) - (time.monotonic() - self._last_result)
        failed = f", {self._failed:,} failed" if self._failed else ""
        return f"{self._cells:,}/{len(self._weights):,} cells{failed}, about {clock(left)} left"

    def _pace(self) -> float:
        """Long jobs go first, and short ones lose more to fixed costs. So late in a run, only the
        latest stretch counts: one with as much work as is left."""
        since = min(
            bisect_right(self._passed, 2 * self._weight - self._total, key=itemgetter(1)),
            bisect_right(
                self._passed, self._last_result - SHORTEST_PACED_SECONDS, key=itemgetter(0)
            ),
        )
        if since and (then := self._passed[since - 1])[1] < self._weight:
            return (self._last_result - then[0]) / (self._weight - then[1])
        # The whole run's pace, shrunk towards the estimated one, which weighs a tenth of the run.
        prior, spent = self._total / 10, self._last_result - self._started
        return (spent + prior / self._workers) / (self._weight + prior)


def clock(seconds: float) -> str:
    minutes, seconds = divmod(max(round(seconds), 1), 60)
    if minutes >= 60:
        return f"{minutes // 60:,} h {minutes % 60} min"
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
