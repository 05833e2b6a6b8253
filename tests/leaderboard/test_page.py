"""The page in headless Chromium."""

import shutil

import numpy as np
import pandas as pd
import pytest
from views import select

from missmark.leaderboard.board import rank
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.plots.charts import RECIPES, charts, with_drawn_values
from missmark.leaderboard.report import write_report

OFFLINE = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"),
)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visit(browser):
    """Open a report, and fail afterwards on any script error or request for another file."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or trouble.append(r.url))

    def opened(folder):
        page.goto((folder / "index.html").as_uri())
        page.evaluate("ready")
        return page

    yield opened
    page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def varied(make_results, make_manifest, make_pictures, fail, tmp_path_factory):
    """A run with everything: ties, failures, gaps in coverage, a simulation and two metrics."""
    names = ("a", "b", "twin", "zero", "partial", "absent", "bayes", "constant")
    datasets = [f"table{n}" for n in range(6)] + ["moons-small", "moons-large"]
    results = make_results(
        names, datasets, 3, (0.1, 0.5), ("mcar", "censor"), ("4", "16", "boosting"), step=0.02
    ).query("(capacity != 'boosting' or strategy == 'a') and (dataset != 'table1' or split < 2)")
    for column in "rmse", "val_score":
        results.loc[results["strategy"] == "twin", column] = results.query("strategy == 'b'")[
            column
        ].to_numpy()
    classes = results["dataset"].isin(["table4", "table5"])
    results.loc[classes, ["task", "metric"]] = "classification", "accuracy"
    results["accuracy"] = (1.3 - results["rmse"] / 20).round(2).clip(upper=0.9)
    results.loc[results.eval("dataset == 'table5' and split == 2"), "accuracy"] = np.nan
    results["excess_risk"] = results["rmse"].where(results["dataset"].str.startswith("moons")) / 9
    results.loc[results["dataset"] == "moons-large", "n_train"] = 5000
    results["hit_step_limit"] = results.eval("strategy == 'a' and split == 0")
    results = fail(results, "strategy == 'zero' and capacity == '4' and split == 0 and rate > 0.3")
    results = fail(results, "strategy == 'partial' and dataset == 'table0'", "skipped")
    results = fail(results, "strategy == 'absent'", "skipped")
    manifest = make_manifest(results)
    for dataset in manifest["datasets"][-2:]:
        dataset["family"] = "moons"
    manifest["datasets"][0] |= {
        "columns": [{"name": "age", "missing": 0.0}, {"name": "dose", "missing": 0.25}],
        "patterns": [{"missing": [], "share": 0.75}, {"missing": [1], "share": 0.25}],
    }
    folder = tmp_path_factory.mktemp("varied")
    drawn = make_pictures(results.query("dataset == 'table4' and status == 'ok'"))
    write_report(results, [manifest], folder, pictures=drawn)
    return folder, with_drawn_values(prepare(results, [manifest]))


VIEWS = [
    {},
    {"capacity": "4"},
    {"task": "classification"},
    {"task": "regression", "mechanism": "censor"},
    {"dataset": "table0"},
    {"dataset": "table5", "rate": 0.1, "capacity": "16"},
    {"source": "moons"},
    {"dataset": "table2", "split": 0},
    {"dataset": "table0", "task": "classification"},
    {"strategy": "a"},
    {"strategy": "a", "task": "classification"},
    {"strategy": "zero", "dataset": "table2"},
]
# The page carries no strategy column, so those views are chosen by entry.
CHOSEN = """({strategy, ...filters}) =>
    select(view.cells, filters).filter((c) => !strategy || c.entry.split("+")[0] === strategy)"""


def test_the_page_ranks_exactly_as_python_does(visit, varied):
    folder, cells = varied
    page = visit(folder)
    for filters in VIEWS:
        ours = rank(select(cells, **filters))
        theirs = page.evaluate(
            f"""(filters) => {{
                const {{versus, ...board}} = rank(({CHOSEN})(filters));
                const ranked = board.rows.filter((row) => row.role === "ranked");
                return {{...board, pairs: ranked.flatMap((a) => ranked.map((b) => versus(a, b)))}};
            }}""",
            filters,
        )
        for name in "trials", "datasets", "method", "metric":
            assert theirs[name] == getattr(ours, name), filters
        assert theirs["leftOut"] == ours.left_out
        assert len(theirs["rows"]) == len(ours.table)
        expected = ours.table.astype({"rank": float}).to_dict("records")
        for row, wanted in zip(theirs["rows"], expected, strict=True):
            for name in "strategy", "role", "tied_with_best", "other_hardware":
                assert row.pop(name) == wanted.pop(name), filters
            assert row == pytest.approx(wanted, rel=1e-6, abs=1e-9, nan_ok=True), filters
        for name, matrix in ("share", ours.wins), ("p", ours.p_values), ("better", ours.better):
            found = [float(pair[name]) for pair in theirs["pairs"]]
            assert found == pytest.approx(matrix.to_numpy(float).ravel(), rel=1e-6), filters


def test_the_page_charts_exactly_as_python_does(visit, varied):
    folder, cells = varied
    page = visit(folder)
    for filters in VIEWS[:7]:
        script = f"(f) => DATA.configs.map((config) => charts(({CHOSEN})(f), config))"
        for config, theirs in zip(RECIPES, page.evaluate(script, filters), strict=True):
            ours = charts(select(cells, **filters), config)
            assert ours or filters
            assert [(c["title"], c["y_label"]) for c in theirs] == [
                (c.title, c.y_label) for c in ours
            ]
            for found, wanted in zip(theirs, ours, strict=True):
                assert dict(found["series"]).keys() == dict(wanted.series).keys()
                for (_, a), (_, b) in zip(found["series"], wanted.series, strict=True):
                    np.testing.assert_allclose(a, b, rtol=1e-5)


def shown(page, role="ranked"):
    return page.eval_on_selector_all(
        f".{role} [data-name]", "rows => rows.map(r => r.dataset.name)"
    )


def test_filters_and_sorting_change_the_ranking(visit, make_results, tmp_path):
    runs = [make_results(("a", "b"), ("wine",)), make_results(("b", "a"), ("iris",))]
    write_report(pd.concat(runs), [], tmp_path)
    page = visit(tmp_path)
    page.select_option("[name=dataset]", label="wine")
    assert shown(page) == ["a", "b"]
    page.select_option("[name=dataset]", label="iris")
    assert shown(page) == ["b", "a"] and "5 trials on 1 data set" in page.inner_text("#notes")
    page.reload()
    page.evaluate("ready")
    assert shown(page) == ["b", "a"]
    page.click("#ranking button:text('Time')")
    assert shown(page) == ["a", "b"]


@pytest.mark.parametrize("width", [360, 1280])
def test_every_section_is_drawn_within_the_window(visit, varied, width):
    page = visit(varied[0])
    page.set_viewport_size({"width": width, "height": 800})
    page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth", timeout=9000)
    assert shown(page, "partial") == ["partial", "absent"]
    assert "step limit" in page.inner_text("[data-name=a]")
    for drawn in "#charts polyline", "#critical polyline", "#surfaces image", "#curves polyline":
        assert page.locator(drawn).count() > 3
    assert "NaN" not in page.inner_html("main")
    assert page.locator("#surfaces .keys span").count() == 3
    assert "it broke" in page.inner_text("#problems")
    assert page.locator(".holes .hole").count() == page.locator(".holes .seen").count() == 1
    assert "missmark run example" in page.inner_text("#reproduce")
    page.click("#legend [data-entry=b]")
    assert page.locator("#charts [data-entry=b]").count() == 0


def test_names_stay_text(
    visit, make_results, make_manifest, make_pictures, awkward_names, tmp_path
):
    results = make_results(awkward_names, awkward_names[:3], 2)
    manifest = make_manifest(results, name=awkward_names[2], command=awkward_names[2])
    write_report(results, [manifest], tmp_path, pictures=make_pictures(results))
    page = visit(tmp_path)
    assert shown(page) == list(awkward_names)
    assert page.inner_text("h1") == awkward_names[2] and page.locator("img").count() == 0


@pytest.mark.parametrize("status", ["failed", "skipped", None])
def test_a_run_with_no_scores_opens(visit, make_results, fail, tmp_path, status):
    results = fail(make_results(), "split >= 0", status) if status else make_results(splits=0)
    write_report(results, [], tmp_path)
    page = visit(tmp_path)
    assert page.locator(".top").count() == 0
    assert not any(page.locator("td.place").all_inner_texts())
    assert page.is_hidden("#plots") and "NaN" not in page.inner_html("main")


def test_the_matrix_marks_the_better_side_and_says_when_it_scrolls(visit, make_results, tmp_path):
    write_report(make_results(list("abcdefghijkl"), splits=10, step=1), [], tmp_path)
    page = visit(tmp_path)
    assert set(page.locator(".better").all_inner_texts()) == {"100"}
    assert "size of the gaps" in page.inner_text("#pairwise") and page.is_hidden("#sideways")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_selector("#sideways", timeout=9000)


def test_a_tie_that_passes_over_a_lower_error_is_explained(visit, make_results, tmp_path):
    results = make_results(("best", "steady", "erratic"), splits=10)
    erratic = np.where(results["split"] < 2, 3, 0.01) * (results["strategy"] == "erratic")
    results["rmse"] = 5 + erratic + 0.1 * (results["strategy"] == "steady")
    write_report(results, [], tmp_path)
    assert "A steady difference" in (tmp_path / "leaderboard.md").read_text()
    assert "A steady difference" in visit(tmp_path).inner_text("#notes")


def test_the_winner_is_named_even_in_a_crowd(visit, make_results, tmp_path):
    results = make_results(list("zabcdefghijk"), step=0.001, noise=0).assign(fit_seconds=1.0)
    results.loc[results["strategy"] == "k", "rmse"] *= 3
    write_report(results, [], tmp_path)
    assert visit(tmp_path).locator("#charts figure:first-child [data-entry=z] text").count() == 1
