"""Servers that fail for a while, and files at a web address."""

import hashlib
import re
import ssl

import pytest
from openml_server import API, BUSY, CUT_SHORT, DROPPED, ERROR_PAGE, OVERLOADED, SILENCE

from missmark.core.errors import InputError, Unavailable
from missmark.data.remote import clients
from missmark.data.remote.cache import cache_folder, entry_path
from missmark.data.remote.failures import Passing, Unreachable, explained
from missmark.data.sources import Loading, load_datasets


def waits(said):
    return [float(wait) for wait in re.findall(r"again in (\S+) s", "\n".join(said))]


@pytest.fixture
def four_tasks(server, visits):
    for id in range(1, 5):
        server.add_dataset(id, visits, "y")
        server.add_task(10 + id, id)
    server.add_suite(9, [11, 12, 13, 14])
    return {"openml_suite": 9}


@pytest.fixture
def file(server, visits):
    content = server.replies["/files/visits.csv"] = visits.to_csv(index=False).encode()
    checksum = hashlib.sha256(content).hexdigest()
    return {"url": f"{server.url}/files/visits.csv", "sha256": checksum, "target": "y"}


@pytest.mark.parametrize(
    "reply", [BUSY, (504, b"Gateway Time-out"), (429, b""), DROPPED, CUT_SHORT]
)
@pytest.mark.parametrize("route", [f"{API}/data/1", "/arff", "/api/dataset", "/uci", "/files"])
def test_passing_failures_are_waited_out(load, server, visits, file, said, route, reply):
    server.add_dataset(1, visits, "y")
    server.add_uci(1, visits, {"y": "Target"})
    server.fail(4, reply, route)
    entries = {"/api/dataset": {"uci": 1}, "/uci": {"uci": 1}, "/files": file}
    assert load(**entries.get(route, {"openml": 1})).shape == (60, 4)
    assert waits(said) == [0.001, 0.002, 0.004, 0.008]


def test_error_107_is_overload_and_not_a_wrong_id(load, server, visits, said):
    server.add_dataset(1, visits, "y")
    server.fail(7, OVERLOADED)
    with pytest.raises(Unavailable, match=r"overloaded \(error 107\).*try again later"):
        load(openml=1)
    assert len(waits(said)) == 6
    assert load(openml=1).shape == (60, 4)


def test_a_wrong_id_is_the_users_to_mend_and_is_not_retried(load, server):
    with pytest.raises(InputError, match="check the id") as refusal:
        load(openml=1)
    assert (type(refusal.value), len(server.requests)) == (InputError, 1)


@pytest.mark.parametrize("reply", [DROPPED, (404, b"")])
def test_the_next_run_fetches_only_the_member_that_was_missed(
    loading, server, four_tasks, tmp_path, reply
):
    server.fail(99, reply, "/arff/2")
    assert [t.name for t in load_datasets(four_tasks, loading)] == ["table1", "table3", "table4"]
    assert (list(loading.unavailable), loading.skipped) == (["OpenML task 12"], {})
    server.fail(0, route="/arff/2")
    server.requests.clear()
    assert len(load_datasets(four_tasks, again := Loading(tmp_path))) == 4
    assert (server.requests, again.unavailable) == ([f"{API}/data/2", "/arff/2.arff"], {})


def test_a_cache_that_cannot_be_written_leaves_a_suite_incomplete(loading, server, four_tasks):
    folder = entry_path(server.url, "any").parent
    (folder / "cells-2.zip").mkdir(parents=True)
    assert len(load_datasets(four_tasks, loading)) == 3 and not loading.skipped
    assert "cannot write the cache" in loading.unavailable["OpenML task 12"]


def test_a_connection_that_breaks_under_https_is_tried_again():
    broken = ssl.SSLEOFError(ssl.SSL_ERROR_EOF, "EOF occurred in violation of protocol")
    assert type(explained(broken, "there")) is Passing
    assert type(explained(ssl.SSLCertVerificationError(1, "expired"), "there")) is Unreachable


def test_a_run_waits_for_a_failing_server_only_once(loading, load, server, four_tasks, said):
    server.fail(99, BUSY, f"{API}/task")
    assert load_datasets(four_tasks, loading) == []
    with pytest.raises(Unavailable):
        load(openml_task=11)
    assert (len(loading.unavailable), len(waits(said))) == (4, 6)


def test_a_user_who_is_offline_waits_less(load, server, said):
    server.stop()
    with pytest.raises(Unavailable, match="cannot reach"):
        load(uci=1)
    assert len(waits(said)) == 3


def test_a_silent_server_is_asked_only_twice(load, server, monkeypatch):
    monkeypatch.setattr(clients, "REPLY_SECONDS", 0.2)
    server.fail(99, SILENCE)
    for message in ["within 0.2 s", "within 0.2 s", "stopped answering"]:
        with pytest.raises(Unavailable, match=message):
            load(openml=1)


def test_plain_http_addresses_from_a_secure_server_are_secured():
    assert clients.secured("http://a/b?c=http://d", "https://a") == "https://a/b?c=http://d"


def test_a_file_is_fetched_once_and_again_if_damaged(load, server, visits, file, said):
    table = load(**file)
    assert (table.name, table.source) == ("visits", file["url"])
    assert table.fingerprint == load(frame=visits, target="y").fingerprint
    assert load(**file | {"sha256": file["sha256"].upper(), "target": "age"}).target == "age"
    assert len(server.requests) == 1
    next(cache_folder().rglob("visits.csv")).write_text("a,y\n1,2\n")
    assert load(**file).fingerprint == table.fingerprint
    assert "damaged" in said[-1]


def test_an_address_without_an_ending_takes_a_format_and_keeps_its_key(load, server, file):
    server.replies["/get/7?key=secret"] = server.replies["/files/visits.csv"]
    table = load(**file | {"url": f"{server.url}/get/7?key=secret", "format": "csv"})
    assert (table.name, table.source) == ("7", f"{server.url}/get/7")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sha256": "a" * 64}, "SHA-256 is [0-9a-f]{64}, not a{64}"),
        ({"sha256": "../abc"}, "64 hexadecimal digits"),
        ({"url": "{}/absent.csv"}, "HTTP error 404"),
        ({"url": "{}/page.csv"}, "it has changed"),
        ({"url": "{}/get/7"}, "give `format`"),
        ({"url": "visits.csv"}, "expected an http"),
        ({"url": "{}x/visits.csv"}, "expected an http"),
    ],
)
def test_a_wrong_address_or_checksum_is_refused(load, server, file, change, message):
    server.replies["/page.csv"] = ERROR_PAGE
    entry = file | {key: value.format(server.url) for key, value in change.items()}
    with pytest.raises(InputError, match=message) as refusal:
        load(**entry)
    assert type(refusal.value) is InputError
    assert not [path for path in cache_folder().rglob("*") if path.is_file()]
