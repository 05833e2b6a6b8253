import json
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from problems import run, suite

import missmark
from missmark.core.errors import InputError
from missmark.leaderboard.publish import publish
from missmark.store.columns import FORMAT_VERSION

FORMAT_1 = Path(__file__).parent / "format-1"


def test_a_run_writes_its_files(tmp_path):
    results = run(suite(["zero", "mice"], references=["constant", "complete-data"]), tmp_path)
    names = {
        "store.sqlite",
        "manifest.json",
        "results.csv",
        "leaderboard.csv",
        "leaderboard.md",
        "index.html",
    }
    assert names <= {path.name for path in tmp_path.iterdir()}
    assert missmark.load_results(tmp_path).equals(results)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert manifest["datasets"][0]["fingerprint"] == results["data_fingerprint"][0]
    assert str(tmp_path) not in json.dumps(manifest)
    assert results.groupby("strategy")["rmse"].mean().sort_values().index.tolist() == [
        "complete-data",
        "mice",
        "zero",
        "constant",
    ]
    lowest, highest = results[["rmse_complete", "rmse_incomplete"]].T.agg(["min", "max"]).to_numpy()
    assert results["rmse"].between(lowest, highest).all()


def test_the_manifest_credits_cells_to_the_versions_that_computed_them(tmp_path, monkeypatch):
    def manifest():
        return json.loads((tmp_path / "manifest.json").read_text())

    older = json.dumps({"cpu": "old", "versions": {"torch": "1"}})
    with monkeypatch.context() as patch:
        patch.setattr("missmark.engine.execute.environment", lambda device: older)
        run(suite(["zero"], splits=1), tmp_path)
    run(suite(["zero"], splits=1), tmp_path)
    assert (manifest()["versions"], manifest()["hardware"]["cpu"]) == ({"torch": "1"}, "old")
    run(suite(["zero"], splits=2), tmp_path)
    assert len(manifest()["environments"]) == 2


def test_a_lower_time_out_also_applies_to_stored_cells_and_loses_none(tmp_path):
    first = run(suite(["zero"]), tmp_path)
    strict = run(suite(["zero"], timeout=1e-9), tmp_path)
    assert (set(strict["status"]), strict["rmse"].count()) == ({"timeout"}, 0)
    assert run(suite(["zero"]), tmp_path).equals(first)


def test_a_run_of_format_1_opens_whole(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "run")
    exported = missmark.load_results(folder)
    assert (len(exported), exported["rmse"].count(), exported["accuracy"].count()) == (16, 8, 8)
    as_written = pd.read_csv(folder / "results.csv", dtype=str)
    assert exported["val_score"].tolist() == list(map(float, as_written["val_score"]))
    assert set(publish([folder], tmp_path / "site").boards["format-1"].entries("ranked").index) == {
        "zero",
        "mice",
    }
    (folder / "results.csv").unlink()
    assert missmark.load_results(folder).equals(exported)
    assert exported["accuracy_unmasked"].isna().all()


def test_a_run_of_format_2_opens_whole(tmp_path):
    folder = shutil.copytree(FORMAT_1.with_name("format-2"), tmp_path / "run")
    exported = missmark.load_results(folder)
    assert exported["status"].value_counts().to_dict() == {"ok": 2, "skipped": 2}
    assert exported["accuracy_unmasked"].count() == 2
    assert 'alt="fill: zero"' in publish([folder], tmp_path / "site").index.read_text()
    (folder / "results.csv").unlink()
    assert missmark.load_results(folder).equals(exported)


def test_a_store_of_format_1_takes_new_results_and_keeps_its_own(tmp_path):
    def contents():
        with closing(sqlite3.connect(folder / "store.sqlite")) as store:
            return *store.execute("PRAGMA user_version").fetchone(), set(
                store.execute("SELECT * FROM results")
            )

    folder = shutil.copytree(FORMAT_1, tmp_path / "run")
    version, rows = contents()
    run(suite(["mean"]), folder)
    assert (version, contents()[0]) == (1, FORMAT_VERSION)
    assert rows < contents()[1]


def test_a_store_from_a_newer_release_is_refused_untouched(tmp_path):
    run(suite(["zero"], splits=1), tmp_path)
    with closing(sqlite3.connect(tmp_path / "store.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in tmp_path.glob("[!.]*")}
    with pytest.raises(InputError, match="format 99, from a newer Missmark"):
        run(suite(["mice"]), tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.glob("[!.]*")} == before


@pytest.mark.parametrize("name", ["results.csv", "index.html", "store.sqlite"])
def test_a_users_own_file_is_never_overwritten(name, tmp_path):
    (tmp_path / name).write_text("mine " * 50)
    with pytest.raises(InputError, match=name):
        run(suite(["zero"]), tmp_path)
    assert (tmp_path / name).read_text() == "mine " * 50


def test_a_full_disk_gives_a_clear_message_and_damages_nothing(shell, capsys):
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (80_000, 80_000))

    what = {"datasets": ["diabetes"], "splits": 100, "strategies": ["constant"]}
    command = "missmark", "run", shell.write("s.yaml", what), "--workers", 0, "--out", "run"
    output = shell(*command, status=2, preexec_fn=small_disk)
    assert "free some space" in output
    assert "Traceback" not in output
    kept = len(missmark.load_results(shell.folder / "run"))
    assert 0 < kept < 100
    missmark.run(command[2], out=shell.folder / "run", workers=0)
    assert f"{kept} already done" in capsys.readouterr().out


def test_a_run_of_format_3_opens_whole(tmp_path):
    folder = shutil.copytree(FORMAT_1.with_name("format-3"), tmp_path / "run")
    exported = missmark.load_results(folder)
    assert exported["status"].tolist() == ["ok"] * 12
    found = missmark.load_predictions(folder, strategy="mice")
    right = (found["y"] == found["prediction"]).groupby([found["capacity"], found["split"]]).mean()
    scores = exported.query("strategy == 'mice'").set_index(["capacity", "split"])["accuracy"]
    assert right.to_dict() == pytest.approx(scores.to_dict())
    assert set(found["y"]) == {0, 1}
    page = publish([folder], tmp_path / "site", metric="auc").index.read_text()
    assert "outage" in page.lower()
    (folder / "results.csv").unlink()
    assert missmark.load_results(folder).equals(exported)
