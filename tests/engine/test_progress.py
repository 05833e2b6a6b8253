"""The time that a run says is left, on a clock that the test moves."""

import io
from types import SimpleNamespace

import pytest
from rich.console import Console

from missmark.engine import progress
from missmark.engine.events import Finished


def shown_after(monkeypatch, seconds_taken, jobs):
    """Each job has one cell, and is estimated at 10 seconds."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock.now))
    planned = [SimpleNamespace(seconds=10, cells=[SimpleNamespace(key=n)]) for n in range(jobs)]
    meter = progress.Meter(planned, 1, Console(file=io.StringIO()))
    for key, seconds in enumerate(seconds_taken):
        clock.now += seconds
        meter.advance([Finished(key, {"status": "ok"})])
    return str(meter)


@pytest.mark.parametrize(
    ("seconds_taken", "left"),
    [
        pytest.param([], "16 min 40 s", id="the estimate"),
        pytest.param([30] * 10, "30 min 0 s", id="halfway between it and the pace so far"),
        pytest.param([10] * 70 + [30] * 20, "5 min 0 s", id="the latest pace"),
        pytest.param([10] * 97 + [0], "19 s", id="not that of one burst"),
    ],
)
def test_the_time_left_follows_the_pace(monkeypatch, seconds_taken, left):
    shown = shown_after(monkeypatch, seconds_taken, jobs=100)
    assert shown == f"{len(seconds_taken)}/100 cells, about {left} left"
