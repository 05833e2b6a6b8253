"""No result is reused, or handed to another asker, after something behind it has changed."""

import sys
import textwrap
from dataclasses import dataclass

import numpy as np
import pytest
from problems import mixed_problem, run, suite, table

import missmark
from missmark.core.fingerprints import modules
from missmark.core.fingerprints.classes import code_fingerprint
from missmark.core.fingerprints.source import file_fingerprint
from missmark.core.requests import share, together
from missmark.engine.scheduler import complete
from missmark.suite.plugins import load_plugin
from missmark.suite.registry import declaration_of

PLUGIN = """
import datetime, json, pathlib, types
import missmark
from scipy.stats import norm
HERE = pathlib.Path(__file__).parent
def read(): return json.loads((HERE / "value.json").read_text())
{top}

@missmark.strategy("watched")
class Watched:
    {attribute}
    def fit(self, x):
        {inside}
    def transform(self, x): return x

{bottom}
"""


@pytest.fixture
def fingerprint_of(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    def of(**parts):
        parts = {"top": "", "attribute": "", "inside": "pass", "bottom": ""} | parts
        (tmp_path / "watched_plugin.py").write_text(PLUGIN.format(**parts))
        load_plugin(tmp_path / "watched_plugin.py")
        np.random.random()  # noqa: NPY002  (`norm` holds this generator, which is not the plugin's)
        return declaration_of("watched").code

    yield of
    for name in ("watched_plugin", "late_helper", "wrapped"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    "where",
    [
        {"top": "SETTINGS = {'day': datetime.date(2020, 1, 1), 'fill': read()}"},
        {"top": "SETTINGS = types.SimpleNamespace(fill=read())"},
        {"top": "def fill(value=read()): return value"},
        {"attribute": "fill = read()"},
        {"attribute": "fill: int = read()"},
        {"bottom": "FILL = read()"},
        {"bottom": "FILL: int = read()"},
        {"inside": "import late_helper"},
        {"inside": "from late_helper import FILL"},
    ],
    ids=str,
)
def test_a_plugin_changes_with_whatever_it_loads(where, fingerprint_of, tmp_path):
    found = []
    for value in (1, 1, 2):
        (tmp_path / "value.json").write_text(str(value))
        (tmp_path / "late_helper.py").write_text(f"FILL = {value}")
        found.append(fingerprint_of(**where))
    assert found[0] == found[1] != found[2]


def test_a_plugin_changes_with_the_version_of_a_library(fingerprint_of, tmp_path, monkeypatch):
    libraries, found = tmp_path / "site-packages", []
    (libraries / "wrapped.dist-info").mkdir(parents=True)
    (libraries / "wrapped.py").touch()
    monkeypatch.syspath_prepend(libraries)
    for version in ("1.0", "1.0", "1.1"):
        (libraries / "wrapped.dist-info/METADATA").write_text(f"Name: wrapped\nVersion: {version}")
        modules.library_version.cache_clear()  # as in a new process
        found.append(fingerprint_of(inside="import wrapped"))
    assert found[0] == found[1] != found[2]


def test_comments_docstrings_and_layout_change_nothing(fingerprint_of, tmp_path):
    edited = fingerprint_of(top="A = [\n  1,  # one\n]", attribute="'''Text.'''", inside="(x)")
    assert edited == fingerprint_of(top="A = [1]", inside="x")
    assert edited != fingerprint_of(top="A = [1.0]", inside="x")


def test_a_notebooks_class_with_annotations_is_the_same_on_any_line():
    def defined(blank_lines, default):
        source = f"@dataclass\nclass Filler:\n  fill: int = {default}"
        exec("\n" * blank_lines + source, scope := {"__name__": "__main__", "dataclass": dataclass})
        return code_fingerprint(scope["Filler"])

    assert defined(0, default=1) == defined(3, default=1) != defined(0, default=2)


def test_a_files_fingerprint_is_the_same_in_every_python(tmp_path):
    source = "def f(x, *, y=1):\n    return f'{x!r}' + b'a' if x else None\nclass A(B): pass"
    (tmp_path / "f.py").write_text(textwrap.dedent(source))
    assert file_fingerprint(tmp_path / "f.py") == "de2a592d9fb09fa7"


def test_a_notebooks_class_changes_with_a_file_that_it_imports_in_fit(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    @missmark.strategy("typed")
    class Typed:
        def fit(self, x):
            import late_helper  # noqa: F401

        def transform(self, x):
            return x

    found = []
    for value in (1, 1, 2):
        (tmp_path / "late_helper.py").write_text(f"FILL = {value}")
        found.append(declaration_of("typed").code)
    assert found[0] == found[1] != found[2]


def test_shared_fits_are_told_apart_by_the_contents_of_their_settings():
    problem, calls = mixed_problem(), []

    async def total(problem, values):
        calls.append(1)
        return values.sum()

    async def asking():
        return [await share(problem, total, np.full(3, n % 8)) for n in range(16)]

    assert complete(asking(), 0) == [3 * (n % 8) for n in range(16)]
    assert len(calls) == 8


def test_fits_side_by_side_draw_numbers_of_their_own():
    async def draw():
        return np.random.random()  # noqa: NPY002

    async def asking():
        return [await together(draw() for _ in range(3)) for _ in range(2)]

    drawn = complete(asking(), 0)
    assert len(np.unique(drawn)) == 6
    assert complete(asking(), 0) == drawn


def test_a_table_never_replaces_anothers_leaderboard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for year in (2023, 2024):
        (tmp_path / str(year)).mkdir()
        table(seed=year).to_csv(tmp_path / f"{year}/data.csv", index=False)
    options = {"only": "zero", "capacities": "linear", "splits": 1}
    asked = [("2023/data.csv", "y"), ("2024/data.csv", "y"), ("2023/data.csv", "a")]
    results = [run(path, None, target=target, **options) for path, target in asked * 2]
    folders = sorted((tmp_path / "runs").iterdir())
    assert [folder.name for folder in folders] == ["data", "data-2", "data-3"]
    for folder, own in zip(folders, results, strict=False):
        assert missmark.load_results(folder).equals(own)


def test_a_suite_from_python_goes_on_in_its_folder_as_it_grows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(suite(["zero"], splits=1), None)
    run(suite(["zero", "mice"], splits=1), None)
    assert [folder.name for folder in (tmp_path / "runs").iterdir()] == ["suite"]
