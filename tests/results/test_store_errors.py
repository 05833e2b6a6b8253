import sqlite3
from contextlib import closing

import pytest

from missmark.core.errors import InputError
from missmark.store.database import open_store


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("SQLITE_IOERR_LOCK", "local disk"),
        ("SQLITE_IOERR_RDLOCK", "local disk"),
        ("SQLITE_IOERR_CHECKRESERVEDLOCK", "local disk"),
        ("SQLITE_IOERR_READ", "check the disk"),
        ("SQLITE_IOERR_WRITE", "free some space"),
        ("SQLITE_FULL", "free some space"),
    ],
)
def test_only_a_failed_write_is_blamed_on_a_full_disk(tmp_path, name, remedy):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorname = name
    with pytest.raises(InputError, match=remedy) as refusal, open_store(tmp_path / "store"):
        raise error
    assert ("space" in str(refusal.value)) == ("space" in remedy)


def test_a_store_that_another_program_has_locked_says_so(tmp_path, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda path, **_: connect(path, timeout=0))
    with closing(connect(tmp_path / "store")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(InputError, match="the other program"), open_store(tmp_path / "store"):
            pass
