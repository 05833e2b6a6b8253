"""The page in headless Chromium."""

import shutil

import numpy as np
import pandas as pd
import pytest
from views import select

from missmark.leaderboard.board import rank
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.comparison import compare_entries
from missmark.leaderboard.report import write_report
from missmark.leaderboard.verdict import verdict
from missmark.leaderboard.wording import p_value, percent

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

    def opened(folder, address=""):
        page.goto(f"{(folder / 'index.html').as_uri()}#{address}")
        page.evaluate("ready")
        return page

    yield opened
    page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def varied(make_results, make_manifest, make_pictures, fail, tmp_path_factory):
    """A run with everything: ties, failures, gaps in coverage, a simulation and two metrics."""
    names = ("a", "a+mask", "b", "zero", "partial", "absent", "bayes", "constant")
    datasets = [f"table{n}" for n in range(5)] + ["moons-small", "moons-large"]
    results = make_results(
        names, datasets, 3, (0.5,), ("mcar", "censor"), ("4", "16", "forest"), step=0.02
    ).query("(capacity != 'forest' or strategy == 'a') and (dataset != 'table1' or split < 2)")
    results.loc[results.eval("strategy == 'b' and mechanism == 'censor'"), "rmse"] *= 0.8
    classes = results["dataset"].isin(["table3", "table4"])
    results.loc[classes, ["task", "metric"]] = "classification", "accuracy"
    results["accuracy"] = results["r2"] = (1.3 - results["rmse"] / 20).round(2).clip(upper=0.9)
    results.loc[results.eval("dataset == 'table4' and split == 2"), "accuracy"] = np.nan
    results["excess_risk"] = results["rmse"].where(results["dataset"].str.startswith("moons")) / 9
    results.loc[results["dataset"] == "moons-large", "n_train"] = 5000
    results = fail(results, "strategy == 'zero' and capacity == '4' and split == 0")
    results = fail(results, "strategy == 'partial' and dataset == 'table0'", "skipped")
    results = fail(results, "strategy == 'absent'", "skipped")
    manifest = make_manifest(results, unavailable_datasets={"higgs": "no network"})
    manifest["strategies"].append({"name": "unasked", "summary": "Not run."})
    for dataset in manifest["datasets"][-2:]:
        dataset["family"] = "moons"
    manifest["datasets"][0] |= {
        "columns": [{"name": "age", "missing": 0.0}, {"name": "dose", "missing": 0.25}],
        "patterns": [{"missing": [], "share": 0.75}, {"missing": [1], "share": 0.25}],
    }
    folder = tmp_path_factory.mktemp("varied")
    drawn = make_pictures(results.query("dataset == 'table3' and strategy in ('a', 'b')"))
    write_report(results, [manifest], folder, pictures=drawn)
    return folder, prepare(results, [manifest])


def shown(page, role="ranked"):
    return page.eval_on_selector_all(f".{role} [data-name]", "all => all.map(r => r.dataset.name)")


EVERY_VIEW = """() => DATA.offered.map(([values, number]) => {
    const filters = menus().map(({name}, place) => [name, values[place]]).filter(([, v]) => v);
    history.replaceState(null, "", `#${new URLSearchParams(filters)}`);
    update();
    const names = (selector) => findAll(selector).map((row) => row.dataset.name);
    return {
        number,
        filters: Object.fromEntries(filters),
        chosen: Object.fromEntries(menus().filter((m) => m.value).map((m) => [m.name, m.value])),
        verdict: findAll(".verdict p:not(.kicker)").map((p) => p.textContent.trim()).join(" "),
        ranked: names(".ranked tr"),
        shaded: names(".top"),
        text: find("main").textContent,
    };
})"""


