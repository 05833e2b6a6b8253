import os
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from openml_server import API, ERROR_PAGE, SILENCE

from missmark.core.errors import InputError
from missmark.data.remote.cache import cache_folder
from missmark.data.sources import load_datasets


def cached_files():
    return [path for path in cache_folder().rglob("*") if path.is_file()]


def test_a_data_set_is_fetched_once(load, server, visits, said):
    extra = visits.assign(key=np.arange(60) * 1.5, leak=visits.y)
    server.add_dataset(
        1, extra, "y", "visits", parquet=True, row_id_attribute="key", ignore_attribute="leak"
    )
    table = load(openml=np.int64(1))
    assert (table.name, list(table.left_out)) == ("visits", ["key", "leak"])
    assert table.fingerprint == load(frame=visits, target="y").fingerprint
    assert [path for path in server.requests if not path.startswith(API)] == ["/arff/1.arff"]
    assert "Fetching OpenML data set 1 (visits)" in said
    server.requests.clear()
    assert load(openml=1).describe() == table.describe()
    assert server.requests == []
    members = {name for path in cached_files() for name in ZipFile(path).namelist()}
    assert members == {"about.json", "cells.parquet"}


def test_a_published_feature_is_not_left_out_for_its_name(load, server, visits):
    server.add_dataset(1, visits.assign(manager_id=np.arange(60) % 25 * 7), "y")
    assert load(openml=1).left_out == {}


def test_a_task_has_its_own_target_and_on_request_its_own_splits(load, server, visits):
    server.add_dataset(1, visits, "y")
    server.add_task(11, 1, target="cost", folds=3)
    assert len(load(openml_task=11).sample(0, 1).test) == 5
    table = load(openml_task=11, splits="task")
    assert (table.target, table.task, list(table.left_out)) == ("cost", "regression", ["y"])
    sample = table.sample(0, 1)
    np.testing.assert_array_equal(sample.y[sample.test], visits.cost[1::3].dropna())
    assert sorted([*sample.train, *sample.validation, *sample.test]) == list(range(51))
    with pytest.raises(InputError, match="has 3 splits"):
        table.sample(0, 3)


def test_a_suite_skips_unusable_members_and_runs_again_offline(loading, server, visits):
    server.add_dataset(1, visits, "y")
    server.add_dataset(2, visits[:5], "y")
    server.add_dataset(3, visits.assign(wide=1.5), "y")
    for task, dataset in [(11, 1), (12, 2), (13, 404), (14, 3)]:
        server.add_task(task, dataset)
    server.add_task(15, 1, kind="clustering")
    server.add_task(16, 1, target="age")
    server.add_suite(9, [11, 12, 13, 14, 15, 16], alias="small")
    entry = {"openml_suite": "small", "max_rows": 40, "max_features": 4}
    tables = load_datasets(entry, loading)
    assert [(t.name, t.shape[0]) for t in tables] == [("table1-11", 40), ("table1-16", 40)]
    reasons = {12: "too few", 13: "Unknown id", 14: "max_features", 15: "neither"}
    assert (len(loading.skipped), loading.unavailable) == (len(reasons), {})
    assert all(why in loading.skipped[f"OpenML task {id}"] for id, why in reasons.items())
    assert "/arff/3.arff" not in server.requests  # too wide by its description
    server.stop()
    assert [t.fingerprint for t in load_datasets(entry, loading)] == [t.fingerprint for t in tables]


def test_a_suite_with_no_usable_member_is_refused(loading, server):
    server.add_suite(9, [11, 12])
    with pytest.raises(InputError, match=r"none of its 2 tasks.*Unknown id"):
        load_datasets({"openml_suite": 9}, loading)


