"""Every result that a run folder has ever had, in SQLite. Nothing is deleted from it."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from missmark.core.errors import InputError
from missmark.store.columns import CELL, FORMAT_VERSION, OUTCOME, timed_out
from missmark.store.predictions import HELD_OUT_ROW, HeldOut, Predictions, RowNames

TABLES = {
    # A status of "borrowed" marks a row that came from other results, under `--against`.
    "results": "key TEXT PRIMARY KEY, status TEXT NOT NULL, row TEXT NOT NULL",
    "predictions": "key TEXT PRIMARY KEY, trial TEXT, validation BLOB, test BLOB",
    "held_out": "trial TEXT PRIMARY KEY, validation BLOB, test BLOB, n_classes, centre, scale",
    "notes": "name TEXT PRIMARY KEY, text TEXT NOT NULL",
    # These two describe the suite as it was last run, under the names that it gave.
    "current": f"position INTEGER PRIMARY KEY, key TEXT, {', '.join(CELL)}",
    "datasets": "name TEXT PRIMARY KEY, row_numbers BLOB, classes TEXT",
}

CellName = tuple[Any, ...]
"""The values of the columns in `CELL`."""


class Finished(NamedTuple):
    """A cell's outcome, as a job sends it."""

    key: str
    result: dict[str, Any]
    trial_key: str = ""
    predictions: Predictions | None = None
    held_out: HeldOut | None = None
    """A job sends this once for each trial."""


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def done(self, with_predictions: bool) -> set[str]:
        """The keys of the cells that need no computing. Failed and borrowed rows do not count."""
        query = "SELECT key FROM results WHERE status = 'skipped' OR status = 'ok'"
        if with_predictions and self._has("predictions"):
            query += " AND key IN (SELECT key FROM predictions)"
        return {key for (key,) in self._connection.execute(query)}

    def seconds_taken(self) -> dict[str, float]:
        """By key, the time of each cell that was computed here, with that of its shared fits."""
        found = self._connection.execute("SELECT key, row FROM results WHERE status = 'ok'")
        rows = ((key, json.loads(row)) for key, row in found)
        return {key: row["fit_seconds"] + row["predict_seconds"] for key, row in rows}

    def add(self, cells: Sequence[Finished], borrowed: bool = False) -> None:
        with self._connection:
            self._insert(
                "results",
                [
                    (c.key, "borrowed" if borrowed else c.result["status"], json.dumps(c.result))
                    for c in cells
                ],
            )
            self._insert(
                "predictions",
                [(c.key, c.trial_key, *c.predictions) for c in cells if c.predictions],
            )
            self._insert(
                "held_out", [(c.trial_key, *_as_stored(c.held_out)) for c in cells if c.held_out]
            )

    def begin(
        self, cells: Sequence[tuple[Any, ...]], datasets: Mapping[str, RowNames], **notes: str
    ) -> None:
        """Make these the current cells, each given as its key and then its name."""
        with self._connection:
            # Rows are JSON, so a store of an earlier format only gains tables.
            self._connection.execute("BEGIN")
            for table in ("current", "datasets"):
                self._connection.execute(f"DROP TABLE IF EXISTS {table}")
            _create_tables(self._connection)
            self._insert("current", [(None, *cell) for cell in cells])
            self._insert(
                "datasets",
                [
                    (
                        name,
                        None if rows is None else rows.astype("<i8").tobytes(),
                        json.dumps(classes),
                    )
                    for name, (rows, classes) in datasets.items()
                ],
            )
            self._insert("notes", list(notes.items()))

    def narrow(self, keys: set[str]) -> None:
        """Leave only these among the current cells. The others' results stay stored."""
        with self._connection:
            current = self._connection.execute("SELECT position, key FROM current").fetchall()
            others = [(position,) for position, key in current if key not in keys]
            self._connection.executemany("DELETE FROM current WHERE position = ?", others)

    def notes(self) -> dict[str, str]:
        return dict(self._connection.execute("SELECT name, text FROM notes"))

    def row_names(self) -> dict[str, RowNames]:
        stored = self._connection.execute("SELECT * FROM datasets") if self._has("datasets") else ()
        return {
            name: RowNames(rows and np.frombuffer(rows, "<i8"), tuple(json.loads(classes)))
            for name, rows, classes in stored
        }

    def predictions(
        self, wanted: Callable[[CellName], bool]
    ) -> Iterator[tuple[CellName, HeldOut, Predictions]]:
        """The name, held-out rows and predictions of each `wanted` current cell that has any."""
        if not self._has("predictions"):
            return

        @cache
        def held_out(trial: str) -> HeldOut:
            query = "SELECT * FROM held_out WHERE trial = ?"
            _, validation, test, *rest = self._connection.execute(query, (trial,)).fetchone()
            rows = np.frombuffer(validation, HELD_OUT_ROW), np.frombuffer(test, HELD_OUT_ROW)
            return HeldOut(*rows, *rest)

        query = (
            f"SELECT {', '.join(CELL)}, trial, validation, test "
            "FROM current JOIN predictions USING (key) ORDER BY position"
        )
        for *name, trial, validation, test in self._connection.execute(query):
            if wanted(tuple(name)):
                yield tuple(name), held_out(trial), Predictions(validation, test)

    def current_strategies(self) -> set[str]:
        query = "SELECT DISTINCT strategy FROM current JOIN results USING (key)"
        return {name for (name,) in self._connection.execute(query)}

    def current_rows(self) -> Iterator[dict[str, Any]]:
        """The current cells' results. One that took longer than now allowed becomes a time-out."""
        timeout = float(self.notes().get("timeout", "inf"))
        query = "SELECT row, current.* FROM current JOIN results USING (key) ORDER BY position"
        found = self._connection.execute(query)
        columns = [column[0] for column in found.description]
        for values in found:
            names = {
                name: value for name, value in zip(columns, values, strict=True) if name in CELL
            }
            result = json.loads(values[0]) | names
            if result["status"] == "ok" and result["longest_seconds"] > timeout:
                result = {k: v for k, v in result.items() if k not in OUTCOME} | timed_out(timeout)
            yield result

    def _has(self, table: str) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?"
        return self._connection.execute(query, (table,)).fetchone() is not None

    def _insert(self, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
        if rows:
            blanks = ", ".join("?" * len(rows[0]))
            self._connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({blanks})", rows)


def _as_stored(rows: HeldOut) -> tuple[Any, ...]:
    return rows.validation.tobytes(), rows.test.tobytes(), rows.n_classes, rows.centre, rows.scale


def _create_tables(connection: sqlite3.Connection) -> None:
    for name, columns in TABLES.items():
        connection.execute(f"CREATE TABLE IF NOT EXISTS {name} ({columns})")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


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
            with connection:
                connection.execute("BEGIN")
                _create_tables(connection)
        yield Store(connection)
    except sqlite3.DatabaseError as error:
        raise InputError(f"cannot use the store {path}: {error}{_remedy(error)}") from None
    finally:
        if connection:
            connection.close()


def _remedy(error: sqlite3.DatabaseError) -> str:
    """Advice by error code, since SQLite says "disk I/O error" of a lock, a read or a quota."""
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
