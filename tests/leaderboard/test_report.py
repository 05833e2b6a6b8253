import io
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from missmark.leaderboard import markup
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.plots import charts, palette, pictures
from missmark.leaderboard.report import write_report
from missmark.leaderboard.terminal import show
from missmark.leaderboard.verdict import verdict

RECIPES = {config.name: config for config in charts.RECIPES}


def printed(board):
    console = Console(file=io.StringIO(), width=200)
    show(board, console)
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("options", "broken", "best"),
    [
        ({"strategies": ("only",)}, None, "only"),
        ({"splits": 1}, None, "good"),
        ({"strategies": ("constant", "bayes")}, None, None),
        ({}, "failed", None),
        ({}, "skipped", None),
        ({"splits": 0}, None, None),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_meagre_run_still_gets_its_report(
    make_results, make_manifest, fail, tmp_path, options, broken, best
):
    results = make_results(**options)
    results = fail(results, "split >= 0", broken) if broken else results
    board = write_report(results, [make_manifest(results)], tmp_path, paper=True)
    assert verdict(board).best == best
    assert "nan" not in printed(board).lower() + (tmp_path / "leaderboard.md").read_text()
    table = pd.read_csv(tmp_path / "leaderboard.csv")
    assert {"strategy", "elo", "elo_low", "elo_high", "mean_rank", "failed"} <= set(table)
    assert sorted(table["strategy"]) == sorted(set(results["strategy"]))


def test_a_plain_report_imports_nothing_heavy(make_results, make_run):
    script = """
import sys
from pathlib import Path
from missmark.leaderboard.report import write_report
from missmark.store.files import read_results
write_report(read_results(Path("results.csv")), [], Path())
print(*{"torch", "ray", "matplotlib", "sklearn", "scipy.stats"} & set(sys.modules))
"""
    folder = make_run("run", make_results())
    assert subprocess.check_output([sys.executable, "-c", script], cwd=folder).strip() == b""


def test_the_terminal_fits_80_columns_and_keeps_names(make_results, board_of, fail):
    names = ("[bold]x[/]", "permutation-invariant", "long" * 30, "a\x1b[2Jb", "constant")
    results = fail(make_results(names), "strategy == 'permutation-invariant' and split == 0")
    results["hit_step_limit"] = results["strategy"] == names[0]
    text = printed(board_of(results.iloc[:-2]))
    assert max(map(len, text.splitlines())) <= 80
    assert "…" not in text and "\x1b" not in text and "RMSE" in text
    assert text.index("[bold]x[/]") < text.index("References") < text.index("constant")
    assert "step limit: [bold]x[/] (5 cells)" in " ".join(text.split())


def test_names_stay_text_in_markdown(make_results, board_of, awkward_names):
    text = markup.markdown(board_of(make_results(awkward_names)), "<b>*title*")
    html = MarkdownIt("commonmark").enable("table").render(text)
    page = ElementTree.fromstring(f"<div>{html}</div>")
    assert page.find("h1").text == "<b>*title*"
    assert [row[1].text for row in page.find("table/tbody")] == list(awkward_names)


@pytest.fixture(scope="module")
def paper(make_results, make_manifest, make_pictures, awkward_names, tmp_path_factory):
    names = (*awkward_names, "constant")
    results = make_results(names, ("a", "$b^$", "../c"), 2, (0.1, 0.5), capacities=("4", "16"))
    results["excess_risk"] = results["rmse"] ** 2
    results["n_train"] = 100 * results["dataset"].str.len()
    results = pd.concat([results, results.assign(dataset="larger", n_train=5000).iloc[:76]])
    manifest = make_manifest(results, name="50% of R&D_1")
    manifest["datasets"][-1]["family"] = "../c"
    out = tmp_path_factory.mktemp("paper")
    drawn = make_pictures(results.query("dataset == '../c' and rate == 0.1 and capacity == '4'"))
    write_report(results, [manifest], out, pictures=drawn, paper=True)
    return out


def test_every_plot_is_written_as_svg_and_pdf(paper, awkward_names):
    pictured = {f"{kind}-c-mcar-0-1-capacity-4" for kind in ("curves", "surfaces")}
    expected = {"ranking", "pairwise-wins", "critical-difference", *RECIPES, *pictured}
    for kind in "svg", "pdf":
        assert {path.stem for path in paper.glob(f"plots/*.{kind}")} == expected
    assert "after imputation" in next(paper.glob("plots/surfaces-*.svg")).read_text()
    assert "_hidden" in (paper / "plots/cost.svg").read_text()
    assert pd.read_csv(paper / "leaderboard.csv")["strategy"][0] == f"'{awkward_names[0]}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(paper):
    if not subprocess.run(["kpsewhich", "booktabs.sty"], capture_output=True).stdout:
        pytest.skip("needs the booktabs package")
    (paper / "main.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}"
        r"\begin{document}\input{leaderboard}\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "main"]
    done = subprocess.run(command, cwd=paper, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1000:]
    assert r"a\textbar{}b\_c\&d" in (paper / "leaderboard.tex").read_text()


def test_a_chart_draws_a_failure_at_the_worst_error(make_results, fail):
    results = make_results(("a", "b", "constant"), splits=2, rates=(0.1, 0.5))
    results["rmse"] = results["strategy"].map({"a": 1.0, "b": 2.0, "constant": 5.0})
    results = fail(results, "strategy == 'a' and rate == 0.5 and split == 0")
    cells = charts.with_drawn_values(prepare(results, []))
    (chart,) = charts.charts(cells, RECIPES["rate"])
    assert chart.series == [("a", [[0.1, 1], [0.5, 3]]), ("b", [[0.1, 2], [0.5, 2]])]
    assert charts.charts(cells, RECIPES["capacity"]) == []


def test_pictures_are_bounded_and_cover_every_data_set(make_results, make_pictures, tmp_path):
    results = make_results(list("abcdefghij"), list("vwxyz"), 1, (0.1, 0.2, 0.3, 0.4))
    drawn = make_pictures(results, side=150)
    groups = pictures.surfaces(drawn, prepare(results, []))
    assert sum(map(len, groups.values())) == pictures.MOST_PICTURES["surface"] < len(drawn)
    assert {title[0] for title in groups} == set("vwxyz")
    write_report(results, [], tmp_path, pictures=drawn)
    assert (tmp_path / "index.html").stat().st_size < 2.5e6


def test_strategies_look_different_and_familiar_ones_always_the_same(make_results):
    def styles(names):
        return palette.styles(prepare(make_results(names, splits=1), []))

    many = styles([*palette.FAMILIAR, *(f"new{number}" for number in range(30))])
    assert len(set(many.values())) == 41
    assert styles(["a", "mice"])["mice"] == many["mice"]


@pytest.mark.parametrize("names", [("lazy",), ("lazy", "idle"), ("lazy", "good")])
def test_failing_every_trial_earns_no_place_and_no_star(make_results, board_of, fail, names):
    board = board_of(fail(make_results(names), "strategy != 'good'"))
    assert any(line.split()[:1] == ["lazy"] for line in printed(board).splitlines())
    assert ("*" in printed(board)) == ("good" in names)


def test_a_small_page_never_repeats_a_colour(make_results):
    names = ["mice", "zero", "supmiwae", *"abcdefgh"]
    for site in (), [f"d{number}" for number in range(30)]:
        styles = palette.styles(prepare(make_results(names, splits=1), []), site)
        assert len({style.colour for style in styles.values()}) == len(names)


def test_a_band_one_cell_thick_survives_on_a_96_grid(make_results, make_pictures):
    results = make_results(("a",), splits=1).assign(task="classification")
    drawn = make_pictures(results, side=96)
    drawn[0]["surface"]["values"] = [[int(row == 40)] * 96 for row in range(96)]
    ((surface,),) = pictures.surfaces(drawn, prepare(results, [])).values()
    assert surface.shades.shape == (96, 96) and surface.shades.sum() == 96


def test_the_terminal_drops_lesser_columns_before_breaking_a_name(make_results, board_of):
    name = "HistGradientBoostingClassifier+boosting-v2"
    text = printed(board_of(make_results((name, "zero"))))
    assert name in text and "Elo" not in text and "Time" in text
    assert "Elo" in printed(board_of(make_results()))
