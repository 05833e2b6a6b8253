"""What a run of one table tells its user: in the terminal, in files and on the page."""

import json
import shutil
from contextlib import redirect_stdout
from io import StringIO

import numpy as np
import pandas as pd
import pytest
import yaml
from problems import run, suite, table
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score

import missmark
from missmark.core.errors import InputError
from missmark.leaderboard.one_table.calibration import calibration
from missmark.leaderboard.one_table.outages import Outages
from missmark.leaderboard.publish import publish
from missmark.suite.registry import STRATEGIES

LACTATE = "=<i>lactate"


def printed(what, **options):
    with redirect_stdout(StringIO()) as output:
        missmark.run(what, workers=0, **options)
    return output.getvalue()


def words(output):
    return " ".join(output.split())


@pytest.fixture(scope="module")
def ward(tmp_path_factory):
    """Lactate is measured mostly on the sick, and the pulse is missing at random."""
    folder, rng = tmp_path_factory.mktemp("ward"), np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(400, 3)), columns=["age", "pulse", LACTATE])
    sick = frame["age"] + rng.logistic(size=400) > 1
    frame.loc[rng.random(400) < np.where(sick, 0.15, 0.85), LACTATE] = np.nan
    frame.loc[rng.random(400) < 0.3, "pulse"] = np.nan
    frame.assign(sick=np.where(sick, "yes", "no"), id=range(400)).to_csv(
        folder / "w.csv", index=False
    )
    options = {"target": "sick", "splits": 3, "capacities": "linear", "out": folder / "run"}
    return folder, printed(folder / "w.csv", **options)


def diagnosis(folder):
    return json.loads((folder / "manifest.json").read_text())["datasets"][0]["diagnosis"]


def test_the_default_comparison_names_the_holes_and_keeps_the_mask(ward):
    folder, output = ward
    assert f"The holes of {LACTATE} predict sick beyond the observed values" in words(output)
    assert "no sign of that for pulse" in words(output)
    assert "(MAR or MNAR)" in words(output)
    assert f"Losing {LACTATE} would hurt" in words(output)
    order = list(pd.read_csv(folder / "run/leaderboard.csv")["strategy"])
    assert set(order[-3:]) == {"zero", "mice", "constant"}
    holes = pd.read_csv(folder / "run/holes.csv").set_index("column")
    assert holes["informative"].to_dict() == {"pulse": False, f"'{LACTATE}": True}
    assert holes.loc[f"'{LACTATE}", "target_shift"] < -0.3
    assert "<i>lactate" not in (folder / "run/index.html").read_text()


def test_the_scores_and_calibration_are_those_of_the_kept_predictions(ward):
    folder, output = ward
    best = pd.read_csv(folder / "run/leaderboard.csv")["strategy"][0]
    rows = missmark.load_predictions(folder / "run", strategy=best.removesuffix("+boosting"))
    rows = rows[(rows["capacity"] == "boosting") == best.endswith("+boosting")]
    splits = [own for _, own in rows.groupby("split")]
    precision = np.mean([average_precision_score(s["y"] == "yes", s["p_yes"]) for s in splits])
    assert f"PR AUC {precision:.3f}" in words(output)
    found = diagnosis(folder / "run")
    observed, predicted = calibration_curve(
        rows["y"] == "yes", rows["p_yes"], n_bins=len(rows) // 20, strategy="quantile"
    )
    assert found["calibration"][best]["bins"] == pytest.approx(np.c_[predicted, observed])
    assert found["class_shares"]["yes"] == (pd.read_csv(folder / "w.csv")["sick"] == "yes").mean()
    assert str(folder) not in json.dumps(found)


def test_honest_probabilities_are_off_by_what_chance_gives():
    rng, found = np.random.default_rng(0), []
    for p in rng.random((100, 1000)):
        found.append(calibration([np.c_[p, rng.random(1000) < p, np.ones(1000)]]))
    gap, by_chance = np.mean([[each["gap"], each["gap_by_chance"]] for each in found], axis=0)
    assert gap == pytest.approx(by_chance, rel=0.08)