def test_the_verdict_agrees_with_the_table_in_every_view(visit, varied):
    folder, cells = varied
    views, boards = visit(folder).evaluate(EVERY_VIEW), {}
    for view in views:
        assert view["chosen"] == view["filters"]
        assert view["verdict"].split()[0] == view["ranked"][0]
        assert not {"nan", "NaN", "inf", "None", "<NA>"} & set(view["text"].split())
        own = select(cells, **view["filters"])
        board = boards.get(key := tuple(own.index)) or boards.setdefault(key, rank(own))
        assert view["ranked"] == list(board.entries("ranked").index)
        assert view["shaded"] == list(board.table.query("tied_with_best").index)
        assert view["verdict"] == " ".join(verdict(board).sentences)
    assert len({view["number"] for view in views}) == len(boards) > 50
    assert len({view["ranked"][0] for view in views}) > 2


def test_a_pair_has_the_figures_of_compare(visit, varied):
    folder, cells = varied
    page = visit(folder, "mechanism=censor&a=b&b=a%2Bmask")
    expected = compare_entries(select(cells, mechanism="censor"), "b", "a+mask")
    rows = {row["label"]: row for row in page.evaluate("find('#pair .chart').panel.rows")}
    effects = {"All": expected.on_these_tables, "New tables like these": expected.on_new_tables}
    effects |= {line.dataset: line for line in expected.table.itertuples()}
    assert list(rows) == list(effects)
    for label, effect in effects.items():
        found = [rows[label][name] for name in ("x", "low", "high", "p")]
        assert found == pytest.approx([effect.gap, effect.low, effect.high, effect.p], abs=1e-4)
    less = percent(-expected.on_these_tables.gap)
    assert f"b has {less} less error than a+mask" in page.inner_text("#pair-answer")

    page.evaluate("drawn")
    page.click("[data-figure=pairwise-wins] .mark-text text >> nth=1")
    assert [page.input_value(f"[data-side={side}]") for side in "ab"] == shown(page)[:2]


def test_the_address_keeps_the_view(visit, make_results, tmp_path):
    runs = [make_results(("a", "b"), ("wine",)), make_results(("b", "a"), ("iris",))]
    write_report(pd.concat(runs), [], tmp_path)
    page = visit(tmp_path)
    page.select_option("[name=dataset]", "wine")
    assert shown(page) == ["a", "b"]
    page.select_option("[name=dataset]", "iris")
    page.evaluate("scrollTo(0, 300)")
    page.wait_for_function("() => history.state.scrollY == 300")
    page.reload()
    page.evaluate("ready.then(() => drawn)")
    assert shown(page) == ["b", "a"] and page.evaluate("scrollY") == 300
    page.click("#ranking button:text('Time')")
    assert shown(page) == ["a", "b"]
    page.go_back()
    page.wait_for_function("() => find('[name=dataset]').value == 'wine'")
    assert page.inner_text(".verdict strong").startswith("a ") and page.is_hidden("#ignored")

    visit(tmp_path, "dataset=wnie&mechansim=mcar&a=c&mechanism=mcar")
    page.wait_for_selector("#ignored")
    complaints = page.inner_text("#ignored")
    assert complaints.count("is ignored") == 3 and "dataset=wnie" in complaints


def test_a_combination_with_no_view_keeps_the_latest_choice_and_says_so(visit, varied):
    page = visit(varied[0], "dataset=table0")
    page.select_option("[name=task]", "classification")
    assert page.input_value("[name=task]") == "classification"
    assert not page.input_value("[name=dataset]")
    assert "dataset=table0" in page.inner_text("#ignored")


