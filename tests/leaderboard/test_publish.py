import gzip
import json

import pandas as pd
import pytest

from missmark.core.errors import InputError
from missmark.leaderboard.plots import paper
from missmark.leaderboard.publish import publish
from missmark.store.files import read_results


@pytest.fixture(autouse=True)
def without_plots(monkeypatch):
    """They take most of the time, and have their own tests."""
    monkeypatch.setattr(paper, "write_plots", lambda *arguments: [])


@pytest.fixture
def results(make_results):
    return make_results(("new", "good", "zero", "constant"), ("wine", "iris"))


@pytest.fixture
def published(results, make_run):
    return make_run("published", results.query("strategy != 'new'"))


@pytest.fixture
def added(results):
    return results.query("strategy in ('new', 'constant')")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_added_strategy_ranks_as_if_run_with_the_rest(
    results, published, added, make_run, board_of, tmp_path
):
    mine = make_run("mine", added)
    site = publish([published, mine], tmp_path / "site")
    pd.testing.assert_frame_equal(site.boards["example"].table, board_of(results).table)
    assert site.index.is_file() and site.warnings == []
    assert len(read_results(tmp_path / "site/results.csv")) == len(results)

    before = contents(tmp_path / "site")
    publish([tmp_path / "site", published, mine], tmp_path / "site")
    assert contents(tmp_path / "site") == before


def test_several_suites_make_a_site_that_merges_again(
    results, published, added, make_run, tmp_path
):
    others = [make_run(f"run{n}", results, name=name) for n, name in enumerate(["../<b>", "B"])]
    site = publish([published, *others], tmp_path / "site")
    index = site.index.read_text()
    assert "../&lt;b&gt;" in index
    for folder in "example", "b", "b-2":
        assert f'href="{folder}/index.html"' in index
        assert (tmp_path / "site" / folder / "leaderboard.tex").is_file()
    again = publish([tmp_path / "site", make_run("mine", added)], tmp_path / "again")
    assert set(again.boards) == set(site.boards) and "new" in again.boards["example"].table.index


