"""A capacity is one learner, whatever the strategy, and any learner can be plugged in."""

import json
from dataclasses import replace

import numpy as np
import pytest
from problems import (
    BRIEF,
    SMALL_IMPUTERS,
    SMALL_VAE,
    assert_same_scores,
    fit,
    gaussian_rows,
    problem_of,
    run,
    suite,
    table,
    with_holes,
)
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsRegressor

import missmark
from missmark.core.errors import InputError
from missmark.core.prediction import point_of
from missmark.suite.capacities import read_capacity
from missmark.suite.registry import STRATEGIES, declaration_of

SUPMIWAE = {"use": "supmiwae", "params": SMALL_VAE}
SMALL_FOREST = {"use": "forest", "params": {"trees": 5, "leaf_rows": 2}}
SVM = {
    "name": "svm",
    "estimator": {"regression": "sklearn.svm.SVR", "classification": "sklearn.svm.SVC"},
}


def classes():
    return table().assign(y=lambda rows: np.digitize(rows["y"], [-1.5, 1.5]).astype(str))


def pairs(results):
    return set(zip(results["strategy"], results["capacity"], strict=True))


def complete_problem(n_classes, capacity):
    x = gaussian_rows(150, 4)
    y = x @ [1, -1, 0.5, 0] + np.random.default_rng(1).normal(size=150) / 3
    y = np.digitize(y, np.linspace(-1, 1, n_classes + 1)[1:-1]) if n_classes else y
    return problem_of(x, y, n_classes, capacity=capacity)


@pytest.mark.parametrize("n_classes", [0, 2, 3])
@pytest.mark.parametrize("name", ["zero", "learnable", "neumiss", "gmm-layer", "supmiwae"])
def test_on_complete_rows_linear_is_scikit_learns_model_after_any_strategy(name, n_classes):
    problem = complete_problem(n_classes, "linear")
    x, y, new = problem.train.x, problem.train.y, problem.validation.x
    entry = {"use": name, "training": BRIEF} | (SUPMIWAE if name == "supmiwae" else {})
    if n_classes:
        expected = LogisticRegression(max_iter=1000).fit(x, y).predict_proba(new)
    else:
        expected = LinearRegression().fit(x, y).predict(new)
    np.testing.assert_allclose(point_of(fit(entry, problem).predict(new)), expected, atol=1e-3)


@pytest.mark.parametrize("n_classes", [0, 3])
@pytest.mark.parametrize("capacity", [8, "boosting", SMALL_FOREST, SVM], ids=str)
def test_on_complete_rows_strategies_agree(capacity, n_classes):
    problem = complete_problem(n_classes, capacity)
    if capacity is SVM:
        problem = replace(problem, learner=read_capacity(SVM)[bool(n_classes)])
    entries = [{"use": "zero"}, {"use": "mice"}, SUPMIWAE] + [{"use": "learnable"}] * (
        capacity == 8
    )
    first, *others = (
        point_of(fit(entry | {"training": BRIEF}, problem).predict(problem.validation.x))
        for entry in entries
    )
    for other in others:
        np.testing.assert_allclose(other, first, atol=1e-3)


def test_supmiwae_at_linear_is_not_attenuated_by_its_draws():
    """Least squares on draws that ignore the label would give a slope near 2 x 0.5."""
    complete = np.random.default_rng(0).normal(size=(1500, 2))
    y = 2 * complete[:, 0] + np.random.default_rng(1).normal(size=1500) / 2
    entry = {"use": "supmiwae", "params": SMALL_VAE | {"steps": 300}, "training": {"max_steps": 1}}
    fitted = fit(entry, problem_of(with_holes(complete, 0.5), y, capacity="linear"))
    assert point_of(fitted.predict(np.array([[1.0, 0]]))) == pytest.approx(2, abs=0.1)


def test_a_forest_an_svm_and_a_plugins_learner_follow_every_imputer(tmp_path):
    @missmark.learner("nearest")
    class Nearest(KNeighborsRegressor):
        pass

    imputers = [n for n in STRATEGIES.built_in if declaration_of(n).kind == "imputer"]
    imputers = [n for n in imputers if declaration_of(n).network and n != "complete-data"]
    entries = [
        {"use": n, "params": SMALL_VAE if "miwae" in n else SMALL_IMPUTERS.get(n, {})}
        for n in imputers
    ]
    what = suite(entries, capacities=[SMALL_FOREST, SVM, "nearest"], splits=1)
    results = run(what, tmp_path)
    assert pairs(results) == {(n, c) for n in imputers for c in ("forest", "svm", "nearest")}
    assert (results["r2"] > 0).all()
    assert "mice+svm" in (tmp_path / "leaderboard.md").read_text()


