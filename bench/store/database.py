"""Every result that a run folder has ever had, in SQLite. Nothing is deleted from it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from missmark.core.errors import InputError
from missmark.store.columns import FORMAT_VERSION, OUTCOME, timed_out

SCHEMA = f"""
BEGIN;
CREATE TABLE results (key TEXT PRIMARY KEY, status TEXT NOT NULL, row TEXT NOT NULL);
-- The cells of the suite as it was last run, under the names that it gave them.
CREATE TABLE current (position INTEGER PRIMARY KEY, key TEXT, dataset TEXT, strategy TEXT);
CREATE TABLE notes (name TEXT PRIMARY KEY, text TEXT NOT NULL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def done(self) -> set[str]:
        """A failure is kept, to be shown, but does not count as done."""
        query = "SELECT key FROM results WHERE status IN ('ok', 'skipped')"
        return {key for (key,) in self._connection.execute(query)}

    def add(self, rows: Iterable[tuple[str, dict[str, Any]]]) -> None:
        with self._connection:
            self._connection.executemany(
                "INSERT OR REPLACE INTO results VALUES (?, ?, ?)",
                ((key, row["status"], json.dumps(row)) for key, row in rows),
            )

    def begin(self, cells: Iterable[tuple[str, str, str]], **notes: str) -> None:
        """Make these the current cells, each given as key, data set and strategy."""
        with self._connection:
            self._connection.execute("DELETE FROM current")
            # Rows are JSON, so those of format 1 need no change.
            self._connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            self._connection.executemany("INSERT INTO current VALUES (NULL, ?, ?, ?)", cells)
            self._connection.executemany(
                "INSERT OR REPLACE INTO notes VALUES (?, ?)", notes.items()
            )

    def note(self, name: str) -> str | None:
        found = self._connection.execute(
            "SELECT text FROM notes WHERE name = ?", (name,)
        ).fetchone()
        return found[0] if found else None

    def current_strategies(self) -> set[str]:
        query = "SELECT DISTINCT strategy FROM current JOIN results USING (key)"
        return {name for (name,) in self._connection.execute(query)}

    def current_rows(self) -> Iterator[dict[str, Any]]:
        """A result that took longer than the suite now allows is shown as a time-out."""
        timeout = float(self.note("timeout") or "inf")
        query = (
            "SELECT row, dataset, strategy FROM current JOIN results USING (key) ORDER BY position"
        )
        for row, dataset, strategy in self._connection.execute(query):
            result = json.loads(row) | {"dataset": dataset, "strategy": strategy}
            if result["status"] == "ok" and result["longest_seconds"] > timeout:
                result = {k: v for k, v in result.items() if k not in OUTCOME} | timed_out(timeout)
            yield result


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    """Open the store, or make it. The default rollback journal also works on network disks."""
    connection = None
    try:
        connection = sqlite3.connect(path, timeout=60)
        connection.execute("PRAGMA trusted_schema = OFF")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path} has format {version}, from a newer Missmark; this one reads up to "
                f"format {FORMAT_VERSION}. Upgrade Missmark to open it."
            )
        if version == 0:
            connection.executescript(SCHEMA)
        yield Store(connection)
    except sqlite3.DatabaseError as error:
        raise InputError(f"cannot use the store {path}: {error}{_remedy(error)}") from None
    finally:
        if connection:
            connection.close()


def _remedy(error: sqlite3.DatabaseError) -> str:
    """SQLite calls a failed lock, a failed read and a quota all "disk I/O error"."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        remedy = "close the other program that has it open"
    elif name.startswith("SQLITE_IOERR") and name.endswith("LOCK"):
        remedy = "this disk cannot lock files, as some network disks cannot, so move the folder"
        remedy += " to a local disk and name it with --out"
    elif name in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC"):
        remedy = "the disk may be full, so free some space"
    elif name.startswith("SQLITE_IOERR"):
        remedy = "check the disk and the connection to it"
    else:
        return ""
    return f" ({name}). Finished results are safe; {remedy}, then run the command again."
