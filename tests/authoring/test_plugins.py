import sys
import tomllib

import pytest
from problems import run, suite, table
from sklearn.ensemble import ExtraTreesRegressor

import missmark
from missmark.authoring.scaffold import write_plugin
from missmark.core.errors import InputError

MINIMAL = """
    import numpy as np, missmark

    @missmark.strategy("{name}")
    class Plugin:
        "Ones in the holes."
        def fit(self, x): pass
        def transform(self, x): return np.nan_to_num(x, nan=1)
"""
SUITE = {"datasets": ["iris"], "splits": 1, "capacities": ["linear"], "references": []}


def install(shell, package, entry_points):
    """As pip would leave it."""
    lines = "".join(f"{name} = {module}\n" for name, module in entry_points.items())
    shell.write(f"site/{package}-1.dist-info/METADATA", f"Name: {package}\nVersion: 1\n")
    shell.write(f"site/{package}-1.dist-info/entry_points.txt", f"[missmark.strategies]\n{lines}")
    shell.environment["PYTHONPATH"] += f":{shell.folder / 'site'}"


@pytest.mark.parametrize("kind", ["imputer", "estimator", "layer"])
def test_a_generated_plugin_keeps_the_contract_and_beats_the_constant(kind, tmp_path):
    file = write_plugin("my-idea", kind, tmp_path)
    missmark.check_strategy(file)
    results = run(
        suite(["constant"], splits=1), tmp_path / "run", plugins=[file], only="my-idea,constant"
    )
    assert results.set_index("strategy")["rmse"].idxmin() == "my-idea"
    del sys.modules["my_idea"]


def test_a_generated_package_passes_its_test_and_is_found_once_installed(shell):
    shell("missmark", "new", "my-idea")
    assert "1 passed" in shell(sys.executable, "-m", "pytest", "my-idea")
    project = tomllib.loads((shell.folder / "my-idea/pyproject.toml").read_text())["project"]
    install(shell, "missmark_my_idea", project["entry-points"]["missmark.strategies"])
    (shell.folder / "my-idea/my_idea.py").rename(shell.folder / "site/my_idea.py")
    assert "Fill each hole with a quantile" in shell("missmark", "list", "strategies")
    assert "exists already" in shell("missmark", "new", "my-idea", status=2)


@pytest.mark.parametrize("name", ["../up", "Caps", "class", "numpy", "mice"])
def test_a_name_that_would_break_or_shadow_something_is_refused(name, tmp_path):
    with pytest.raises(InputError, match=name):
        write_plugin(name, "imputer", tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_broken_package_stops_nothing_else_and_a_shared_name_is_an_error(shell):
    for module, name in (("good", "good"), ("one", "twin"), ("two", "twin")):
        shell.write(f"site/{module}.py", MINIMAL.format(name=name))
    shell.write("site/broken.py", "import a_library_that_is_absent")
    install(shell, "first", {"good": "good", "broken": "broken", "twin": "one"})
    install(shell, "second", {"twin": "two"})
    assert "FAILED TO LOAD" in shell("missmark", "list", "strategies")
    command = (
        "missmark",
        "run",
        shell.write("s.yaml", SUITE | {"strategies": ["zero"]}),
        "--dry-run",
        "--only",
    )
    assert "1 to compute" in shell(*command, "good")
    assert "a_library_that_is_absent" in shell(*command, "broken", status=2)
    assert "two strategy plugins are named 'twin'" in shell(*command, "twin", status=2)


def test_a_plugin_cannot_take_a_built_in_name():
    with pytest.raises(InputError, match="two strategy plugins are named 'mice'"):
        missmark.strategy("mice")(ExtraTreesRegressor)


def test_classes_by_import_path_get_a_seed_and_the_half_of_a_pair_for_their_task(tmp_path):
    trees = {"params": {"n_estimators": 5}}
    pair = {
        "regression": "sklearn.ensemble.ExtraTreesRegressor",
        "classification": "sklearn.ensemble.ExtraTreesClassifier",
    }
    entries = [
        {"imputer": "sklearn.impute.KNNImputer", "params": {"n_neighbors": 3}, "name": "knn"},
        {"imputer": "sklearn.impute.SimpleImputer", "params": {"add_indicator": True}},
        {"estimator": pair, "name": "pair", **trees},
        {"estimator": pair["regression"], "name": "half", **trees},
    ]
    what = suite(entries, splits=1)
    what["datasets"].append("iris")
    results = run(what, tmp_path)
    skipped = results.query("status != 'ok'")
    assert skipped[["dataset", "strategy", "status"]].values.tolist() == [
        ["iris", "half", "skipped"]
    ]
    forests = results.query("dataset == 'table' and strategy in ('pair', 'half')")
    assert forests["rmse"].nunique() == 1


def test_a_plugin_gets_what_its_signature_asks_for_and_can_declare_its_tasks(tmp_path):
    given = {}

    @missmark.strategy("asks", tasks=["regression"])
    class Asks:
        def __init__(self, random_state, n_jobs=8):
            given.update(seed=random_state, n_jobs=n_jobs)

        def fit(self, x, y, levels, validation):
            given.update(levels=levels, rows=(len(x), len(validation[0])))

        def predict(self, x):
            return 0.0 * x[:, 0].astype(bool)

    what = suite(["asks"], table(100).assign(d=["p", "q"] * 50), splits=1)
    what["datasets"].append("iris")
    assert run(what, tmp_path)["message"].tolist() == ["", "asks does not do classification"]
    assert isinstance(given.pop("seed"), int)
    assert given == {"n_jobs": 1, "levels": (0, 0, 0, 2), "rows": (81, 9)}


def test_a_data_source_is_registered_like_a_strategy(tmp_path):
    from missmark.data.sources import SOURCES, load_datasets

    @missmark.source("made-up")
    class MadeUp:
        def __init__(self, **settings):
            self.rows = settings["made-up"]

        def load(self, loading):
            return load_datasets({"frame": table(self.rows), "target": "y"}, loading)

    try:
        results = run(suite(["zero"], datasets=[{"made-up": 200}], splits=1), tmp_path)
    finally:
        del SOURCES._classes["made-up"]
    assert results["n_test"].tolist() == [20]
