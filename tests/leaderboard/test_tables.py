"""The table by data set, the number formats, and what is said of data sets that did not load."""

import io
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from rich.console import Console

from missmark.leaderboard import markup, wording
from missmark.leaderboard.by_dataset import by_dataset, dataset_table
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.report import write_report
from missmark.leaderboard.terminal import show


@pytest.fixture
def means_of(board_of):
    return lambda results: (by_dataset(prepare(results, []), board_of(results)), board_of(results))


def test_the_spread_is_over_splits_in_the_metrics_own_units(make_results, means_of):
    results = make_results(datasets=("wine", "iris"), rates=(0.1, 0.5))
    results = results.assign(metric="r2", r2=1 - results["rmse"] / 10)
    means = means_of(results)[0].set_index(["dataset", "strategy"]).sort_index()
    splits = results.groupby(["dataset", "strategy", "split"])["r2"].mean()
    expected = splits.groupby(["dataset", "strategy"]).agg(["mean", "std"]).to_numpy()
    assert means[["mean", "sd"]].to_numpy() == pytest.approx(expected, abs=1e-6)
    assert list(means.index[means["best"]]) == [("iris", "good"), ("wine", "good")]


def test_a_mean_is_never_over_fewer_trials_than_its_neighbours(make_results, means_of, fail):
    results = fail(make_results(datasets=("wine", "iris")), "strategy == 'fair' and split == 0")
    results = results.query("not (strategy == 'good' and dataset == 'iris' and split == 1)")
    text = dataset_table(*means_of(results))
    cells = {row[0]: row[1:] for rows in text.sections.values() for row in rows}
    assert cells["fair"] == ["failed", "failed"] and cells["good"][0] == ""
    assert re.fullmatch(r"\d\.\d{3} ± 0\.\d{3}", cells["good"][1])
    assert text.bold == {("zero", 1), ("zero", 2)}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        *[(42380.4, "42,380"), (1.5e9, "1,500,000,000"), (0.212, "0.2120"), (9.99996, "10.00")],
        *[(4.238e-6, "0.000004238"), (-0.0, "0.000"), (np.inf, "failed"), (np.nan, "")],
    ],
)
def test_a_score_has_four_digits_and_no_exponent(value, text):
    assert wording.significant(value) == text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_many_tables_with_awkward_names_compile_and_fit_the_page(
    make_results, means_of, awkward_names, tmp_path
):
    if not subprocess.run(["kpsewhich", "booktabs.sty"], capture_output=True).stdout:
        pytest.skip("needs the booktabs package")
    results = make_results(awkward_names, [f"{n}% of $a_b" for n in range(60)], splits=2)
    text = markup.latex_by_dataset(*means_of(results.assign(rmse=1e4 * results["rmse"])), "R&D")
    assert "e+0" not in text and text.count(r"\textbf") == 60
    (tmp_path / "main.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{text}\end{{document}}"
    )
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "main"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0 and r"Overfull \hbox" not in done.stdout, done.stdout[-1000:]


def test_a_paper_gets_the_table_by_data_set(make_results, tmp_path, monkeypatch):
    monkeypatch.setattr("missmark.leaderboard.plots.paper.write_plots", lambda *arguments: [])
    write_report(make_results(("=1+1", "zero")), [], tmp_path, paper=True)
    assert pd.read_csv(tmp_path / "by-dataset.csv")["strategy"].tolist() == ["'=1+1", "zero"]
    assert "wine (RMSE)" in (tmp_path / "by-dataset.tex").read_text()


def test_data_sets_that_no_run_could_load_are_named_at_the_top(
    make_results, make_manifest, tmp_path
):
    results = make_results()
    lacking = {"adult": "the server did not answer", "wine": "another run has it"}
    manifests = [make_manifest(results.iloc[:0], unavailable_datasets=lacking)]
    board = write_report(results, [*manifests, make_manifest(results)], tmp_path)
    warning = "Incomplete: 1 data set of this suite could not be loaded: adult (the server did not"
    console = Console(file=io.StringIO())
    show(board, console)
    assert " ".join(console.file.getvalue().split()).startswith(warning)
    assert (tmp_path / "leaderboard.md").read_text().startswith(f"# example\n\n**{warning}")
    assert warning in markup.latex(board, "example")
