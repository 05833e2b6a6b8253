"""Kept predictions, and the scores that come from them."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from problems import BRIEF, run, suite, table
from sklearn import metrics

import missmark
from missmark.core.errors import InputError
from missmark.leaderboard.merging.folders import read_runs
from missmark.leaderboard.merging.metric import ranked_by
from missmark.leaderboard.publish import publish

CELL = ["dataset", "split", "mask", "strategy", "capacity"]


def labelled(n=200):
    return table(n).assign(y=lambda rows: np.where(rows["y"] > 1, "yes", "no"))


def test_predictions_name_the_files_rows_and_are_in_the_targets_units(tmp_path):
    frame = table().assign(y=lambda rows: (1e9 + 10 * rows["y"]).mask(rows.index % 7 == 0))
    frame.to_csv(tmp_path / "t.csv", index=False)
    options = {"target": "y", "only": "mice", "capacities": "linear"}
    results = run(tmp_path / "t.csv", tmp_path / "run", **options).query("strategy == 'mice'")
    found = missmark.load_predictions(tmp_path / "run", strategy="mice")
    assert list(found) == [*CELL, "row", "y", "prediction"]
    assert sorted(found["row"]) == frame.dropna().index.tolist()
    np.testing.assert_allclose(found["y"], frame["y"][found["row"]], rtol=1e-15)
    errors = (found["y"] - found["prediction"]).abs().groupby(found["split"])
    np.testing.assert_allclose(errors.mean(), results["mae"], rtol=1e-12)
    checked = missmark.load_predictions(tmp_path / "run", "validation", strategy="mice")
    squares = ((checked["y"] - checked["prediction"]) ** 2).groupby(checked["split"])
    np.testing.assert_allclose(squares.mean() ** 0.5, results["val_score"], rtol=1e-12)


def test_every_class_score_follows_from_the_kept_probabilities(tmp_path):
    results = run(suite(["zero", "mice"], labelled()), tmp_path).set_index(CELL)
    for cell, rows in missmark.load_predictions(tmp_path).groupby(CELL):
        positive, p = rows["y"] == "yes", rows["p_yes"]
        expected = {
            "accuracy": metrics.accuracy_score(rows["y"], rows["prediction"]),
            "auc": metrics.roc_auc_score(positive, p),
            "pr_auc": metrics.average_precision_score(positive, p),
            "brier": metrics.brier_score_loss(positive, p),
            "nll": metrics.log_loss(positive, p),
        }
        assert results.loc[cell, list(expected)].to_dict() == pytest.approx(expected, abs=1e-6)


def test_predictions_can_be_turned_off_and_are_computed_when_turned_on(tmp_path):
    without = run(suite(["zero"]), tmp_path, predictions=False)
    with pytest.raises(InputError, match="holds no predictions"):
        missmark.load_predictions(tmp_path)
    assert run(suite(["zero"]), tmp_path)["rmse"].equals(without["rmse"])
    assert len(missmark.load_predictions(tmp_path)) == without["n_test"].sum()


def test_predictions_are_no_part_of_a_site(tmp_path):
    results = run(suite(["zero", "mice"]), tmp_path / "run")
    publish([tmp_path / "run"], tmp_path / "site")
    with pytest.raises(InputError, match="predictions stay in the folder"):
        missmark.load_predictions(tmp_path / "site")
    pd.testing.assert_frame_equal(missmark.load_results(tmp_path / "site"), results)


def test_another_metric_afterwards_also_chooses_the_capacity(tmp_path):
    what = suite([{"use": "zero", "training": BRIEF}], labelled(), capacities=["linear", 4])
    run(what, tmp_path / "run")
    (stored,) = read_runs(tmp_path / "run")
    ranked, warnings = ranked_by(stored, "auc")
    assert (set(ranked.results["metric"]), warnings) == ({"auc"}, [])
    checked = missmark.load_predictions(tmp_path / "run", "validation").groupby(CELL)
    expected = checked.apply(lambda rows: metrics.roc_auc_score(rows["y"], rows["p_yes"]))
    scores = ranked.results.set_index(CELL)["val_score"]
    np.testing.assert_allclose(scores[expected.index], expected)

    (tmp_path / "run/store.sqlite").unlink()
    ranked, (warning,) = ranked_by(stored, "auc")
    assert "its own metric still chooses" in warning
    np.testing.assert_array_equal(ranked.results["val_score"], -stored.results["val_score"])


def test_a_metric_that_an_earlier_format_lacks_is_refused_by_name():
    (stored,) = read_runs(Path(__file__).with_name("format-1"))
    with pytest.raises(InputError, match="has no mae scores"):
        ranked_by(stored, "mae")


def test_fills_are_scored_against_the_mean_and_categories_by_their_errors(tmp_path):
    frame = table(1000).assign(copy=lambda rows: rows["a"])
    frame["sign"] = np.where(frame["a"] > 0.6, "high", "low")
    what = suite(["mean", "mice"], frame, masks=[{"mechanism": "mcar", "rate": 0.1}])
    scores = run(what, tmp_path).groupby("strategy")[["imputation_r2", "imputation_error_rate"]]
    mean, mice = (scores.mean().loc[name].tolist() for name in ("mean", "mice"))
    assert mean == pytest.approx([0, (frame["sign"] == "high").mean()], abs=0.12)
    assert mean[0] == pytest.approx(0, abs=1e-12)
    assert mice[0] > 0.4
    assert mice[1] < mean[1] / 2


def test_load_results_reads_gzipped_and_published_runs(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "run")
    plain = missmark.load_results(folder)
    (folder / "store.sqlite").unlink()
    pd.read_csv(folder / "results.csv", dtype=str).to_csv(folder / "results.csv.gz", index=False)
    (folder / "results.csv").unlink()
    pd.testing.assert_frame_equal(missmark.load_results(folder), plain)
    assert "supmiwae" in set(missmark.load_results("published/toy2d")["strategy"])
    assert {"toy2d", "native"} < set(missmark.load_results("published")["suite"])


@pytest.mark.parametrize("labels", [(2, 10), (False, True), ("01", "02")])
def test_classes_have_the_type_that_read_table_gives(tmp_path, labels):
    table().assign(y=np.resize(labels, len(table()))).to_csv(
        file := tmp_path / "t.csv", index=False
    )
    options = {"target": "y", "categorical": "y"}
    run(file, tmp_path / "run", only="zero", capacities="linear", splits=1, **options)
    found, y = missmark.load_predictions(tmp_path / "run"), missmark.read_table(file, **options).y
    assert found["y"].tolist() == y[found["row"]].tolist()
    assert found["y"].dtype == found["prediction"].dtype == y.dtype
    assert list(found)[-2:] == [f"p_{label}" for label in labels]
