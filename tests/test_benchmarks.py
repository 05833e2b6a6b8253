"""The benchmarks take too long for the tests, so only see that they still fit the code."""

import importlib
from pathlib import Path

import pytest

SPEED = Path(__file__).with_name("speed")
PARTS = sorted(path.stem for path in SPEED.glob("[a-z]*.py"))


@pytest.fixture(autouse=True)
def on_the_path(monkeypatch):
    monkeypatch.syspath_prepend(SPEED)


@pytest.mark.parametrize("name", PARTS)
def test_a_benchmark_imports_and_says_what_it_measures(name):
    assert importlib.import_module(name).__doc__


def test_the_plain_loop_scores_its_cells():
    from measuring import trial_of
    from plain_loop import run_trial

    (cell,) = run_trial(trial_of("iris", 0, 0.2), [4], ["mice"])
    assert cell["accuracy"] > 0.7
    assert 0 < cell["imputation_rmse"] < 1
