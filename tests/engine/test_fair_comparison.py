"""One group of tests for each rule in docs/fairness.md."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from problems import BRIEF, SMALL_VAE, assert_same_scores, run, suite, table

import missmark
from missmark.core.problem import Predictor
from missmark.data.masks.mask import Mask
from missmark.data.table import Table
from missmark.engine import execute, plan, scheduler

NETWORKS = [
    {"use": "learnable", "training": BRIEF},
    {"use": "supmiwae", "params": SMALL_VAE, "training": BRIEF},
    {"use": "missforest", "params": {"trees": 3}, "training": BRIEF},
]
MASKS = [{"mechanism": "mcar", "rate": 0.3}, {"mechanism": "mnar-logistic", "rate": 0.2}]


@pytest.fixture
def computed(monkeypatch):
    """The strategy of each cell that is really run."""
    names, run_job = [], execute.run_job

    def counting(job, dataset):
        names.extend(cell.config.name for cell in job.cells)
        return run_job(job, dataset)

    monkeypatch.setattr(execute, "run_job", counting)
    return names


@pytest.fixture
def no_outages(monkeypatch):
    """They come after a cell's scores and time, with rows of their own. See test_outages.py."""
    monkeypatch.setattr("missmark.api.computing.plan_outages", lambda *_: None)


@pytest.fixture
def seen(no_outages):
    """Everything that the strategy `witness` is handed."""
    calls = []

    class Recording(Predictor):
        def predict(self, x):
            calls.append(x)
            return np.zeros(len(x))

    @missmark.strategy("witness", network=False)
    class Witness:
        async def fit(self, problem):
            calls.append(problem)
            return Recording()

    return calls


def tamper(monkeypatch, change):
    """Alter every sample after its split is drawn."""
    sample = Table.sample

    def altered(self, seed, split):
        drawn = sample(self, seed, split)
        drawn = replace(drawn, x=drawn.x.copy(), y=drawn.y.copy())
        change(drawn)
        return drawn

    monkeypatch.setattr(Table, "sample", altered)


def test_1_strategies_share_holes_and_masks_share_splits(tmp_path):
    results = run(suite(["zero", "mice", "mean"], masks=MASKS), tmp_path)
    assert (results.groupby(["split", "mask"])["mask_fingerprint"].nunique() == 1).all()
    assert results["mask_fingerprint"].nunique() == 4
    assert results.groupby("split")["split_fingerprint"].nunique().tolist() == [1, 1]
    assert results["split_fingerprint"].nunique() == 2


def test_1_adding_or_reordering_changes_no_other_cell(tmp_path):
    small = run(suite(NETWORKS[:2], capacities=[4]), tmp_path / "small")
    larger = suite(NETWORKS[::-1], capacities=[6, 4], masks=MASKS[::-1], splits=3)
    larger["datasets"].insert(0, {"frame": table(seed=5), "target": "y", "name": "other"})
    kept = "dataset == 'table' and capacity == '4' and mechanism == 'mcar' and split < 2"
    assert_same_scores(
        small, run(larger, tmp_path / "large").query(f"{kept} and strategy != 'missforest'")
    )


def test_2_nothing_handed_over_depends_on_test_labels_or_hidden_values(tmp_path, seen, monkeypatch):
    def arrays():
        problem, *rows = seen
        assert set(vars(problem)) == {
            "train",
            "validation",
            "layout",
            "n_classes",
            "metric",
            "seed",
            "learner",
            "training",
            "device",
            "n_flags",
        }
        return [*vars(problem.train).values(), *vars(problem.validation).values(), *rows]

    run(suite(["witness"], splits=1), tmp_path / "plain")
    before, draw = arrays(), Mask.draw
    seen.clear()

    def draw_then_alter(self, sample, seed):
        holes = draw(self, sample, seed)
        sample.x[holes.hidden] = 1000
        sample.y[sample.test] += 1000
        return holes

    tamper(monkeypatch, lambda sample: None)
    monkeypatch.setattr(Mask, "draw", draw_then_alter)
    assert run(suite(["witness"], splits=1), tmp_path / "altered")["rmse"].item() > 900
    for old, new in zip(before, arrays(), strict=True):
        np.testing.assert_array_equal(old, new)