def test_a_classifier_without_probabilities_is_calibrated(tmp_path):
    what = suite(["mice", SUPMIWAE], classes(), capacities=[SVM], references=["constant"])
    losses = run(what, tmp_path).groupby("strategy")["nll"].mean()
    assert max(losses["mice"], losses["supmiwae"]) < 0.8 * losses["constant"]


def test_a_pair_that_cannot_work_is_never_planned(tmp_path):
    regressor = {"estimator": "sklearn.neighbors.KNeighborsRegressor", "name": "knn"}
    strategies = ["zero", {"use": "learnable", "training": BRIEF}, SUPMIWAE | {"training": BRIEF}]
    what = suite(strategies, capacities=["linear", SMALL_FOREST, regressor, "cnn4"], splits=1)
    what["datasets"].append({"frame": classes(), "target": "y", "name": "classes"})
    results = run(what, tmp_path)
    assert set(results["status"]) == {"ok"}
    # Neighbours take no weights, so no draws; and only a network takes a layer.
    anywhere = {(name, "linear") for name in ("zero", "learnable", "supmiwae")}
    anywhere |= {("zero", "forest"), ("supmiwae", "forest")}
    assert pairs(results.query("dataset == 'classes'")) == anywhere
    assert pairs(results.query("dataset == 'table'")) == anywhere | {("zero", "knn")}


def test_a_strategy_that_nothing_can_follow_is_named(tmp_path, capsys):
    what = suite(["zero", "learnable"], capacities=["boosting"])
    missmark.run(what, out=tmp_path, dry_run=True)
    assert "none of the capacities can follow learnable" in capsys.readouterr().out
    with pytest.raises(InputError, match="none of the capacities can follow learnable"):
        run(what, tmp_path, only="learnable")
    with pytest.raises(InputError, match="a layer to train, which boosting cannot take"):
        run(suite(["learnable+boosting"]), tmp_path)


def test_draws_share_their_rows_weight_and_a_complete_row_enters_once():
    seen = {}

    @missmark.learner("witness")
    class Witness:
        def fit(self, x, y, sample_weight=None):
            seen.update(x=x, y=y, weights=sample_weight)

        def predict(self, x):
            return x[:, 0]

    x = with_holes(gaussian_rows(100, 3))
    problem = problem_of(x, np.arange(100.0), capacity="witness")
    fitted = fit(SUPMIWAE, problem)
    rows, incomplete = seen["y"].astype(int), np.isnan(problem.train.x).any(axis=1)
    np.testing.assert_allclose(np.bincount(rows, seen["weights"]), 1)
    np.testing.assert_array_equal(np.bincount(rows), np.where(incomplete, 8, 1))
    observed = ~np.isnan(x[rows])
    np.testing.assert_array_equal(seen["x"][observed], x[rows][observed])
    new = problem.validation.x
    np.testing.assert_allclose(fitted.predict(new), fitted.draw(new)[:, :32, 0].mean(1), atol=1e-5)


def test_a_learner_that_takes_holes_is_a_strategy_by_itself(tmp_path):
    results = run(suite(["boosting", "gradient-boosting"], splits=1), tmp_path)
    assert results["rmse"].nunique() == 1
    with pytest.raises(InputError, match=r"takes no holes; try an imputer: mice\+linear"):
        run(suite(["linear"]), tmp_path)


def test_the_forest_is_scikit_learns():
    problem = complete_problem(0, SMALL_FOREST)
    own = RandomForestRegressor(5, min_samples_leaf=2, max_features=0.5, random_state=0)
    expected = own.fit(problem.train.x, problem.train.y).predict(problem.validation.x)
    np.testing.assert_allclose(fit("zero", problem).predict(problem.validation.x), expected)