def test_a_report_needs_no_store_and_refuses_a_damaged_diagnosis(ward, tmp_path, monkeypatch):
    monkeypatch.setattr("missmark.leaderboard.plots.paper.write_plots", lambda *_: [])
    copy = shutil.copytree(ward[0] / "run", tmp_path / "run", ignore=lambda *_: ["store.sqlite"])
    (board,) = publish([copy], tmp_path / "site").boards.values()
    assert list(board.findings) == ["Scores", "Holes", "Outages"]
    assert all(paragraph in words(ward[1]) for paragraph in board.findings.values())
    assert (tmp_path / "site/holes.csv").read_text() == (copy / "holes.csv").read_text()
    page = (tmp_path / "site/index.html").read_text()
    assert all(
        f'id="{name}"' in page for name in ("usage", "scores", "holes", "outages", "reading")
    )

    (board,) = publish(
        [tmp_path / "site"], tmp_path / "b", only=["zero"], metric="auc"
    ).boards.values()
    assert board.findings["Scores"].startswith("zero has AUC")
    assert "would hurt zero most" in board.findings["Outages"]

    for name, old, new, fault in (
        ("pictures.json", '"nll":[', '"nll":[1,', "a value for each scenario"),
        ("manifest.json", '"informative": true', '"informative": "very"', "informative"),
    ):
        (copy / name).write_text((copy / name).read_text().replace(old, new))
        with pytest.raises(InputError, match=fault):
            publish([copy], tmp_path / "c")


def test_a_suite_file_of_one_table_gets_the_command_lines_answer(ward, tmp_path):
    folder, output = ward
    written = json.loads((folder / "run/manifest.json").read_text())["suite"]
    (folder / "w.yaml").write_text(yaml.safe_dump(written))
    again = printed(folder / "w.yaml", out=shutil.copytree(folder / "run", tmp_path / "run"))
    assert again.splitlines()[:4] == output.splitlines()[:4]
    again = again.replace(str(tmp_path / "run"), str(folder / "run"))
    assert again.partition("Beside it")[2] == output.partition("Beside it")[2]
    assert diagnosis(tmp_path / "run") == diagnosis(folder / "run")


def test_the_line_to_use_an_entry_has_its_settings(tmp_path):
    forest = {"use": "forest", "name": "small", "params": {"trees": 3}}
    tune = {"rank": [0.3, 0.6], "training.rate": [0.1], "small.features": [0.9]}
    entries = [
        {"use": "ppca+mask", "name": "mine", "tune": tune, "capacities": ["linear", forest]},
        {"use": "gradient-boosting", "params": {"rounds": 2}},
        {"imputer": "sklearn.impute.KNNImputer", "params": {"n_neighbors": 2}},
    ]
    run(suite(entries, splits=1, metric="mae"), tmp_path)
    models = {}
    for entry, line in diagnosis(tmp_path)["usage"].items():
        exec(line, scope := {"missmark": missmark, "frame": table()})
        models[entry] = scope["model"].get_params()
    assert {each["metric"] for each in models.values()} == {"mae"}
    assert models["gradient-boosting"]["rounds"] == models["KNNImputer"]["n_neighbors"] == 2
    mine = models["mine+small"]
    assert (mine["strategy"], mine["indicator"], mine["capacity"]) == ("ppca", True, forest)
    assert mine["tune"] == {"rank": [0.3, 0.6], "small.features": [0.9]}
    assert models["mine"]["tune"] == {"rank": [0.3, 0.6], "training.rate": [0.1]}


def test_the_line_loads_the_plugin_that_it_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fill-ones.py").write_text(
        "import missmark, numpy as np\n"
        "@missmark.strategy('ones')\n"
        "class Ones:\n"
        "    def fit(self, x): pass\n"
        "    def transform(self, x): return np.nan_to_num(x, nan=1)\n"
    )
    table().to_csv("t.csv", index=False)
    options = {"plugins": "fill-ones.py", "only": "ones", "splits": 1, "capacities": "linear"}
    output = printed("t.csv", target="y", **options)
    assert " R2 " in words(output) and " and MAE " in words(output)
    STRATEGIES._classes.clear()
    exec(output.splitlines()[-1].strip(), scope := {"missmark": missmark})
    assert scope["model"].score(table().drop(columns="y"), table()["y"]) > 0.9


def test_the_steadiest_has_the_least_error_after_its_own_worst_outage():
    scores = pd.DataFrame(
        {"first": [0.9, 0.9, 0.9, 0.6, 0.89], "steady": [0.88, 0.9, 0.9, 0.85, 0.8], "dull": 0.7}
    )
    found = Outages("auc", {"auc": scores}, ["a", "b"], [0.1, 0.2, 0.05], "restoring", "none", 9)
    assert [found.column(found.worst(entry)) for entry in ("first", "steady")] == ["a", "b"]
    assert found.steadiest == "steady"
