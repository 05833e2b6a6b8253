"""What the leaderboard answers, on real results and on made-up ones."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from missmark.leaderboard.tables import notes
from missmark.leaderboard.verdict import verdict
from missmark.leaderboard.wording import SHARED_TIME, SIZES
from missmark.store.columns import TRIAL
from missmark.store.files import to_frame

WOBBLE = np.tile([1.0, -1.0], 5)


@pytest.fixture(scope="module")
def uci_regression():
    """The RMSE at each trial's chosen capacity, as release 0.2.0 published it."""
    wide = pd.read_csv(Path(__file__).with_name("uci-regression-0.2.0.csv.gz"))
    rows = wide.melt(TRIAL, var_name="strategy", value_name="rmse")
    rows = rows.assign(capacity="none", status="ok", metric="rmse", n_train=810, n_test=100)
    return to_frame(rows.assign(reference=rows["strategy"] == "constant").to_dict("records"))


def test_on_uci_regression_few_tie_and_simple_fills_are_worse_on_new_tables(
    uci_regression, board_of
):
    board = board_of(uci_regression)
    ranked = board.entries("ranked")
    assert list(ranked.index[ranked["tied_with_best"]]) == ["supmiwae", "miwae"]
    assert not ranked.loc[["zero", "learnable", "neumiss"], "tied_on_new_tables"].any()
    assert (ranked["p_on_new_tables"] >= ranked["p_vs_best"]).all()
    answer = verdict(board)
    assert answer.on_these_tables[0] == "On these tables, 9 of the other 10 are measurably worse."
    assert answer.on_new_tables[0].startswith("On new tables like these, mice, neumiss, learnable")
    assert f"supmiwae ranks first, winning {ranked['win_rate'].max():.0%} of" in answer.headline
    assert answer.advice[0].startswith("missforest wins less often but by more")


@pytest.mark.parametrize("count", [4, 5, 6, 7])
def test_a_sixth_table_adds_a_statement_and_takes_none_away(uci_regression, board_of, count):
    names = uci_regression["dataset"].unique()[:count]
    ranked = board_of(uci_regression[uci_regression["dataset"].isin(names)]).entries("ranked")
    assert ranked["tied_with_best"].sum() <= 4
    assert ranked[["tied_on_new_tables", "p_on_new_tables"]].notna().all(axis=None) == (count >= 6)
    assert ranked[["tied_on_new_tables", "p_on_new_tables"]].isna().all(axis=None) == (count < 6)


@pytest.mark.parametrize(("tables", "splits"), [(6, 3), (8, 3), (8, 1)])
def test_a_winner_of_every_trial_stands_alone(make_results, board_of, tables, splits):
    results = make_results(list("abcdefghijk"), list("stuvwxyz")[:tables], splits, noise=0)
    ranked = board_of(results).entries("ranked")
    assert ranked["tied_with_best"].sum() == ranked["tied_on_new_tables"].sum() == 1


@pytest.fixture
def answer(make_results, board_of):
    """The verdict on `slow`, with an RMSE of 1, and `quick`, with these."""

    def of(errors, seconds=(20, 2), capacities=("none", "none"), **columns):
        results = make_results(("slow", "quick"), splits=10).assign(**columns)
        results["rmse"] = np.c_[np.ones(10), errors].ravel()
        results["fit_seconds"], results["capacity"] = seconds * 10, capacities * 10
        return verdict(board_of(results.assign(predict_seconds=0.0)))

    return of


def test_a_small_bounded_loss_hardly_matters_and_the_cheaper_is_offered(answer):
    assert answer(1.005 + 0.005 * WOBBLE).sentences == [
        "slow ranks first (RMSE 1.000).",
        "On this table, the choice hardly matters: every strategy's error is within 1.1% of "
        "slow's.",
        "To save time, use quick: it takes 2.0 s a trial against 20.0 s, with at most 1.1% more "
        "error.",
    ]


def test_a_noisy_tie_is_too_little_data_and_nothing_is_offered(answer):
    noisy = answer(1.005 + 0.2 * WOBBLE)
    assert noisy.on_these_tables == [
        "On this table, there is too little data to tell slow from quick: the difference could be "
        "as large as 26%."
    ]
    assert noisy.cheaper is None


