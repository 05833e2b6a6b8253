import json
from types import SimpleNamespace

import numpy as np
import pytest
from problems import assert_same_scores, gaussian_rows, problem_of, run, suite, table

import missmark
from missmark.core.errors import InputError
from missmark.engine import execute, scheduler
from missmark.strategies.blend import Blend

MEMBERS = ["mice+linear", "zero+mask+linear", "gaussian-em"]
BLEND = {"use": "blend", "params": {"members": MEMBERS}}


def fixed(values):
    return SimpleNamespace(predict=lambda x: values)


def problem_with(y):
    """Its validation rows have these targets."""
    return problem_of(gaussian_rows(5 * len(y), 1), np.tile(y, 5))


def test_weights_follow_the_precisions_of_independent_errors_when_rows_are_many():
    rng = np.random.default_rng(0)
    y = rng.normal(size=20_000)
    members = {sd: fixed(y + sd * rng.normal(size=len(y))) for sd in (1, 2)}
    weights = Blend().combine(problem_with(y), members).weights
    np.testing.assert_allclose(weights, [0.8, 0.2], atol=0.04)


def test_few_rows_leave_the_weights_near_equal():
    y = np.arange(10.0)
    blended = Blend(prior_rows=90).combine(problem_with(y), {"a": fixed(y), "b": fixed(-y)})
    np.testing.assert_allclose(blended.weights, [0.45 + 0.1, 0.45])


def test_no_validation_row_is_scored_by_weights_that_its_own_label_set():
    rng = np.random.default_rng(0)
    y, members = rng.normal(size=20), {n: fixed(rng.normal(size=20)) for n in range(4)}
    for row in range(3):
        problems = [problem_with(y + (np.arange(20) == row) * shift) for shift in (-50, 50)]
        low, high = (Blend(prior_rows=0).combine(each, members) for each in problems)
        assert (low.weights != high.weights).any()
        scored = [each.predict_validation(problems[0])[row] for each in (low, high)]
        assert scored[0] == scored[1]


def test_it_is_the_weighted_mean_of_its_members_cells_which_it_leaves_as_they_were(tmp_path):
    results = run(suite([*MEMBERS, BLEND], splits=1), tmp_path / "all").set_index("strategy")
    weights = json.loads(results.loc["blend", "chosen"])["weights"]
    found = missmark.load_predictions(tmp_path / "all")
    found = found.pivot_table("prediction", "row", "strategy")
    members = found[["mice", "zero+mask", "gaussian-em"]]
    np.testing.assert_allclose(found["blend"], members @ list(weights.values()), atol=0.01)
    results = results.reset_index()
    for name, entries in (("members", MEMBERS), ("blend", [BLEND])):
        alone = run(suite(entries, splits=1), tmp_path / name)
        assert_same_scores(results[results["strategy"].isin(alone["strategy"])], alone)


def test_it_reuses_its_members_fits_and_is_charged_for_them_in_full(tmp_path, monkeypatch):
    now = SimpleNamespace(seconds=0.0)
    for module in (scheduler, execute):
        monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=lambda: now.seconds))

    @missmark.strategy("slow")
    class Slow:
        def __init__(self, seconds=100):
            self.seconds = seconds

        def fit(self, x, y):
            now.seconds += self.seconds

        def predict(self, x):
            return np.zeros(len(x))

    other = {"use": "slow", "name": "other", "params": {"seconds": 10}}
    blend = {"use": "blend", "params": {"members": ["slow", other]}}
    results = run(suite(["slow", blend], splits=1), tmp_path).set_index("strategy")
    assert results["fit_seconds"].to_dict() == {"slow": 100, "blend": 110}
    assert now.seconds == 110
    assert "blend (ensemble)" in (tmp_path / "leaderboard.md").read_text().replace("\\", "")


def test_it_works_as_an_estimator_and_keeps_the_contract():
    frame = table()
    x, y = frame.drop(columns="y"), frame["y"]
    model = missmark.make_regressor("blend", members=MEMBERS).fit(x, y)
    assert model.score(x, y) > 0.9
    assert list(model.chosen_["weights"]) == MEMBERS
    missmark.check_strategy("blend", members=MEMBERS)


def test_a_member_may_not_see_hidden_values(tmp_path):
    with pytest.raises(InputError, match="complete-data sees hidden values"):
        run(suite([{"use": "blend", "params": {"members": ["complete-data"]}}]), tmp_path)


def test_a_member_takes_the_suites_own_learner(tmp_path):
    ridge = {"estimator": "sklearn.linear_model.Ridge", "name": "ridge", "params": {"alpha": 99}}
    blend = {"use": "blend", "params": {"members": ["zero+ridge"]}}
    alone, blended = run(suite(["zero", blend], capacities=[ridge], splits=1), tmp_path)["rmse"]
    assert blended == pytest.approx(alone)