@pytest.mark.parametrize("part", ["validation", "test"])
def test_2_scalers_and_masks_are_fitted_on_training_rows(part, tmp_path, seen, monkeypatch):
    what = suite(["witness"], splits=1, masks=MASKS[1:])
    run(what, tmp_path / "plain")

    def shift(sample):
        sample.x[getattr(sample, part)] += 5
        sample.y[getattr(sample, part)] += 5

    tamper(monkeypatch, shift)
    run(what, tmp_path / "shifted")
    np.testing.assert_array_equal(seen[0].train.x, seen[3].train.x)
    np.testing.assert_array_equal(seen[0].train.y, seen[3].train.y)


def test_2_no_model_depends_on_test_rows(tmp_path, monkeypatch):
    what = suite([*NETWORKS, "mice", "gradient-boosting"], splits=1, capacities=[4])
    plain = run(what, tmp_path / "plain")
    tamper(monkeypatch, lambda sample: sample.x.__setitem__(sample.test, 3.0))
    altered = run(what, tmp_path / "altered")
    assert plain["val_score"].tolist() == altered["val_score"].tolist()
    assert (plain["rmse"] != altered["rmse"]).all()


def test_2_a_strategy_cannot_change_what_another_gets(tmp_path):
    @missmark.strategy("vandal", group="constant fill", network=False, cost=1)
    class Vandal:
        async def fit(self, problem):
            problem.train.x[:] = 0

    @missmark.strategy("in-place", group="constant fill")
    class InPlace:
        def fit(self, x, levels):
            x[:] = 7

        def transform(self, x):
            x[:] = 7
            return x

    mixed = run(suite(["vandal", "in-place", "zero"]), tmp_path / "mixed")
    assert mixed.query("strategy == 'vandal'")["message"].str.contains("read-only").all()
    assert_same_scores(mixed.query("strategy == 'zero'"), run(suite(["zero"]), tmp_path / "alone"))


def test_3_validation_rows_teach_a_model_nothing(tmp_path, monkeypatch):
    # One check leaves nothing to stop or to choose.
    once = {"training": {"max_steps": 20}}
    boosting = {"use": "gradient-boosting", "params": {"leaves": 4, "rounds": 1}}
    what = suite(["mice", {"use": "learnable", **once}, boosting], splits=1)
    plain = run(what, tmp_path / "plain")

    def scramble(sample):
        sample.x[sample.validation] *= -2
        sample.y[sample.validation] += 3

    tamper(monkeypatch, scramble)
    assert plain["rmse"].tolist() == run(what, tmp_path / "scrambled")["rmse"].tolist()


@pytest.mark.parametrize(("metric", "chosen"), [("nll", "timid"), ("accuracy", "bold")])
def test_3_choices_follow_the_ranking_metric(metric, chosen, tmp_path):
    @missmark.strategy("gambler")
    class Gambler:
        def __init__(self, style):
            self.style = style

        def fit(self, x, y):
            pass

        def predict_proba(self, x):
            sure = np.eye(2)[(x[:, 0] > 0).astype(int)]
            return sure if self.style == "bold" else np.full_like(sure, 0.5)

    frame = table(400).assign(y=lambda rows: np.where(rows["y"] > 0, "b", "a"))
    entry = {"use": "gambler", "tune": {"style": ["bold", "timid"]}}
    results = run(suite([entry], frame, masks=[{"mechanism": "none"}]), tmp_path, metric=metric)
    assert set(results["chosen"]) == {f'{{"style": "{chosen}"}}'}


