"""A user who downloads the tables joins others' results, computing only what is new."""

import json
from pathlib import Path

import pandas as pd
import pytest
from problems import assert_same_scores, run, suite
from table_copies import houses, list_table

import missmark
from missmark.core.errors import InputError
from missmark.engine import execute
from missmark.leaderboard.publish import publish

TABLES = {"north": {"openml": 1}, "south": {"uci": 2}, "west": {"openml": 3}}
SUITE = {
    "name": "towns",
    "splits": 2,
    "datasets": list(TABLES),
    "masks": [{"mechanism": "mnar-logistic", "rate": 0.3}],
    "capacities": ["linear"],
    "strategies": ["zero", "mice"],
    "references": ["constant"],
}
PLUGIN = """
import numpy as np, missmark

@missmark.strategy("newcomer")
class Newcomer:
    def fit(self, x): pass
    def transform(self, x): return np.nan_to_num(x, nan=0.5)
"""


@pytest.fixture
def frames(monkeypatch):
    return {
        name: list_table(monkeypatch, name, houses(seed), "sold" if seed else "heat", **source)
        for seed, (name, source) in enumerate(TABLES.items())
    }


@pytest.fixture
def theirs(frames, tmp_path, monkeypatch):
    """Results from local copies of the tables, published without their store."""
    for name, frame in frames.items():
        frame.to_csv(tmp_path / f"{name}.csv", index=False)
    monkeypatch.setenv("MISSMARK_DATA", str(tmp_path))
    run(SUITE, tmp_path / "theirs")
    (tmp_path / "theirs/store.sqlite").unlink()
    monkeypatch.delenv("MISSMARK_DATA")
    (tmp_path / "newcomer.py").write_text(PLUGIN)
    return tmp_path / "theirs"


@pytest.fixture
def downloads(frames, server):
    """The publishers' copies, of which `west` has one other value."""
    frames["west"].loc[1, "rooms"] += 1
    for name, frame in frames.items():
        server.add_catalogue_table(name, frame)
    server.fail(2)


@pytest.fixture
def computed(theirs, monkeypatch):
    cells, run_job = set(), execute.run_job

    def counting(job, dataset):
        cells.update((dataset.name, cell.config.name) for cell in job.cells)
        return run_job(job, dataset)

    monkeypatch.setattr(execute, "run_job", counting)
    return cells


def newcomer(tmp_path):
    return {"plugins": tmp_path / "newcomer.py", "only": "newcomer"}


def test_only_its_own_cells_and_the_differing_tables_are_computed(
    theirs, downloads, computed, tmp_path, capsys
):
    options = newcomer(tmp_path) | {"against": theirs, "workers": 0}
    joined = missmark.run(SUITE, out=tmp_path / "mine", **options)
    assert computed == {(table, "newcomer") for table in TABLES} | {
        ("west", name) for name in ("zero", "mice", "constant")
    }
    said = " ".join(capsys.readouterr().out.split())
    assert said.index("2 of 3 data sets match (north, south)") < said.index("12 reused")
    assert "west: your copy holds other data" in said
    board = pd.read_csv(tmp_path / "mine/leaderboard.csv").query("role == 'ranked'")
    assert (set(board["strategy"]), set(board["trials"])) == ({"zero", "mice", "newcomer"}, {6})

    # What was reused is what the downloaded copies would have given.
    assert_same_scores(joined, run(SUITE, tmp_path / "whole", plugins=tmp_path / "newcomer.py"))
    report = publish([tmp_path / "mine"], tmp_path / "site", theirs).boards["towns"]
    assert (report.trials, report.unavailable) == (6, {})


def test_a_report_leaves_out_only_the_table_that_differs(theirs, downloads, tmp_path):
    run(SUITE, tmp_path / "mine", **newcomer(tmp_path))
    board = publish([tmp_path / "mine"], tmp_path / "site", theirs).boards["towns"]
    assert (board.datasets, len(board.entries("ranked")), list(board.unavailable)) == (
        2,
        3,
        ["west"],
    )
    assert "--against" in board.unavailable["west"]


def test_other_masks_are_named_as_the_cause(theirs, downloads, tmp_path, capsys):
    missmark.run(SUITE, out=tmp_path / "mine", against=theirs, mask="mcar:0.2", dry_run=True)
    assert "north: the masks differ (there: mnar-logistic 0.3)" in capsys.readouterr().out
    run(SUITE, tmp_path / "mine", mask="mcar:0.2", **newcomer(tmp_path))
    with pytest.raises(InputError, match=r"different masks.*mnar-logistic 0\.3 against mcar 0\.2"):
        publish([tmp_path / "mine"], tmp_path / "site", theirs)


@pytest.mark.parametrize(
    "changes",
    [{"seed": 1}, {"strategies": ["zero", {"use": "mice", "params": {"sweeps": 1}}]}],
    ids=str,
)
def test_a_cell_is_not_reused_under_another_seed_or_other_settings(
    changes, theirs, downloads, computed, tmp_path
):
    run(SUITE | changes, tmp_path / "mine", against=theirs)
    assert ("north", "mice") in computed
    assert (("north", "zero") in computed) == ("seed" in changes)


def test_times_from_another_machine_are_marked(theirs, downloads, tmp_path):
    manifest = json.loads((theirs / "manifest.json").read_text())
    manifest["hardware"]["cpu"] = "another"
    (theirs / "manifest.json").write_text(json.dumps(manifest))
    run(SUITE, tmp_path / "mine", against=theirs, **newcomer(tmp_path))
    board = pd.read_csv(tmp_path / "mine/leaderboard.csv").set_index("strategy")
    assert board["other_hardware"][["mice", "newcomer"]].tolist() == [True, False]


def test_a_table_that_cannot_be_had_costs_no_other_and_is_fetched_next_time(
    frames, server, tmp_path, monkeypatch
):
    monkeypatch.delenv("MISSMARK_DATA", raising=False)
    for name, frame in frames.items():
        server.add_catalogue_table(name, frame)
    server.fail(100, route="/api/v1/xml/data/3")
    first = run(SUITE, tmp_path)
    assert set(first["dataset"]) == {"north", "south"}
    assert list(first.attrs["unavailable_datasets"]) == ["west"]
    assert "Incomplete" in (tmp_path / "leaderboard.md").read_text()[:200]
    server.fail(0, route="/api/v1/xml/data/3")
    assert set(run(SUITE, tmp_path)["dataset"]) == set(TABLES)
    assert "Incomplete" not in (tmp_path / "leaderboard.md").read_text()


def test_results_of_another_protocol_are_refused(tmp_path):
    old = Path(__file__).parents[1] / "results/format-1"
    with pytest.raises(InputError, match="has protocol 1 and this Missmark has"):
        run({"datasets": ["iris"]}, tmp_path, against=old)


def test_a_report_by_another_metric_lends_no_cell_and_merges_with_its_run(tmp_path, capsys):
    what = suite(["zero"], name="s")
    own = run(what, tmp_path / "run", predictions=False)
    publish([tmp_path / "run"], tmp_path / "site", metric="mae")
    missmark.run(what, out=tmp_path / "mae", metric="mae", against=tmp_path / "site", dry_run=True)
    assert "0 cells can be reused" in capsys.readouterr().out
    run(what, tmp_path / "kept")
    publish([tmp_path / "run", tmp_path / "kept"], tmp_path / "both", metric="mae")
    # Nor do others' cells replace a folder's own.
    assert run(what, tmp_path / "run", against=tmp_path / "kept").equals(own)