def test_a_clear_loss_is_given_with_its_interval(answer):
    clear = answer(1.5 + 0.05 * WOBBLE)
    assert clear.on_these_tables == [
        "On this table, quick is measurably worse.",
        "The next, quick, has 50% more error (95% interval 44 to 56%).",
    ]
    assert clear.cheaper is None


@pytest.mark.parametrize(
    ("seconds", "capacities", "offered"),
    [
        ((0.05, 0.01), ("none", "none"), False),
        ((20, 15), ("none", "none"), False),
        ((20, 2), ("none", "16"), False),  # the network's time is a share of a stack's
        ((200, 2), ("none", "16"), True),
        ((20, 2), ("16", "16"), True),
        ((20, 2), ("16", "none"), True),
    ],
)
def test_only_a_saving_that_matters_is_offered(answer, seconds, capacities, offered):
    found = answer(1.005 + 0.005 * WOBBLE, seconds, capacities)
    assert (found.cheaper == "quick") == (SHARED_TIME in found.advice) == offered


def test_the_verdict_says_when_a_tie_only_means_too_few_splits(make_results, board_of):
    results = make_results(("a", "b"), splits=2).assign(rmse=[1, 1.1, 1, 2])
    assert verdict(board_of(results)).sentences[-1] == "a did beat b on every trial."


def test_the_verdict_admits_what_it_cannot_know(make_results, board_of):
    assert "one split cannot show" in verdict(board_of(make_results(splits=1))).sentences[0]
    useless = verdict(board_of(make_results(("constant", "a", "b"))))
    assert "no better than ignoring the features" in useless.sentences[-1]


def test_worse_with_a_negative_gap_is_explained_even_if_its_interval_holds_zero(
    make_results, board_of
):
    results = make_results(("steady", "lucky"), list("vwxyz"), splits=10, step=0.01, noise=0)
    lucky = (results["strategy"] == "lucky") & (results["dataset"] == "z") & (results["split"] == 0)
    results.loc[lucky, "rmse"] /= 10
    board = board_of(results)
    row = board.table.loc["lucky"]
    assert row["gap"] < 0 < row["gap_high"] and not row["tied_with_best"]
    assert verdict(board).advice[0].startswith("lucky wins less often but by more")


@pytest.mark.parametrize("crossing", [True, False])
def test_another_leader_at_the_largest_training_size_is_named(make_results, board_of, crossing):
    sizes = {"n=60": 60, "n=200": 200}
    results = make_results(("early", "late"), list(sizes), step=0.5)
    results["n_train"] = results["dataset"].map(sizes)
    if crossing:
        results.loc[results.eval("strategy == 'late' and n_train == 200"), "rmse"] *= 0.6
    board = board_of(results, {"datasets": [{"name": name, "family": "f"} for name in sizes]})
    assert verdict(board).best == "early" and SIZES in notes(board)
    named = "At the largest training size, late has the least error."
    assert verdict(board).advice == [named] * crossing


def test_an_ensemble_that_wins_is_marked_and_the_first_single_strategy_is_named(
    make_results, board_of
):
    ensembles = {"strategies": [{"name": name, "ensemble": True} for name in ("mix", "stack")]}
    answer = verdict(board_of(make_results(("mix", "stack", "a", "b")), ensembles))
    assert answer.best == "mix" and answer.headline.startswith("mix (ensemble) ranks first")
    assert answer.on_these_tables[-1].startswith("The first single strategy, a, has ")


@pytest.mark.parametrize("datasets", [("one",), ("one", "two", "three")])
def test_a_failure_never_lifts_an_entry_over_one_that_beat_it(
    make_results, board_of, fail, datasets
):
    results = make_results(("a", "b", "c", "constant"), datasets, capacities=("4", "16"), step=0.02)
    before = board_of(results).entries("ranked")["rank"]
    for name in before.index:
        for cells in "split == 0", "split < 4", "capacity == '4'":
            after = board_of(fail(results, f"strategy == '{name}' and {cells}")).table["rank"]
            assert pd.isna(after[name]) or after[name] >= before[name]