def test_4_a_failure_is_shown_ranks_last_and_is_retried(tmp_path, computed):
    @missmark.strategy("flaky")
    class Flaky:
        def fit(self, x, y):
            if y[:20].mean() > 0:
                raise RuntimeError("not today")

        def predict(self, x):
            return np.nansum(x, axis=1) / 3

    what = suite(["zero", "flaky"], splits=6, masks=[{"mechanism": "none"}])
    failed = run(what, tmp_path).query("status == 'failed'")
    assert len(failed) > 0
    assert set(failed["message"]) == {"RuntimeError: not today"}
    board = pd.read_csv(tmp_path / "leaderboard.csv")
    assert board["strategy"].tolist() == ["zero", "flaky"]
    assert board["failed"].tolist() == [0, len(failed)]
    computed.clear()
    run(what, tmp_path)
    assert computed == ["flaky"] * len(failed)


def test_4_a_strategy_that_skips_trials_is_listed_apart(tmp_path):
    @missmark.strategy("picky")
    class Picky:
        def fit(self, x):
            if np.isnan(x).mean() > 0.3:
                raise missmark.Unsupported("too many holes")

        def transform(self, x):
            return np.nan_to_num(x)

    masks = [{"mechanism": "mcar", "rate": [0.1, 0.6]}]
    skipped = run(suite(["mice", "picky"], masks=masks), tmp_path).query("status == 'skipped'")
    assert skipped[["rate", "message"]].drop_duplicates().values.tolist() == [
        [0.6, "too many holes"]
    ]
    board = pd.read_csv(tmp_path / "leaderboard.csv").set_index("strategy")
    assert board["role"].to_dict() == {"mice": "ranked", "picky": "partial"}


@pytest.fixture
def clock(monkeypatch, no_outages):
    """Time passes only when a test says so."""
    now = SimpleNamespace(seconds=0.0)
    for module in (scheduler, execute):
        monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=lambda: now.seconds))
    return now


def test_5_shared_work_is_done_once_and_counts_in_full_for_each(tmp_path, clock):
    @missmark.strategy("slow")
    class Slow:
        def fit(self, x):
            clock.seconds += 100

        def transform(self, x):
            clock.seconds += 1
            return np.nan_to_num(x)

    entries = [{"use": "slow", "training": BRIEF, "indicator": flag} for flag in (False, True)]
    results = run(suite(entries, capacities=["linear", 4]), tmp_path)
    assert len(results) == 8
    assert clock.seconds == 2 * 103
    assert set(zip(results["fit_seconds"], results["predict_seconds"], strict=True)) == {(102, 1)}


def test_5_a_stacks_time_is_divided_by_steps_taken(tmp_path, clock, monkeypatch):
    train_stack = scheduler.train_stack

    def taking_a_minute(members):
        yield from train_stack(members)
        clock.seconds += 60

    monkeypatch.setattr(scheduler, "train_stack", taking_a_minute)
    results = run(
        suite([{"use": "zero", "training": {"patience": 2}}], capacities=[8], splits=5), tmp_path
    )
    steps = results["steps"].to_numpy(float)
    assert len(set(steps)) > 1
    np.testing.assert_allclose(results["fit_seconds"], 60 * steps / steps.sum())


def test_without_workers_a_late_cell_is_a_time_out_once_it_returns(tmp_path, clock):
    @missmark.strategy("slow")
    class Slow:
        def fit(self, x):
            clock.seconds += 100

        def transform(self, x):
            return np.nan_to_num(x)

    results = run(suite(["slow", "zero"], timeout=50), tmp_path)
    assert results.groupby("strategy")["status"].agg(set).to_dict() == {
        "slow": {"timeout"},
        "zero": {"ok"},
    }


