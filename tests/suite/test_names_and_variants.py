"""Leaderboard names in a suite, `--only`, `extends` and learning curves."""

import numpy as np
import pytest
import yaml
from problems import assert_same_scores, run, suite, table

import missmark
from missmark.core.errors import InputError
from missmark.core.problem import Predictor
from missmark.suite.finding import find_suite

RIDGE = {"estimator": "sklearn.linear_model.Ridge", "name": "ridge"}


def pairs(results):
    return set(zip(results["strategy"], results["capacity"], strict=True))


def test_a_leaderboards_name_works_as_a_suites_entry(tmp_path):
    short = run(suite(["mice", "mice+mask", "mice+boosting", "zero+mask+boosting"]), tmp_path / "a")
    written = [
        {"use": "mice", "capacities": ["linear", "boosting"]},
        {"use": "mice", "indicator": True},
        {"use": "zero", "indicator": True, "capacities": ["boosting"]},
    ]
    assert_same_scores(short, run(suite(written), tmp_path / "b"))


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ("mice", {("mice", "linear"), ("mice", "ridge")}),
        ("mice+ridge", {("mice", "ridge")}),
        ("zero+mask+ridge,mice+boosting", {("zero+mask", "ridge"), ("mice", "boosting")}),
        ("knn+mask", {("knn+mask", "linear"), ("knn+mask", "ridge")}),
    ],
)
def test_only_takes_those_names_and_keeps_the_references(only, expected, tmp_path):
    knn = {"imputer": "sklearn.impute.KNNImputer", "name": "knn"}
    what = suite(["mice", knn], capacities=["linear", RIDGE], references=["constant"], splits=1)
    assert pairs(run(what, tmp_path, only=only)) == expected | {("constant", "none")}


@pytest.mark.parametrize(
    ("strategies", "message"),
    [
        (["mice", "mice"], "appears 2 times"),
        (["mice", {"use": "mice+boosting", "params": {"sweeps": 1}}], "appears 2 times"),
        (["mice+boosting+forest"], "names two learners"),
        (["mice+forrest"], "unknown capacity 'forrest'"),
        ([{"use": "mice", "name": "a+forest"}], r"the ending \+forest is kept"),
        ([{"use": "mice", "tune": {"forest.trees": [1]}}], "unknown learner 'forest'"),
        ([{"use": "mice", "tune": {"training.rat": [1]}}], "did you mean 'rate'"),
    ],
)
def test_faulty_names_are_refused(strategies, message, tmp_path):
    with pytest.raises(InputError, match=message):
        run(suite(strategies), tmp_path)


def test_a_suite_takes_what_it_leaves_unsaid_from_the_one_that_it_extends(tmp_path):
    (tmp_path / "base").mkdir()
    table().to_csv(tmp_path / "base/t.csv", index=False)
    base = suite(["zero"], name="base", datasets=[{"path": "t.csv", "target": "y"}], seed=3)
    (tmp_path / "base/base.yaml").write_text(yaml.safe_dump(base))
    (tmp_path / "mine.yaml").write_text("extends: base/base.yaml\nstrategies: [mice]")
    assert find_suite(tmp_path / "mine.yaml", {})[0].name == "mine"
    expected = run(tmp_path / "base/base.yaml", tmp_path / "a", only="mice")
    assert_same_scores(run(tmp_path / "mine.yaml", tmp_path / "b"), expected)
    built_in, _ = find_suite({"extends": "toy2d", "splits": 1}, {})
    assert (built_in.splits, built_in.datasets) == (1, find_suite("toy2d", {})[0].datasets)


def test_suites_that_extend_each_other_are_refused(tmp_path):
    (tmp_path / "a.yaml").write_text("extends: b.yaml")
    (tmp_path / "b.yaml").write_text("extends: a.yaml")
    with pytest.raises(InputError, match="in a circle"):
        find_suite(tmp_path / "a.yaml", {})


@pytest.mark.parametrize("classes", [False, True])
def test_a_learning_curve_nests_its_rows_and_keeps_test_rows_and_holes(classes, tmp_path):
    seen = []

    class Fitted(Predictor):
        def predict(self, x):
            return np.full((len(x), 2), 0.5) if classes else np.zeros(len(x))

    @missmark.strategy("witness", network=False)
    class Witness:
        async def fit(self, problem):
            seen.append(problem)
            return Fitted()

    frame = table(300).assign(a=lambda rows: rows.index.astype(float) ** 1.01)
    frame["y"] = np.where(frame["y"] > 4, "rare", "usual") if classes else frame["y"]
    source = {"frame": frame, "target": "y"}
    mask = {"mechanism": "mnar-logistic", "rate": 0.3}
    datasets = [source | {"name": "t", "train_rows": [20, 100]}, source | {"name": "whole"}]
    results = run(suite(["witness"], datasets=datasets, masks=[mask], splits=1), tmp_path)
    assert results["dataset"].tolist() == ["t n=20", "t n=100", "whole"]
    assert results["n_train"].tolist()[:2] == [20, 100]
    assert results["mask_fingerprint"].nunique() == 1
    tested = missmark.load_predictions(tmp_path).groupby("dataset")["row"].agg(tuple)
    assert tested.nunique() == 1
    assert not classes or all(set(problem.train.y) == {0, 1} for problem in seen)


def test_the_sizes_of_a_curve_are_nested_and_differ_between_splits():
    from missmark.data.learning_curve import learning_curve
    from missmark.data.sources import Loading, load_datasets

    (iris,) = load_datasets("iris", Loading(None))
    small, large = learning_curve(iris, [15, 60])
    for split in range(10):
        rows = [set(each.sample(0, split).train) for each in (small, large, iris)]
        assert rows[0] < rows[1] < rows[2]
    assert len({row for split in range(10) for row in small.sample(0, split).train}) > 75
    with pytest.raises(InputError, match=r"a split has 12\d training rows"):
        learning_curve(iris, [150])
