"""Move a finished report into its folder, replacing only files that an earlier report wrote."""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path

from missmark.core.errors import InputError
from missmark.leaderboard.merging.folders import REPORT_RECORD
from missmark.store.files import write_atomically


def install(draft: Path, out: Path) -> None:
    """Move the files of `draft` into `out`. Everything is checked before anything is written."""
    new = {
        path.relative_to(draft).as_posix(): _digest(path)
        for path in sorted(draft.rglob("*"))
        if path.is_file()
    }
    old = _earlier_files(out)
    for name in sorted(new.keys() - old):
        target = out / name
        blocked = any(p.exists() and not p.is_dir() for p in target.parents)
        if blocked or (target.exists() and not (target.is_file() and _digest(target) == new[name])):
            raise _in_the_way(target)
    for name in old - new.keys():
        (out / name).unlink()
        with suppress(OSError):  # the folder goes only if that emptied it
            (out / name).parent.rmdir()
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(draft / name, out / name)
    write_atomically(out / REPORT_RECORD, json.dumps({"files": new}, indent=1) + "\n")


def _earlier_files(out: Path) -> set[str]:
    """The files inside `out` that are still as the last report left them."""
    record = out / REPORT_RECORD
    if not record.exists():
        return set()
    try:
        files = json.loads(record.read_bytes())["files"].items()
    except (ValueError, LookupError, TypeError, AttributeError):
        raise _in_the_way(record) from None
    return {
        name
        for name, digest in files
        if (path := out / name).is_file()
        and path.resolve().is_relative_to(out.resolve())
        and _digest(path) == digest
    }


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _in_the_way(path: Path) -> InputError:
    return InputError(
        f"{path} would be overwritten, and it is not as a report left it; choose another --out"
    )
