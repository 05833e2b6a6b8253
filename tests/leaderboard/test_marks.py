"""What a reader needs in order to follow a leaderboard is in every one of its outputs."""

import re

import pytest

from missmark.api.manifest import make_manifest
from missmark.core.metrics import SCORES
from missmark.data.sources import Loading
from missmark.leaderboard.by_dataset import by_dataset
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.comparison import compare_entries
from missmark.leaderboard.filters import Choices
from missmark.leaderboard.publish import publish
from missmark.leaderboard.tables import notes
from missmark.leaderboard.wording import METRIC_MEANINGS
from missmark.suite.finding import find_suite
from missmark.suite.suite import resolve


def test_a_site_marks_ensembles_and_explains_learners_metrics_and_negative_gaps(
    make_results, make_run, tmp_path
):
    results = make_results(("mix", "a"), tuple("wxyz"), capacities=("4", "ridge"))
    results = results.query("strategy == 'a' or capacity == '4'")
    results.loc[results.eval("strategy == 'a' and dataset == 'z'"), "rmse"] /= 2
    results = results.assign(metric="mae", mae=results["rmse"])
    described = {
        "strategies": [{"name": "mix", "ensemble": True}],
        "learners": [{"name": "ridge", "summary": "Penalised <least> squares."}],
    }
    runs = [make_run("one", results, name="one", **described)]
    runs.append(make_run("two", make_results(("a",), splits=1), name="two"))
    site = publish(runs, tmp_path / "site").index.parent

    drawn = ("ranking", "gaps", "cost", "pairwise-wins", "critical-difference")
    tables = ("leaderboard.md", "leaderboard.tex", "by-dataset.tex")
    for name in "../index.html", *tables, *(f"plots/{name}.svg" for name in drawn):
        assert "mix (ensemble)" in (site / "one" / name).read_text(), name
    page = (site / "one/index.html").read_text()
    assert "mix <small>(ensemble)</small>" in page and "Penalised &lt;least&gt; squares." in page
    assert "mean absolute error" in page and "The error is the MAE." in page
    index = (site / "index.html").read_text()
    assert "% less error</td>" in index and not re.search(r"-[\d.]+% more", index)


def test_a_strategy_keeps_its_traits_under_another_name(make_results, tmp_path):
    uses = {"a": "mice", "b": "supmiwae", "c": "mask-mlp", "d": "blend"}
    strategies = [{"use": use, "name": name} for name, use in uses.items()]
    file = find_suite({"datasets": ["iris"], "strategies": strategies}, {})[0]
    manifest = make_manifest(resolve(file, Loading(tmp_path)), "")
    cells = prepare(make_results(list(uses)), [manifest])
    for trait, names in ("imputer", "ac"), ("indicator", "c"), ("ensemble", "d"):
        assert set(cells["strategy"][cells[trait]]) == set(names)


def test_every_metric_is_explained():
    assert set(METRIC_MEANINGS) == set(SCORES)


@pytest.mark.parametrize(
    ("metric", "words"), [("nll", "the log loss"), ("accuracy", "one minus the accuracy")]
)
def test_a_ranking_of_several_tables_names_its_metrics(make_results, board_of, metric, words):
    results = make_results(datasets=("numbers", "classes"))
    results[metric] = results["rmse"] / 100
    results.loc[results["dataset"] == "classes", "metric"] = metric
    assert f"The error is {words} or the RMSE, by task." in notes(board_of(results))


def test_training_sizes_are_listed_from_the_smallest(make_results, board_of):
    sizes = ["t n=60", "t n=200", "t n=1000"]
    cells = prepare(results := make_results(datasets=sizes), [])
    assert list(by_dataset(cells, board_of(results))["dataset"].unique()) == sizes
    assert list(compare_entries(cells, "good", "fair").table["dataset"]) == sizes
    assert Choices(cells).menus["dataset"] == sizes