@pytest.mark.parametrize(
    ("rows", "manifest", "cause"),
    [
        (
            {"data_fingerprint": "x"},
            {},
            "different data for dataset iris.*\n.*--against",
        ),
        ({"split_fingerprint": "x"}, {}, "different splits for dataset iris, split 0"),
        ({"mask_fingerprint": "x"}, {}, "different holes for dataset iris, split 0, mask mcar"),
        ({"metric": "r2"}, {}, "different ranking metrics"),
        ({"protocol": 2}, {"protocol": 2}, "published has protocol 1 and .*mine has protocol 2"),
        ({"protocol": 2}, {}, "mine mixes protocols 1 and 2"),
        ({}, {"format": 99, "name": None}, "mine.manifest.json has format 99.*upgrade"),
        ({}, {"datasets": [{"name": 3}]}, "manifest.json, datasets.0.name"),
        ({}, {"datasets": [{"name": "wine", "fingerprint": "x"}]}, "data for dataset wine"),
        ({"split": 0}, {}, "two rows for 'new'"),
    ],
)
def test_runs_that_do_not_compare_are_refused_by_name(
    published, added, make_run, tmp_path, rows, manifest, cause
):
    mine = make_run("mine", added.assign(**rows), **manifest)
    with pytest.raises(InputError, match=cause):
        publish([published, mine], tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_conflicting_duplicates_are_named(results, published, make_run, tmp_path):
    results.loc[results.eval("strategy == 'good' and split == 3"), "rmse"] *= 0.99
    with pytest.raises(InputError, match=r"'good' \(capacity 16\) on 'wine', split 3.*\n2 cells"):
        publish([published, make_run("mine", results)], tmp_path / "site")


def test_one_name_cannot_mean_two_strategies(make_results, published, make_run, tmp_path):
    changed = [{"name": "good", "fingerprint": "edited"}]
    mine = make_run("mine", make_results(("good",), ("yacht",)), strategies=changed)
    with pytest.raises(InputError, match="different code or settings for strategy good"):
        publish([published, mine], tmp_path / "site")


def test_differing_references_only_warn(published, added, make_run, tmp_path):
    mine = make_run("mine", added.assign(rmse=added["rmse"] * 1.01))
    (warning,) = publish([published, mine], tmp_path / "site").warnings
    assert "10 cells of the reference constant" in warning


def test_times_from_other_hardware_stay_marked(published, added, make_run, tmp_path):
    mine = make_run("mine", added, hardware={"cpu": "Another CPU", "cores": 64, "system": "Linux"})
    publish([published, mine], tmp_path / "site")
    table = publish([tmp_path / "site"], tmp_path / "again").boards["example"].table
    assert list(table.index[table["other_hardware"]]) == ["new"]
    assert "† come from different hardware" in (tmp_path / "again/leaderboard.md").read_text()


def test_compressed_runs_and_their_pictures_are_read(results, published, make_pictures, tmp_path):
    (published / "pictures.json").write_text(json.dumps(make_pictures(results.iloc[1:2])))
    for path in list(published.iterdir()):
        path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()
    assert "Decision surfaces" in publish([published], tmp_path / "site").index.read_text()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("manifest.json", None, "it has no manifest.json"),
        ("results.csv", None, "it has no results.csv"),
        ("manifest.json", "{", "cannot be read as JSON"),
        ("manifest.json", "[]", "top level"),
        ("pictures.json", '[{"dataset": "wine"}]', "pictures.json, 0.mask"),
    ],
)
def test_a_damaged_run_is_refused(published, tmp_path, name, text, cause):
    (published / name).write_text(text) if text else (published / name).unlink()
    with pytest.raises(InputError, match=cause):
        publish([published], tmp_path / "site")


def test_a_run_keeps_its_own_results(published, added, make_run):
    mine = make_run("mine", added)
    before = contents(mine)
    for runs in [published], [published, mine]:
        with pytest.raises(InputError, match="would be overwritten"):
            publish(runs, mine)
    assert contents(mine) == before
    publish([mine], mine)
    assert before.items() < contents(mine).items() and (mine / "leaderboard.tex").is_file()


def test_only_an_earlier_reports_files_are_replaced(results, published, make_run, tmp_path):
    out = tmp_path / "site"
    out.mkdir()
    (out / "CNAME").write_text("mine")
    publish([published, make_run("other", results, name="other")], out)
    publish([published], out)
    assert (out / "CNAME").read_text() == "mine" and not (out / "other").exists()

    (out / "index.html").write_text("edited")
    before = contents(out)
    with pytest.raises(InputError, match=r"index\.html would be overwritten"):
        publish([published], out)
    with pytest.raises(InputError, match="would be overwritten"):
        publish([published], out / "CNAME")
    assert contents(out) == before


@pytest.mark.parametrize(
    ("offered", "used", "refused"),
    [
        (["linear"], ("linear",), True),
        ([4, 16], ("4", "16"), True),
        (["linear"], ("none",), False),
        (["linear"], ("8x8",), False),
        ([[4], "boosting"], ("4", "boosting"), False),
    ],
)
def test_networks_of_different_capacities_are_not_ranked_together(
    make_results, make_run, tmp_path, offered, used, refused
):
    first = make_run("first", make_results(("a",), capacities=("4",)), suite={"capacities": [4]})
    mine = make_run("mine", make_results(("b",), capacities=used), suite={"capacities": offered})
    if refused:
        with pytest.raises(InputError, match=rf"first has capacities \[4\].*mine has \[{used[0]}"):
            publish([first, mine], tmp_path / "site")
    else:
        publish([first, mine], tmp_path / "site")
        assert "b" in publish([tmp_path / "site"], tmp_path / "again").boards["example"].table.index
