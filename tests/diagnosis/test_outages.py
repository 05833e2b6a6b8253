"""Scores when the holes change after training."""

import json
import time

import numpy as np
import pandas as pd
import pytest
from hole_tables import sample_of
from problems import assert_same_scores, run, suite, table

import missmark
from missmark.core.problem import Predictor
from missmark.core.requests import Transform, share
from missmark.data.windows import Timeline
from missmark.engine import outages
from missmark.engine.outages import halving_weights, plan_outages
from missmark.learners.completed import fit_on_filled


def stored(folder, strategy):
    pictures = json.loads((folder / "pictures.json").read_text())
    return [p["outages"] for p in pictures if p["strategy"] == strategy and "outages" in p]


def test_scores_follow_the_closed_form_of_a_sum_of_independent_columns(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20_000, 2)), columns=["a", "b"])
    results = run(suite(["zero"], frame.assign(y=3 * frame["a"] + frame["b"])), tmp_path)
    (found,) = stored(tmp_path, "zero")  # one split has rows enough
    assert (found["columns"], found["rows"], found["fewer_by"]) == (["a", "b"], 2000, "restoring")
    assert found["shares"] == pytest.approx([0.3, 0.51, 0.15], abs=0.02)
    variances = [10 * 0.3, 10 * 0.51, 10 * 0.15, 9 + 0.3, 1 + 9 * 0.3]
    assert found["scores"]["rmse"] == pytest.approx(np.sqrt(variances), rel=0.08)
    assert found["scores"]["rmse"][0] == pytest.approx(results["rmse"][0], rel=1e-5)


def test_they_change_no_cells_key_or_score_and_only_one_table_gets_them(tmp_path):
    alone = suite(["mice", "mice+mask", "gradient-boosting"], splits=1)
    other = {"frame": table(seed=1), "target": "y", "name": "other"}
    both = alone | {"datasets": [*alone["datasets"], other]}
    with_outages, without = run(alone, tmp_path / "a"), run(both, tmp_path / "b")
    assert_same_scores(with_outages, without[without["dataset"] == "table"])
    assert stored(tmp_path / "a", "mice")
    assert not (tmp_path / "b/pictures.json").exists()
    assert not (tmp_path / "b/holes.csv").exists()
    pd.testing.assert_frame_equal(run(both, tmp_path / "a").iloc[:3], with_outages)  # reused


def test_their_time_is_no_cells_and_an_imputer_fills_their_rows_once(tmp_path, monkeypatch):
    now, large = [0.0], []
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])

    @missmark.strategy("slow")
    class Slow:
        def fit(self, x):
            pass

        def transform(self, x):
            if np.isnan(x[-6:, -1]).all():  # the last scenario
                now[0] += 1000
                large.append(len(x))
            return np.nan_to_num(x)

    results = run(suite(["slow", "slow+mask"], splits=1, timeout=5), tmp_path)
    (rows,) = large
    assert 12 * 4 < rows < 12 * (3 + 4)  # a row that a scenario leaves as it was is not repeated
    assert set(results["status"]) == {"ok"}
    assert not results[["fit_seconds", "predict_seconds"]].to_numpy().any()


def test_networks_share_one_pass_of_a_sampler_and_score_as_they_do_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(outages, "CELLS_AT_ONCE", 80)
    passes = []

    async def fit_sampler(problem):
        sampler = Transform(lambda x: passes.append(x) or np.nan_to_num(x))
        sampler.remember(problem.train.x)
        sampler.remember(problem.validation.x)
        return sampler

    class Fitted(Predictor):
        def __init__(self, sampler, learner):
            self.predict = lambda x: learner.predict(sampler(x))

    @missmark.strategy("sampling", network=True)
    class Sampling:
        async def fit(self, problem):
            sampler = await share(problem, fit_sampler)
            if problem.capacity == "3":
                raise ValueError("the others must not wait for this one")
            return Fitted(sampler, await fit_on_filled(problem, sampler))

    def outages_at(*capacities):
        passes.clear()
        entry, out = {"use": "sampling", "training": {"max_steps": 5}}, tmp_path / str(capacities)
        run(suite([entry], splits=1, capacities=list(capacities)), out)
        return stored(out, "sampling"), len(passes)

    (first, count), (second, _) = outages_at("linear"), outages_at(2)
    assert count > 5  # so the scenarios came in several chunks
    assert outages_at("linear", 2, 3) == (first + second, count)


