import numpy as np
import pandas as pd
import pytest
from views import select

from missmark.leaderboard.board import rank
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.verdict import verdict

MANY = tuple(f"table{number}" for number in range(8))


def test_a_clear_order_is_found_and_zero_is_the_anchor(make_results, board_of):
    board = board_of(make_results(("good", "fair", "zero", "constant"), splits=10))
    table = board.table
    assert list(table.index) == ["good", "fair", "zero", "constant"]
    assert table["mean_rank"].tolist() == [1, 2, 3, 4]
    assert table["win_rate"].tolist() == [1, 0.5, 0, 0]
    assert table["tied_with_best"].tolist() == [True, False, False, False]
    assert table.loc["zero", "elo"] == pytest.approx(1000) and np.isnan(table["elo"].iloc[3])
    assert (table["elo_low"] < table["elo"]).sum() == (table["elo"] < table["elo_high"]).sum() == 3
    assert (
        verdict(board).on_these_tables[0]
        == "On this table, every other strategy is measurably worse."
    )


def test_the_headline_is_chosen_on_validation_and_never_on_test(make_results, board_of):
    results = make_results(("a",), capacities=("4", "50", "boosting"))
    results["val_score"] = results["capacity"].map({"4": 1.0, "50": 2.0, "boosting": 0.0})
    results["rmse"] = results["capacity"].map({"4": 9.0, "50": 3.0, "boosting": 5.0})
    assert board_of(results).table["score"].to_dict() == {"a+boosting": 5, "a": 9}
    at_50 = rank(select(prepare(results, []), capacity="50"))
    assert at_50.table["score"].to_dict() == {"a": 3}


def test_a_metric_can_be_better_when_higher(make_results, board_of):
    results = make_results(("a", "b"), capacities=("4", "50")).assign(metric="r2")
    results["val_score"] = results["capacity"].map({"4": 0.1, "50": 0.9})
    results["r2"] = results["val_score"] * results["strategy"].map({"a": 0.5, "b": 1})
    assert board_of(results).table["score"].round(5).to_dict() == {"b": 0.9, "a": 0.45}


def test_every_data_set_weighs_the_same(make_results, board_of):
    large = make_results(("a", "b"), ("large",), splits=30, step=1)
    small = make_results(("b", "a"), ("small",), splits=2, step=1)
    assert board_of(pd.concat([large, small])).table["win_rate"].tolist() == [0.5, 0.5]


@pytest.mark.parametrize("status", ["failed", "timeout"])
def test_a_failure_ranks_last_and_stays_in_the_mean(make_results, board_of, fail, status):
    results = make_results(capacities=("4", "50"), splits=4, step=1)
    board = board_of(fail(results, "strategy == 'good' and split == 0 and capacity == '4'", status))
    good = board.table.loc["good"]
    assert (good["failed"], good["mean_rank"]) == (1, 1.5)
    assert good["score"] == np.inf


def test_failures_do_not_earn_a_tie(make_results, board_of, fail):
    board = board_of(fail(make_results(splits=10), "strategy == 'zero' and split == 0"))
    assert not board.table.loc["zero", "tied_with_best"]


@pytest.mark.parametrize("seed", range(8))
def test_properties_of_any_ranking(make_results, board_of, fail, seed):
    rng = np.random.default_rng(seed)
    names = list("abcde"[: rng.integers(2, 6)])
    results = make_results(
        names, MANY[: rng.integers(1, 9)], 3, capacities=("4", "16"), step=0.01, seed=seed
    )
    table = board_of(results).table
    assert table["mean_rank"].sum() == pytest.approx(len(names) * (len(names) + 1) / 2)
    order = "score" if results["dataset"].nunique() == 1 else "mean_rank"
    assert table[order].round(9).is_monotonic_increasing

    shuffled = results.sample(frac=1, random_state=seed)
    pd.testing.assert_frame_equal(board_of(shuffled).table, table)
    rescaled = results.assign(
        rmse=results["rmse"].mask(results["dataset"] == MANY[0], lambda x: 64 * x)
    )
    columns = ["elo", "elo_low", "gap", "p_vs_best"]
    pd.testing.assert_frame_equal(board_of(rescaled).table[columns], table[columns])

    results["lot"] = rng.random(len(results))
    broken = board_of(fail(results, "strategy == 'a' and lot < 0.2")).table
    assert broken.loc["a", "mean_rank"] >= table.loc["a", "mean_rank"] - 1e-9


@pytest.mark.parametrize("skipped", [True, False])
def test_partial_coverage_is_listed_apart_and_moves_no_rank(make_results, board_of, fail, skipped):
    results = make_results(datasets=("wine", "iris"))
    absent = "strategy == 'good' and dataset == 'iris'"
    table = board_of(
        fail(results, absent, "skipped") if skipped else results.query(f"not ({absent})")
    ).table
    good = table.loc["good"]
    assert (good["role"], good["trials"], good["win_rate"], good["failed"]) == ("partial", 5, 1, 0)
    without = board_of(results.query("strategy != 'good'")).table
    pd.testing.assert_frame_equal(table.drop("good"), without)