def test_every_section_is_drawn_and_fits_a_phone(visit, varied):
    page = visit(varied[0])
    page.set_viewport_size({"width": 360, "height": 800})
    page.emulate_media(color_scheme="dark")
    page.evaluate("new Promise(requestAnimationFrame).then(() => drawn)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("findAll('.chart').every((c) => find('.role-mark > *', c))")
    assert set(page.evaluate("findAll('figure').map((f) => f.dataset.figure)")) == {
        *("cost", "imputation", "capacity", "excess-risk", "mask-effect", "imputation-gain"),
        *("pairwise-wins", "critical-difference", "surfaces", "curves"),
    }
    colours = """[getComputedStyle(document.body).color,
        getComputedStyle(find('[data-figure=cost] .role-axis-title text')).fill]"""
    assert page.evaluate(colours) == ["rgb(228, 232, 238)"] * 2
    for heading in "Wins", "p", "Gap":
        box = page.locator(f"#ranking button:text-is('{heading}')").bounding_box()
        assert box["x"] + box["width"] < 350

    page.click("[data-figure=capacity] button:has-text('zero')")
    page.evaluate("drawn")
    lines, keys = (page.locator(f"[data-figure=capacity] {x}") for x in (".mark-line", "button"))
    assert lines.count() == keys.count() - 1


def test_the_page_explains_itself(visit, varied):
    folder, cells = varied
    page = visit(folder)
    assert "higgs (no network)" in page.inner_text("header + #unavailable")
    assert shown(page, "partial") == ["partial", "absent"]
    second = rank(cells).table.iloc[1]
    assert p_value(second["p_vs_best"]) in page.inner_text(".ranked tr:nth-child(2)").split()
    terms = set(page.locator("#terms dt").all_text_contents())
    assert {"+mask", "+forest", "Excess risk", "mcar", "censor"} <= terms
    assert not {"absent", "unasked"} & set(page.locator("#strategies dt").all_inner_texts())
    for part in "#notes", "[data-figure=cost]":
        assert "trained together" in page.inner_text(part)
    assert page.locator("#by-dataset .best").count() >= 7
    assert "it broke" in page.inner_text("#problems")
    assert page.locator(".holes .hole").count() == page.locator(".holes .seen").count() == 1
    assert "missmark run example" in page.inner_text("#reproduce")


def test_pictures_follow_the_filters(visit, varied):
    page = visit(varied[0], "mechanism=censor&capacity=16")
    for section in "#surfaces", "#curves":
        options = page.locator(f"{section} option").all_text_contents()
        assert options == ["table3, censor 0.5, capacity 16"]
    page.select_option("[name=capacity]", "")
    page.select_option("#surfaces select", index=2)
    assert page.inner_text("#surfaces figcaption") == "table3, censor 0.5, capacity forest"
    page.select_option("[name=dataset]", "table0")
    assert page.locator("#surfaces, #curves").count() == 0


def test_names_stay_text(
    visit, make_results, make_manifest, make_pictures, awkward_names, tmp_path
):
    names = (*awkward_names, "a.b[0]'\"", "constructor")
    results = make_results(names, names[2:4], 2, noise=0)
    manifest = make_manifest(results, name=names[2], command=names[2])
    drawn = make_pictures(results.iloc[:3])
    write_report(results, [manifest], tmp_path, pictures=drawn)
    page = visit(tmp_path)
    page.select_option("[name=dataset]", names[2])
    page.select_option("[data-side=a]", "__proto__")
    page.evaluate("drawn")
    assert shown(page) == list(names)
    assert page.inner_text("#pair-answer").startswith("__proto__ has")
    drawn = page.locator("[data-figure=pairwise-wins] text").all_text_contents()
    assert {name[:20] for name in names} <= {text[:20] for text in drawn}  # long ones are cut
    page.hover("[data-figure=cost] .mark-symbol path >> nth=2")
    assert page.inner_text("#vg-tooltip-element").startswith(names[2])
    assert page.inner_text("h1") == names[2] and page.locator("img").count() == 0


@pytest.mark.parametrize("status", ["failed", "skipped", None])
def test_a_run_with_no_scores_opens(visit, make_results, fail, tmp_path, status):
    results = fail(make_results(), "split >= 0", status) if status else make_results(splits=0)
    write_report(results, [], tmp_path)
    page = visit(tmp_path)
    page.evaluate("drawn")
    assert page.locator(".top").count() == 0
    assert not any(page.locator("td.place").all_inner_texts())
    assert page.is_hidden("#plots") and "NaN" not in page.inner_html("main")