def test_a_strategy_that_fails_in_an_outage_keeps_its_scores_and_is_named(tmp_path, capsys):
    @missmark.strategy("brittle")
    class Brittle:
        def fit(self, x, y):
            pass

        def predict(self, x):
            return x[:, 0]

    frame = table()
    frame.loc[::3, "b"] = np.nan
    what = suite(["brittle", "zero"], frame, masks=[{"mechanism": "none"}])
    assert set(missmark.run(what, out=tmp_path, workers=0)["status"]) == {"ok"}
    assert "brittle failed when the holes changed" in " ".join(capsys.readouterr().out.split())
    assert "holds NaN" in (tmp_path / "index.html").read_text()
    assert stored(tmp_path, "zero")[0]["fewer_by"] == "reweighting"


def test_weights_halve_the_holes_unless_too_few_rows_would_count():
    holes, even = np.repeat([0, 1], 50), np.ones(100)
    weights = halving_weights(holes, even)
    assert weights[-1] / weights[0] == pytest.approx(1 / 3)
    assert halving_weights(holes + 5, even) is None
    assert halving_weights(np.minimum(np.arange(100), 1), even) is None
    assert halving_weights(0 * holes, even) is None


def test_a_wide_table_tries_its_likeliest_columns_within_the_budget():
    x = np.random.default_rng(0).normal(size=(900, 200))
    plan = plan_outages(sample_of(x, x[:, 150] ** 2), "none", 10)
    assert "x150" in plan.columns
    assert len(plan.columns) == outages.MOST_COLUMNS
    assert plan.splits * plan.rows * (len(plan.columns) + 3) * 200 <= outages.MOST_CELLS


def test_a_column_of_dates_is_one_column_in_outages_and_among_the_holes(tmp_path, capsys):
    rng, frame = np.random.default_rng(0), table(300)
    seen = pd.Series(pd.Timestamp("2019") + pd.to_timedelta(rng.integers(0, 1500, 300), "D"))
    frame = frame.assign(seen=seen.mask(frame.index % 5 == 0))
    frame["y"] += seen.dt.month + 2 * seen.dt.day_of_week
    options = {"target": "y", "only": "zero", "capacities": "linear", "splits": 1, "workers": 0}
    missmark.run(frame, out=tmp_path, **options)
    assert "of cells: seen 20.0%\n" in capsys.readouterr().out
    assert pd.read_csv(tmp_path / "holes.csv")["column"].tolist() == ["seen"]
    (found,) = stored(tmp_path, "zero")
    assert found["columns"] == [name for name in frame if name != "y"]
    assert found["scores"]["r2"][-1] < 0.3  # neither its month nor its weekday is left
    assert "most to do with the target" not in (tmp_path / "index.html").read_text()


def test_a_fixed_test_set_counts_once_and_is_no_part_of_the_diagnosis(tmp_path):
    frame, test = table(200), table(60, seed=1)
    frame.loc[::4, "a"], test.loc[::2, ["a", "b"]] = np.nan, np.nan
    options = {"target": "y", "only": "zero", "capacities": "linear", "splits": 3}
    run(frame, tmp_path / "plain", **options)
    run(frame, tmp_path / "tested", test=test, **options)
    plain, tested = ((tmp_path / name / "holes.csv").read_text() for name in ("plain", "tested"))
    assert tested == plain
    assert [found["rows"] for found in stored(tmp_path / "tested", "zero")] == [60]


@pytest.mark.parametrize("moments", [6, 14, 17, 200])
def test_the_distinct_splits_by_time_test_no_row_twice(moments):
    timeline = Timeline(np.arange(200) % moments, None)
    *windows, following = (timeline.split(n)[2] for n in range(timeline.distinct_splits() + 1))
    assert np.bincount(np.concatenate(windows)).max() == 1
    assert np.isin(following, np.concatenate(windows)).all()
