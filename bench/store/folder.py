"""A run folder: the store, and the files that are made from it."""

import errno
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from missmark.core.errors import InputError
from missmark.store.columns import CELL
from missmark.store.database import Store, open_store
from missmark.store.environment import with_environments

if TYPE_CHECKING:
    import pandas as pd

STORE = "store.sqlite"
MANIFEST = "manifest.json"
RESULTS = "results.csv"
FAILURES = "failures.log"
PICTURES = "pictures.json"
HOLES = "holes.csv"
DERIVED = (RESULTS, PICTURES, FAILURES, HOLES, "leaderboard.csv", "leaderboard.md", "index.html")
DISK_TROUBLE = {
    errno.ENOSPC,
    errno.EDQUOT,
    errno.EFBIG,
    errno.EACCES,
    errno.EROFS,
    errno.EEXIST,
    errno.ENOTDIR,
}


def load_results(folder: str | Path) -> "pd.DataFrame":
    """One row a cell. For a run that is under way or was killed, the cells finished so far."""
    from missmark.store.files import read_results, to_frame

    folder = Path(folder).expanduser()
    # A run removes only the plain file, so beside a store a gzipped one may be out of date.
    file = plain_or_gzipped(folder / RESULTS)
    if file and (file.name == RESULTS or not (folder / STORE).exists()):
        return read_results(file)
    if not (folder / STORE).exists():
        raise InputError(f"{folder} is not a run folder: it has neither {RESULTS} nor {STORE}")
    with open_store(folder / STORE) as store:
        return to_frame(store.current_rows())


def plain_or_gzipped(path: Path) -> Path | None:
    return next(
        (each for each in (path, path.with_name(f"{path.name}.gz")) if each.is_file()), None
    )


def finished_keys(folder: Path, with_predictions: bool) -> set[str]:
    """Without making or changing anything."""
    if not (folder / STORE).exists():
        return set()
    with open_store(folder / STORE) as store:
        return store.done(with_predictions)


def seconds_taken(folder: Path) -> dict[str, float]:
    if not (folder / STORE).exists():
        return {}
    with open_store(folder / STORE) as store:
        return store.seconds_taken()


def read_notes(folder: Path) -> dict[str, str]:
    """What a run notes of this machine. The manifest is published, so it lacks these."""
    if not (folder / STORE).exists():
        return {}
    with open_store(folder / STORE) as store:
        return store.notes()


def suite_folder(folder: Path) -> Path | None:
    """Where the suite's relative paths started."""
    noted = read_notes(folder).get("suite_folder")
    return Path(noted) if noted and Path(noted).is_dir() else None


@contextmanager
def claimed(folder: Path) -> Iterator[Store]:
    """The folder's store, for this process alone."""
    if not (folder / STORE).exists():
        for name in (MANIFEST, *DERIVED):
            if (folder / name).exists():
                raise InputError(
                    f"{folder / name} would be overwritten, and the folder has no {STORE} "
                    "to rebuild it from; choose another --out"
                )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=0), open_store(folder / STORE) as store:
            yield store
    except Timeout:
        raise InputError(
            f"another run is using {folder}; wait for it, or choose another --out"
        ) from None
    except OSError as error:
        if error.errno not in DISK_TROUBLE:
            raise
        raise InputError(
            f"cannot write to {folder}: {error.strerror}. No finished result is lost."
        ) from None


def begin(folder: Path, manifest: dict[str, Any]) -> None:
    """Take away the files of the previous suite, which the new manifest does not describe."""
    for name in DERIVED:
        (folder / name).unlink(missing_ok=True)
    write_manifest(folder, manifest)


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    from missmark.store.files import write_atomically

    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1) + "\n")


def export(
    folder: Path, store: Store, manifest: dict[str, Any]
) -> tuple["pd.DataFrame", dict[str, Any], list[dict[str, Any]]]:
    """Write the store's current results, manifest and pictures, and return them."""
    from missmark.store.files import to_frame, write_atomically, write_results

    rows = list(store.current_rows())
    manifest = with_environments(
        manifest, {(row["strategy"], row["environment"]) for row in rows if row["status"] == "ok"}
    )
    write_manifest(folder, manifest)
    pictures = [{k: row[k] for k in CELL} | row["pictures"] for row in rows if row.get("pictures")]
    results = to_frame(rows)
    write_results(results, folder / RESULTS)
    if pictures:
        write_atomically(folder / PICTURES, json.dumps(pictures, separators=(",", ":")))
    failures = [
        ", ".join(f"{name} {row[name]}" for name in CELL)
        + f"\n{row.get('traceback', row['message'])}\n"
        for row in rows
        if row["status"] in ("failed", "timeout")
    ]
    if failures:
        write_atomically(folder / FAILURES, "\n".join(failures))
    return results, manifest, pictures
