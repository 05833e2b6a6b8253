import pytest
from problems import run

import missmark
from missmark.core.errors import InputError
from missmark.data.sources import Loading
from missmark.suite.finding import find_suite
from missmark.suite.suite import resolve
from missmark.suite.yaml_text import parse_yaml
from missmark.suites import CORE_STRATEGIES, REFERENCES, built_in_suites

IRIS = "datasets: [iris]\n"
BOMB = "a: &a [1,1,1,1,1,1,1,1,1]\n" + "".join(
    f"{new}: &{new} [{', '.join(['*' + old] * 9)}]\n"
    for old, new in zip("abcdefghij", "bcdefghijk", strict=True)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected keys and values"),
        ("datasets: [iris", "line 1: not valid YAML"),
        ("splits: 2", "datasets: Field required"),
        (IRIS + "split: 2", "unknown key 'split' .did you mean 'splits'"),
        (IRIS + "splits: 0", "splits: .* got 0"),
        (IRIS + "splits: 2\nsplits: 3", "line 3: 'splits' is repeated"),
        (IRIS + "seed: !!python/object/apply:os.getcwd []", "not valid YAML"),
        (BOMB, "expands to more than"),
        ("a: &a [*a]", "expands to more than"),
        ("[" * 5000, "nested too deeply"),
        ("datasets: [irs]", "did you mean 'iris'"),
        ("datasets: [iris, iris]", "'iris' appears 2 times"),
        ("datasets: [{path: absent.csv, target: y}]", "absent.csv"),
        (IRIS + "metric: rmse", "valid choices: nll, accuracy, auc"),
        (IRIS + "capacities: [0]", "capacities: unknown capacity 0"),
        (IRIS + "capacities: [4, [4]]", "'4' appears 2 times"),
        (
            IRIS + "capacities: [boosting]\nstrategies: [neumiss]",
            "none of the capacities can follow neumiss",
        ),
        (IRIS + "masks: [{mechanism: mcr, rate: 0.1}]", "masks: .*did you mean 'mcar'"),
        (IRIS + "masks: [{mechanism: mcar, rate: 0.1, columns: [x]}]", "'iris'.*column 'x'"),
        (IRIS + "strategies: [mise]", "did you mean 'mice'"),
        (IRIS + "strategies: [mice, {use: mice}]", "give each its own name"),
        (IRIS + "strategies: [{use: mice, sweeps: 3}]", "unknown key 'sweeps'.*params"),
        (IRIS + "strategies: [{use: mice, params: {sweeps: 0}}]", "'mice': sweeps: .* than 0"),
        (IRIS + "strategies: [{use: neumiss, tune: {depth: [1, deep]}}]", "depth: .*'deep'"),
        (IRIS + "strategies: [{use: neumiss, tune: {depth: []}}]", "from 1 to 1000"),
        (IRIS + "strategies: [{use: mice, params: {sweeps: 1}, tune: {sweeps: [2]}}]", "both set"),
        (IRIS + "strategies: [{use: pattern-ols, training: {rate: 1}}]", "a whole model"),
        (IRIS + "strategies: [{use: zero, training: {epochs: 1}}]", "max_steps"),
        (IRIS + "strategies: [{imputer: os.system}]", "os.system is not an imputer"),
        (IRIS + "strategies: [{estimator: sklearn.impute.KNNImputer}]", "not an estimator"),
        (IRIS + "strategies: [{estimator: absent.Model}]", "cannot import absent.Model"),
        (IRIS + "description: 2024-02-30", "not valid YAML: day"),
        (IRIS + "strategies: [sklearn.impute.KNNImputer]", "write an import path as"),
        (IRIS + "strategies: [{use: gradient-boosting, indicator: true}]", "already uses the mask"),
        (IRIS + "plugins: [absent.py]", "no plugin file"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_names_the_file_and_the_cause_before_anything_is_written(text, message, tmp_path):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=f"mine.yaml: .*{message}"):
        run(tmp_path / "mine.yaml", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_too_large_a_grid_is_refused(tmp_path):
    masks = [{"mechanism": "mcar", "rate": [n / 100 for n in range(1, 90)]}]
    with pytest.raises(InputError, match="the limit is 2,000,000"):
        run({"datasets": ["iris"], "splits": 10_000, "masks": masks}, tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_is_read_as_people_save_it(encoding):
    assert parse_yaml("name: é\r\nrate: 1e-3\r\n".encode(encoding)) == {"name": "é", "rate": 0.001}


def test_a_suite_without_strategies_has_the_eleven_and_the_references(tmp_path):
    suite = resolve(find_suite({"datasets": ["iris"]}, {})[0], Loading(tmp_path))
    assert len(CORE_STRATEGIES) == 11
    assert list(suite.strategies) == [*CORE_STRATEGIES, *REFERENCES]


@pytest.mark.parametrize("name", built_in_suites())
def test_built_in_suites_are_valid(name, capsys, tmp_path):
    file, _ = find_suite(name, {})
    assert file.name == name
    assert file.description
    if name == "quick" or "simulate" in file.datasets[0]:
        missmark.run(name, dry_run=True, out=tmp_path)
        assert "0 already done" in capsys.readouterr().out


def test_a_suites_name_cannot_lead_out_of_the_runs_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run({"name": "../../x y", "datasets": ["iris"], "splits": 1, "strategies": ["constant"]}, None)
    assert [path.name for path in (tmp_path / "runs").iterdir()] == ["x-y"]