@pytest.mark.parametrize(
    ("changes", "recomputed"),
    [
        ({}, []),
        (
            {
                "name": "renamed",
                "timeout": 99,
                "strategies": [{"use": "mice", "name": "m"}, "zero"],
            },
            [],
        ),
        ({"strategies": ["zero", {"use": "mice", "params": {"sweeps": 2}}]}, ["mice"]),
        ({"strategies": [{"use": "zero", "indicator": True, "name": "zero"}, "mice"]}, ["zero"]),
        ({"masks": [{"mechanism": "mcar", "rate": 0.3, "keep_one": True}]}, ["mice", "zero"]),
        ({"frame": table().assign(a=lambda rows: rows["a"].round(3))}, ["mice", "zero"]),
        ({"seed": 1}, ["mice", "zero"]),
        ({"metric": "r2"}, ["mice", "zero"]),
    ],
)
def test_6_a_result_is_reused_only_if_nothing_behind_it_changed(
    changes, recomputed, tmp_path, computed
):
    base = {"strategies": ["zero", "mice"], "splits": 1}
    first = run(suite(**base), tmp_path / "run")
    computed.clear()
    second = run(suite(**base | changes), tmp_path / "run")
    assert sorted(computed) == recomputed
    assert_same_scores(second, run(suite(**base | changes), tmp_path / "fresh"))
    computed.clear()
    assert_same_scores(first, run(suite(**base), tmp_path / "run"))
    assert not computed, "going back finds the earlier results still there"


def test_6_a_new_protocol_recomputes_everything(tmp_path, computed, monkeypatch):
    run(suite(["zero"], splits=1), tmp_path)
    monkeypatch.setattr(plan, "PROTOCOL_VERSION", plan.PROTOCOL_VERSION + 1)
    run(suite(["zero"], splits=1), tmp_path)
    assert computed == ["zero", "zero"]


PLUGIN = """
import numpy as np, missmark
from {helper} import FILL

@missmark.strategy("edited")
class Edited:
    def fit(self, x): pass
    def transform(self, x): return np.nan_to_num(x, nan=FILL + {extra})
"""


def test_6_editing_a_plugin_or_its_helper_recomputes_its_cells_alone(tmp_path, computed):
    scores = []
    for fill, extra in (("1", 0), ("1", 0), ("1", 1), ("3.0", 1)):
        (tmp_path / "fill_values.py").write_text(f"FILL = {fill}")
        (tmp_path / "edited_plugin.py").write_text(PLUGIN.format(helper="fill_values", extra=extra))
        results = run(
            suite(["zero", "edited"], splits=1),
            tmp_path / "run",
            plugins=[tmp_path / "edited_plugin.py"],
        )
        scores.append(results["rmse"].iloc[1])
    assert sorted(computed) == ["edited"] * 3 + ["zero"]
    assert len(set(scores)) == 3


def test_6_a_class_without_a_file_is_known_by_its_code_and_what_that_uses(tmp_path, computed):
    @missmark.strategy("typed")
    class Typed:
        def fit(self, x):
            pass

        def transform(self, x):
            return np.nan_to_num(x, nan=fill())

    for value in (1, 1, 2):

        def fill(value=value):
            return value

        run(suite(["typed"], splits=1), tmp_path)
    assert computed == ["typed"] * 2


def test_7_a_resume_and_other_stacks_give_the_same_bits(tmp_path):
    what = suite(NETWORKS, capacities=[4], splits=4)
    run(what, tmp_path / "pieces", splits=1)
    run(what, tmp_path / "pieces", splits=3, only="supmiwae")
    assert_same_scores(run(what, tmp_path / "pieces"), run(what, tmp_path / "whole"))


def test_7_a_plugin_that_uses_global_generators_is_repeatable_too(tmp_path):
    @missmark.strategy("careless")
    class Careless:
        def fit(self, x):
            self.fill = np.random.normal()  # noqa: NPY002

        def transform(self, x):
            return np.nan_to_num(x, nan=self.fill)

    run(suite(["careless"], splits=1), tmp_path / "pieces")
    assert_same_scores(*(run(suite(["careless"]), tmp_path / name) for name in ("pieces", "whole")))