def test_tune_reaches_training_and_a_learners_settings(tmp_path):
    def entry(**options):
        return {"use": "zero", "training": {"max_steps": 100}} | options

    tune = {"training": {"rate": [1e-7, 0.02]}, "boosting.rounds": [1, 60]}
    results = run(suite([entry(tune=tune)], capacities=[8, "boosting"]), tmp_path / "tuned")
    chosen = results.set_index("capacity")["chosen"].map(json.loads)
    assert chosen["8"].tolist() == [{"training.rate": 0.02}] * 2
    assert [each["boosting.rounds"] for each in chosen["boosting"]] == [60, 60]
    fixed = entry(training={"max_steps": 100, "rate": 0.02})
    capacities = [8, {"use": "boosting", "params": {"rounds": 60}}]
    same = run(suite([fixed], capacities=capacities), tmp_path / "fixed")
    assert results["rmse"].tolist() == same["rmse"].tolist()


@pytest.mark.filterwarnings("ignore:.IterativeImputer. Early stopping")
def test_params_may_hold_an_estimator(tmp_path):
    def entry(estimator):
        params = {"estimator": estimator, "max_iter": 1}
        return {"imputer": "sklearn.impute.IterativeImputer", "params": params}

    written = {"estimator": "sklearn.ensemble.RandomForestRegressor", "params": {"n_estimators": 3}}
    by_path = run(suite([entry(written)]), tmp_path / "path")
    assert set(by_path["status"]) == {"ok"}
    assert_same_scores(by_path, run(suite([entry(RandomForestRegressor(3))]), tmp_path / "object"))


def test_a_learners_settings_decide_its_cells_and_its_name_does_not(tmp_path):
    def scores(name, alpha):
        ridge = {
            "estimator": "sklearn.linear_model.Ridge",
            "name": name,
            "params": {"alpha": alpha},
        }
        return run(suite(["zero"], capacities=[ridge], splits=1), tmp_path).iloc[0]

    first, renamed, changed = scores("a", 1), scores("b", 1), scores("b", 100)
    assert (renamed["capacity"], renamed["fit_seconds"]) == ("b", first["fit_seconds"])
    assert changed["rmse"] != first["rmse"]


def test_an_estimator_takes_any_learner():
    frame = table()
    x, y = frame.drop(columns="y"), frame["y"]
    model = missmark.make_regressor("mice", capacity=LinearRegression()).fit(x, y)
    same = missmark.make_regressor("mice+linear").fit(x, y)
    np.testing.assert_allclose(model.predict(x), same.predict(x), atol=1e-5)


@pytest.mark.parametrize("name", ["boosting", "linear"])
def test_a_learner_keeps_the_contract(name):
    missmark.check_strategy(name, **({"rounds": 5} if name == "boosting" else {}))


@pytest.mark.parametrize(
    ("capacity", "message"),
    [
        ("forrest", "valid choices: boosting, .*forest"),
        ({"estimator": "sklearn.svm.SVR", "name": "50"}, "cannot be named '50'"),
        ({"estimator": "sklearn.svm.SVR", "params": {"c": 1}}, "unknown setting 'c'"),
        ({"estimator": "sklearn.impute.KNNImputer"}, "is not an estimator"),
        ({"use": "forest", "tune": {"trees": 5}}, "give a list of values for trees"),
        ({"name": "x"}, "exactly one of these keys"),
    ],
)
def test_a_faulty_capacity_is_refused(capacity, message, tmp_path):
    with pytest.raises(InputError, match=message):
        run(suite(["zero"], capacities=[capacity]), tmp_path)


def test_tuning_one_of_two_equal_learners_gives_each_its_own_result(tmp_path):
    capacities = [SMALL_FOREST, SMALL_FOREST | {"name": "plain"}]
    what = suite([{"use": "zero", "tune": {"forest.trees": [2]}}], capacities=capacities, splits=1)
    assert run(what, tmp_path)["chosen"].tolist() == ['{"forest.trees": 2}', ""]


def test_one_label_cannot_stand_for_two_learners(tmp_path):
    entries = [{"use": "zero", "capacities": [SMALL_FOREST]}, "mice+forest"]
    with pytest.raises(InputError, match="two learners are named 'forest'"):
        run(suite(entries), tmp_path)


def test_a_traceback_starts_in_the_plugin(tmp_path):
    @missmark.learner("broken")
    class Broken(KNeighborsRegressor):
        def fit(self, x, y):
            return 1 / 0

    run(suite(["zero+broken"], splits=1), tmp_path)
    assert (tmp_path / "failures.log").read_text().count('File "') == 1
