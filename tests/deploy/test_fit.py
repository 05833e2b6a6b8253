"""`missmark fit`, and the file that it saves."""

import json
import pickle
import re
import shutil
import sys
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from deploying import QUICK, command, visits
from problems import run, suite, table

import missmark
from missmark import InputError
from missmark.estimators import saving
from missmark.suite.registry import STRATEGIES

PLUGIN = """
import numpy as np
import missmark
import own_helper

@missmark.strategy("shifted")
class Shifted:
    def fit(self, x):
        return self

    def transform(self, x):
        return np.nan_to_num(x, nan=own_helper.fill())
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    visits().to_csv(folder / "visits.csv", index=False)
    options = f"--target back --max-rows 100 {QUICK} --out"
    said = command("run", folder / "visits.csv", options, folder / "run")
    assert f"missmark fit {folder / 'run'} --out model.joblib\n" in said
    command("fit", folder / "run", "--out", folder / "model.joblib")
    return folder


def test_it_is_the_estimator_fitted_on_all_rows_beyond_the_cap(saved):
    file, model = saved / "visits.csv", missmark.load_model(saved / "model.joblib")
    by_hand = missmark.make_classifier("zero", capacity="linear")
    by_hand.fit(*missmark.read_table(file, target="back"))
    assert model.origin_["rows"] == 200
    assert model.training_tally_.holes.tolist() == [0, 0, visits()["dose"].isna().sum()]
    np.testing.assert_array_equal(model.predict_proba(file), by_hand.predict_proba(file))
    assert (joblib.load(saved / "model.joblib").predict(file) == by_hand.predict(file)).all()


def test_a_suites_settings_learners_and_preferred_capacity_are_kept():
    table().to_csv("t.csv", index=False)
    tree = {"estimator": "sklearn.tree.DecisionTreeRegressor", "name": "stump"}
    tree["params"] = {"max_depth": 1}
    brief = {"use": "zero", "name": "brief", "indicator": True, "training": {"max_steps": 2}}
    source = {"path": "t.csv", "target": "y"}
    what = suite([brief], datasets=[source], capacities=[4, "linear", tree], splits=1, seed=3)
    results = run(what, "run")
    said = command("fit run")
    assert "The run added holes" in said
    assert "has changed" not in said
    networks = results[results["capacity"] != "stump"].sort_values("val_score")
    model = missmark.load_model("model.joblib")
    assert model.origin_["entry"] == pd.read_csv("run/leaderboard.csv")["strategy"][0] == "brief"
    assert model.origin_["capacity"] == networks["capacity"].iloc[0] == "linear"
    assert (model.strategy.config.training.max_steps, model.random_state) == (2, 3)

    with pytest.raises(InputError, match="allow that with --import stump"):
        command("fit run --strategy brief+stump")
    command("fit run --strategy brief+stump --import stump")
    assert len(set(missmark.load_model("model.joblib").predict("t.csv"))) == 2
    with pytest.raises(InputError, match=r"unknown entry of this run 'mice'.*brief\+stump"):
        command("fit run --strategy mice")


def test_a_changed_table_is_refused_and_a_moved_one_is_found(saved):
    visits().assign(age=lambda frame: frame["age"] + 1).to_csv("visits.csv", index=False)
    with pytest.raises(InputError, match=r"has changed since the run.*missmark run visits\.csv"):
        command("fit", saved / "run", "--data .")
    assert [path.name for path in Path().iterdir()] == ["visits.csv"]
    visits().to_parquet("moved.parquet")
    assert "200 rows" in command("fit", saved / "run", "--data moved.parquet")


def test_a_fixed_test_set_is_not_learned_from_and_a_lost_date_is_named_once():
    rows = visits(260).assign(day=pd.date_range("2024-01-01", periods=260))
    rows[:200].to_csv("visits.csv", index=False)
    rows[200:].to_csv("later.csv", index=False)
    command(f"run visits.csv --target back --test later.csv {QUICK}")
    command("fit runs/visits")
    assert missmark.load_model("model.joblib").training_tally_.rows == 200
    rows.assign(day=None).to_csv("new.csv", index=False)
    remarks = command("predict model.joblib new.csv").splitlines()[2:]
    assert remarks == ["  day: 100% missing, against 0% in training"]


def test_a_frame_must_be_saved_and_several_tables_are_refused():
    run(suite(["zero"], splits=1), "run")
    with pytest.raises(InputError, match="on a DataFrame; save it"):
        command("fit run")
    table().to_parquet("t.parquet")
    assert "120 rows" in command("fit run --data t.parquet")
    with pytest.raises(InputError, match="give a run of one table"):
        command("fit published/toy2d")


def test_a_plugin_runs_only_if_named_and_then_travels_in_the_model():
    Path("code").mkdir()
    Path("code/shifted.py").write_text(PLUGIN)
    Path("code/own_helper.py").write_text("def fill():\n    return 3.0\n")
    visits().to_csv("visits.csv", index=False)
    options = "--plugin code/shifted.py --only shifted --capacity linear --splits 1 --workers 0"
    advice = command(f"run visits.csv --target back {options}").splitlines()[-3].strip()
    assert advice == "missmark fit runs/visits --out model.joblib --plugin code/shifted.py"
    STRATEGIES._classes.clear()
    with pytest.raises(InputError, match="name its file with --plugin"):
        command("fit runs/visits")
    assert "has changed" not in command(advice.removeprefix("missmark"))
    expected = missmark.make_classifier("shifted", capacity="linear")
    expected.fit(*missmark.read_table("visits.csv", target="back"))

    shutil.rmtree("code")
    STRATEGIES._classes.clear()
    del sys.modules["shifted"], sys.modules["own_helper"]
    found = missmark.load_model("model.joblib").predict_proba("visits.csv")
    np.testing.assert_array_equal(found, expected.predict_proba("visits.csv"))


def test_only_a_model_is_replaced_and_only_by_a_whole_one(saved, monkeypatch):
    with pytest.raises(InputError, match="exists and is not a model"):
        command("fit", saved / "run", "--out", saved / "visits.csv")
    with pytest.raises(InputError, match="is not a file"):
        command("fit", saved / "run", "--out .")
    with pytest.raises(InputError, match="cannot write"):
        command("fit", saved / "run", "--out", saved / "visits.csv" / "model.joblib")
    shutil.copy(saved / "model.joblib", "model.joblib")
    monkeypatch.setattr(saving._Pickler, "dump", lambda self, model: pickle.dumps(x for x in ()))
    with pytest.raises(InputError, match="zero cannot be saved"):
        command("fit", saved / "run")
    assert [path.name for path in Path().iterdir()] == ["model.joblib"]
    assert Path("model.joblib").read_bytes() == (saved / "model.joblib").read_bytes()


def relabelled(content, **changes):
    line, _, rest = content.removeprefix(saving.OPENING).partition(b"\n")
    return saving.OPENING + json.dumps(json.loads(line) | changes).encode() + b"\n" + rest


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda old: relabelled(old, versions={"missmark": "0.1.0"}), "missmark 0.1.0 (here: "),
        (lambda old: relabelled(old, versions={"no-such": "1.0"}), "1.0 (here: not installed)"),
        (lambda old: relabelled(old, format=99), "model format 99"),
        (lambda old: old[:-10], "damaged or incomplete"),
        (lambda old: old[:40], "damaged"),
        (lambda old: pickle.dumps({}), "not a model that missmark fit saved"),
    ],
)
def test_another_release_or_damage_is_refused_before_unpickling(
    saved, monkeypatch, change, message
):
    Path("model.joblib").write_bytes(change((saved / "model.joblib").read_bytes()))
    monkeypatch.setattr(pickle, "loads", lambda _: pytest.fail("it was unpickled"))
    with pytest.raises(InputError, match=re.escape(message)):
        missmark.load_model("model.joblib")


def test_the_third_number_of_a_version_may_differ(saved):
    versions = missmark.load_model(saved / "model.joblib").origin_["versions"]
    assert {"python", "missmark", "numpy"} <= versions.keys()
    assert "ray" not in versions
    patched = {name: ".".join([*each.split(".")[:2], "99"]) for name, each in versions.items()}
    content = relabelled((saved / "model.joblib").read_bytes(), versions=patched)
    Path("model.joblib").write_bytes(content)
    assert missmark.load_model("model.joblib").origin_["versions"] == patched