def test_a_damaged_cache_is_fetched_again_or_reported(load, server, visits, said):
    def damage():
        path = max(cached_files(), key=os.path.getsize)
        content = bytearray(path.read_bytes())
        content[len(content) // 2] ^= 1
        path.write_bytes(content)

    server.add_uci(1, visits, {"y": "Target"})
    first = load(uci=1)
    damage()
    assert load(uci=1).fingerprint == first.fingerprint
    assert "damaged" in said[-1]
    damage()
    server.stop()
    with pytest.raises(InputError, match=r"cannot reach.*the cached copy is damaged"):
        load(uci=1)


@pytest.mark.parametrize(
    ("entry", "route", "reply", "message"),
    [
        ({"openml": 2}, "", b"", "OpenML data set 2: .*Unknown id"),
        ({"openml_suite": 2}, "", b"", "OpenML suite 2: .*Unknown id"),
        ({"uci": 2}, "", b"", "UCI data set 2: .*Unknown id"),
        ({"openml": 1}, f"{API}/data/1", ERROR_PAGE, "error page"),
        ({"openml": 1}, f"{API}/data/1", (502, ERROR_PAGE), "error page"),
        ({"openml": 1}, "/arff/1.arff", ERROR_PAGE, "checksum"),
        ({"uci": 1}, "/api/dataset?id=1", ERROR_PAGE, "error page"),
        ({"uci": 1}, "/api/dataset?id=1", (500, ERROR_PAGE), "HTTP error 500"),
        ({"uci": 1}, "/uci/1.csv", ERROR_PAGE, "error page"),
    ],
)
def test_bad_replies_are_explained(load, server, visits, entry, route, reply, message):
    server.add_dataset(1, visits, "y")
    server.add_uci(1, visits, {"y": "Target"})
    server.replies[route] = reply
    with pytest.raises(InputError, match=message):
        load(**entry)
    assert not [path for path in cached_files() if not path.name.startswith("description")]


def test_a_silent_server_is_given_up_on(load, server, visits, monkeypatch):
    server.add_uci(1, visits, {"y": "Target"})
    server.replies["/api/dataset?id=2"] = SILENCE
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"within 0.2 s"):
        patch.setenv("MISSMARK_DOWNLOAD_TIMEOUT", "0.2")
        load(uci=2)
    assert load(uci=1).shape == (60, 4)


def test_uci_roles_and_types_are_followed(load, server, visits):
    frame = visits.assign(
        key=1.5, z=visits.age / 2, code=[1, 2, None] * 20, odd=["1.5", "2", "x"] * 20
    )
    roles = {"key": "ID", "y": "Target", "z": "Target"}
    server.add_uci(1, frame, roles, "Ward Visits", categorical=["code"])
    with pytest.raises(InputError, match="--target; choices: y, z"):
        load(uci=1)
    table = load(uci=1, target="y")
    levels = {column.name: column.levels for column in table.columns}
    assert (table.name, table.credit) == ("ward_visits", "A. Donor")
    assert list(table.left_out) == ["key", "z", "odd"]
    assert levels["code"] == ("1", "2")
    assert "None" in levels["pain"]


def test_the_cache_follows_the_environment(monkeypatch, tmp_path):
    monkeypatch.delenv("MISSMARK_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache_folder() == tmp_path / "missmark"
    monkeypatch.delenv("XDG_CACHE_HOME")
    assert cache_folder() == Path.home() / ".cache" / "missmark"


def test_recorded_replies(load, loading, server, shared_data):
    server.add_recordings(shared_data / "openml")
    tables = load_datasets({"openml_suite": 900001}, loading)
    assert {table.name: table.shape[0] for table in tables} == {
        "kr-vs-kp": 3196,
        "iris": 150,
        "anneal": 898,
        "cpu": 209,
    }
    assert len(load(openml_task=59, splits="task").sample(0, 0).test) == 15
    assert list(load(openml=62).left_out) == ["animal"]
    assert load(openml=40945).left_out["name"] == "free text"
    assert load(openml=42585).describe()["missing_rate"] > 0
    assert load(openml=292).shape == (85, 14)  # sparse ARFF
    with pytest.raises(InputError, match="--target; choices: amazed"):
        load(openml=40589)