def test_a_strategy_that_skipped_everything_is_still_listed(make_results, board_of, fail):
    table = board_of(fail(make_results(), "strategy == 'good'", "skipped")).table
    assert table.loc["good", ["role", "trials", "failed"]].tolist() == ["partial", 0, 0]


def test_with_no_complete_entry_the_widest_sets_the_trials(make_results, board_of):
    runs = [make_results(("a", "b"), ("wine",), 5), make_results(("c",), ("iris",), 2)]
    board = board_of(pd.concat(runs))
    assert (list(board.entries("ranked").index), board.trials, board.left_out) == (["a", "b"], 5, 2)


def test_a_trial_with_an_undefined_metric_is_left_out_for_all(make_results, board_of):
    results = make_results()
    results.loc[results["split"] == 0, "rmse"] = np.nan
    board = board_of(results)
    assert (board.trials, board.left_out, board.table["failed"].sum()) == (4, 1, 0)


def test_more_masks_are_not_more_evidence(make_results, board_of):
    results = make_results(step=0.01)
    copies = pd.concat(results.assign(mask=f"copy {number}") for number in range(6))
    assert board_of(copies).p_values.to_numpy() == pytest.approx(
        board_of(results).p_values.to_numpy()
    )


def test_a_simulation_is_one_data_set_of_independent_splits(make_results, make_manifest, board_of):
    results = make_results(datasets=MANY, step=0.01)
    family = make_manifest(results)
    for dataset in family["datasets"]:
        dataset["family"] = "moons"
    assert (board_of(results).tested_on_new_tables, board_of(results).datasets) == (True, 8)
    simulated = board_of(results, family)
    assert (simulated.tested_on_new_tables, simulated.datasets) == (False, 1)

    one = results[results["dataset"] == MANY[0]]
    fresh, folds = (board.table["elo_high"] for board in (board_of(one, family), board_of(one)))
    assert (fresh < folds).all()


def test_excess_risk_is_averaged_where_it_is_known(make_results, board_of):
    results = make_results(("a",), ("moons", "wine"))
    results.loc[results["dataset"] == "moons", "excess_risk"] = 0.25
    assert board_of(results).table.loc["a", "excess_risk"] == 0.25


def test_a_curve_on_a_real_table_is_one_data_set_of_overlapping_splits(
    make_results, make_manifest, board_of
):
    whole = make_results(step=0.01)
    curve = pd.concat([whole, whole.assign(dataset="wine n=100", n_train=100)])
    manifest = make_manifest(curve)
    for dataset in manifest["datasets"]:
        dataset |= {"family": "wine", "overlapping_splits": True, "rows": 910}
    columns = ["gap", "gap_low", "p_vs_best"]
    found, expected = board_of(curve, manifest).table, board_of(whole).table
    pd.testing.assert_frame_equal(found[columns], expected[columns])


def test_one_table_is_ranked_by_its_metric_and_not_by_wins(make_results, board_of):
    results = make_results(("often", "lowest"), splits=3).assign(rmse=[1, 1.1, 1, 1.1, 2, 1.1])
    table = board_of(results).table
    assert table["rank"].to_dict() == {"lowest": 1, "often": 2}
    assert table.loc["often", "gap"] == pytest.approx(4 / 3.3 - 1)
    assert table.loc["often", "elo"] > table.loc["lowest", "elo"]


def test_a_gap_is_steady_when_an_entry_comes_and_when_an_error_nears_zero(make_results, board_of):
    results = make_results(("a", "b", "new", "constant"), MANY, step=0.2)
    easy = (results["dataset"] == MANY[0]) & ~results["reference"]

    def gaps(a, new=None):
        errors = results["strategy"].map({"a": a, "b": 0.01, "new": new})
        changed = results.assign(rmse=results["rmse"].mask(easy, errors))
        return board_of(changed if new else changed.query("strategy != 'new'")).table["gap"]

    assert gaps(0.001, new=1e-9)["b"] == pytest.approx(gaps(0.001)["b"])
    assert gaps(0.0)["b"] == pytest.approx(gaps(0.001)["b"], abs=0.001)


def test_an_entry_with_fewer_trials_is_compared_with_the_first_on_those(make_results, board_of):
    results = make_results(("a", "b", "c"), splits=10)
    results["rmse"] *= 1 + results["split"]
    few = board_of(results.query("split < 3")).table
    table = board_of(results.query("strategy != 'c' or split < 3")).table
    columns = ["gap", "gap_low", "gap_high", "mean_rank", "win_rate"]
    assert table.loc["c", columns].tolist() == pytest.approx(few.loc["c", columns].tolist())
    assert np.isnan(table.loc["c", "score"])


@pytest.mark.parametrize("step", [0, 1])
def test_two_splits_never_give_a_narrow_interval(make_results, board_of, step):
    table = board_of(make_results(splits=2, step=step, noise=0)).table
    assert (table["elo_high"] - table["elo"] > 700).all()
