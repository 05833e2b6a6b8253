"""A race on one table, from the run to what the other commands make of it."""

import json
import math
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from deploying import command
from problems import assert_same_scores, run, table

import missmark
from missmark import InputError
from missmark.api import computing, runner

RUN = "run t.csv --target y --workers 0 --out run"
FIELD = "good,twin,poor"


@pytest.fixture(autouse=True)
def table_and_entries(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = table(4_000)
    frame.loc[::5, "a"] = np.nan
    frame.to_csv("t.csv", index=False)
    Path("fits.txt").touch()
    flaws = {"good": (0, 50), "twin": (0.002, 50), "near": (0, 70), "poor": (0.4, 50)}
    for name, flaw in (flaws | {"brittle": (0, 0)}).items():
        missmark.strategy(name)(type(name, (Flawed,), {"flaw": flaw, "__module__": __name__}))


class Flawed:
    """Least squares, with a bias and a wiggle of some frequency."""

    def fit(self, x, y):
        name = type(self).__name__
        if name == "brittle" and name in fits():
            raise ValueError("broken")
        Path("fits.txt").write_text(" ".join([*fits(), name]))
        self.slopes = np.linalg.lstsq(np.nan_to_num(x), y)[0]

    def predict(self, x):
        bias, frequency = self.flaw
        return np.nan_to_num(x) @ self.slopes + bias + 0.04 * np.sin(frequency * x[:, 1])


def fits():
    return Path("fits.txt").read_text().split()


def raced(only, out="run", **options):
    return run("t.csv", out, target="y", only=only, **options)


def board(folder="run"):
    return pd.read_csv(f"{folder}/leaderboard.csv", index_col="strategy")


def words(text):
    return " ".join(text.split())


def test_losers_are_stopped_and_shown_as_such():
    said = words(command(RUN, "--only", FIELD))
    assert sorted(fits()) == ["good", "poor", "twin"]
    found = board()
    first, close = found.index[:2]
    assert list(found["role"]) == ["ranked", "stopped", "stopped", "reference"]
    assert list(found["tied_with_best"]) == [True, True, False, False]
    assert 0 < found.at["poor", "gap_low"] < found.at["poor", "gap"] < found.at["poor", "gap_high"]
    assert -0.01 < found.at[close, "gap_low"] < 0 < found.at[close, "gap_high"]
    assert found.at["poor", "gap"] == pytest.approx(
        found.at["poor", "score"] / found.at[first, "score"] - 1, rel=1e-4
    )
    files = (words(Path("run", name).read_text()) for name in ("leaderboard.md", "index.html"))
    for text in said, *files:
        assert f"{first} ranks first" in text
        assert "Stopped early as measurably worse than the leader: poor." in text
        assert f"Stopped early as unable to beat the leader by 1%: {close}." in text
    assert f"Scores {first} has RMSE" in said

    command("report run --out again")
    pd.testing.assert_frame_equal(board("again"), found)
    by_mae = words(command("report run --out mae --metric mae"))
    assert "Stopped by the whole run's RMSE" in by_mae
    assert board("mae")["gap_low"].isna().all()
    assert "A race stopped poor after 1 split" in words(command("compare run good poor"))
    assert "Training poor" in command("fit run --strategy poor --out model.joblib")
    assert "differ in none of the 4 cells" in command("verify run --workers 0")


def test_running_again_repeats_the_race_and_every_cell_completes_it():
    first = raced("good,near,poor")
    splits = first.groupby("strategy")["split"].nunique()
    assert splits["poor"] == 1 < splits["good"] == splits["constant"]
    computed = len(fits())
    assert_same_scores(first, raced("good,near,poor"))
    assert len(fits()) == computed

    whole = raced("good,near,poor", every_cell=True)
    assert len(fits()) == 30 == len(whole.query("not reference"))
    assert_same_scores(first, whole.merge(first[["split", "strategy"]]))
    assert "--every-cell" in json.loads(Path("run/manifest.json").read_text())["command"]
    raced("good,near,poor")
    assert "stopped" not in set(board()["role"])


def test_a_suite_of_the_same_table_runs_every_cell():
    run({"datasets": [{"path": "t.csv", "target": "y"}], "strategies": ["good", "poor"]}, "run")
    assert len(fits()) == 20


def test_a_newcomer_meets_the_entries_that_the_folder_has():
    raced("zero", capacities="linear", splits=1)
    raced("poor", capacities="linear")
    assert board()["role"].to_dict() == {
        "zero": "ranked",
        "poor": "stopped",
        "constant": "reference",
    }


def test_entries_run_again_if_the_leader_that_stopped_them_fails(capsys):
    missmark.run("t.csv", target="y", only="brittle,near,poor", out="run", workers=0)
    assert "brittle failed, so the entries that were stopped run again" in capsys.readouterr().out
    race = json.loads(Path("run/manifest.json").read_text())["datasets"][0]["race"]
    assert {stop["leader"] for stop in race["stopped"].values()} == {"near"}


@pytest.mark.parametrize("options", [{"time": "when"}, {"test": "later.csv"}, {"weight": "when"}])
def test_a_race_follows_the_way_the_table_is_tested(options):
    frame = pd.read_csv("t.csv").assign(when=np.arange(4_000) // 40 + 100)
    frame[:3_500].to_csv("t.csv", index=False)
    frame[3_500:].to_csv("later.csv", index=False)
    missmark.strategy("weighed")(Weighed)
    raced("zero,weighed", capacities="linear", group="none", **options)
    assert board().at["weighed", "role"] == "stopped"
    assert (
        board().at["weighed", "trials"] == {"time": 5, "test": 1, "weight": 2}[next(iter(options))]
    )


class Weighed:
    def fit(self, x, y, sample_weight=None):
        self.mean = np.average(y, weights=sample_weight)

    def predict(self, x):
        return np.full(len(x), self.mean)


def test_a_budget_ends_with_whole_rounds_and_running_again_goes_on(monkeypatch):
    def out_of_time_after(count):
        clock = SimpleNamespace(monotonic=lambda: math.inf if len(fits()) >= count else 0)
        monkeypatch.setattr(computing, "time", clock)
        return words(command(RUN, "--only good,near,poor --budget 1000"))

    said = out_of_time_after(0)
    assert len(fits()) == 1
    assert f"{fits()[0]} leads so far" in said
    assert "The budget ended the run in the first split. No result yet: " in said
    said = out_of_time_after(4)
    assert "after 1 of 10 splits. Still in the race: " in said
    assert set(board()["trials"]) == {1}
    assert "too short to finish another cell" in out_of_time_after(0)
    assert "ranks first" in out_of_time_after(100)
    resumed, computed = missmark.load_results("run"), len(fits())
    assert_same_scores(resumed, raced("good,near,poor", "at once"))
    assert computed - (len(fits()) - computed) <= 1  # the cell that was under way at the cut


def test_a_budget_also_ends_a_run_of_one_split():
    results = raced(FIELD, splits=1, every_cell=True, budget=0.001)
    assert len(results.query("not reference")) == 1
    assert "No result yet" in words(Path("run/leaderboard.md").read_text())


@pytest.mark.parametrize("budget", [0, -1, math.nan, math.inf, "60", True])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(InputError, match="positive number of seconds"):
        raced("good", budget=budget)


def test_a_suite_takes_no_budget():
    with pytest.raises(InputError, match="a budget is for a table"):
        run("quick", "run", budget=60)


def test_the_provisional_leader_comes_first_and_leaves_no_trace(monkeypatch):
    monkeypatch.setattr(runner, "WORTH_AN_OPENING", 0)
    said = words(command(RUN, "--only zero,mice,poor --capacity linear --splits 1"))
    assert "to compute Provisional leader, on one split of 1,000 rows: mice (RMSE" in said
    assert "among mice and zero." in said
    quiet = raced("zero,mice,poor", "quiet", capacities="linear", splits=1)
    assert_same_scores(missmark.load_results("run"), quiet)


@pytest.mark.parametrize(("rows", "cells"), [(9_999, 14), (10_000, 16)])
def test_a_long_table_gets_another_entry(rows, cells):
    table(rows).to_csv("t.csv", index=False)
    assert f": {cells} cells" in command(RUN, "--mask none --splits 1 --dry-run")
