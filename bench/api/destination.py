"""Choose a run's folder, so that one table's leaderboard never replaces another's unasked."""

import itertools
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from missmark.store.folder import STORE, read_notes
from missmark.suite.suite import Suite
from missmark.suites import built_in_suites

RUNS = Path("runs")


def subject_of(what: Any, suite: Suite, table_options: Mapping[str, Any]) -> str:
    """What a run is of. A file stays the same subject when it is edited."""
    if isinstance(what, str | Path):
        built_in = str(what) in built_in_suites()
        source = str(what) if built_in else _relative(Path(what))
        return json.dumps([source, table_options.get("target"), table_options.get("sheet")])
    if isinstance(what, Mapping):  # a suite that has a name is known by it
        return json.dumps([what.get("name") or sorted(each.fingerprint for each in suite.datasets)])
    return json.dumps([table_options.get("name") or suite.datasets[0].fingerprint])


def default_folder(suite: Suite, subject: str) -> Path:
    """`runs/NAME`, or the first of `runs/NAME-2` and so on that no other subject has."""
    name = re.sub(r"[^\w+-]+", "-", suite.file.name).strip("-")[:100] or "suite"
    folders = (RUNS / (f"{name}-{n}" if n > 1 else name) for n in itertools.count(1))
    return next(folder for folder in folders if not holds_another(folder, suite, subject))


def holds_another(folder: Path, suite: Suite, subject: str) -> bool:
    if not (folder / STORE).exists():
        return False
    notes = read_notes(folder)
    if "subject" in notes:
        return notes["subject"] != subject
    # Formats 1 and 2 noted only the folder of the table or suite file.
    built_in = json.loads(subject)[0] in list(built_in_suites())
    return not built_in and notes.get("suite_folder") not in (None, str(suite.loading.folder))


def _relative(path: Path) -> str:
    """From the working folder, so that a project can move together with its runs."""
    whole = path.expanduser().resolve()
    return os.path.relpath(whole) if whole.is_relative_to(Path.cwd()) else str(whole)
