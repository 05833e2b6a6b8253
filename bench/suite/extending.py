"""`extends`: a suite that takes from another every key that it does not give itself."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from missmark.core.errors import InputError, about, unknown
from missmark.suite.dataset_entries import with_changes
from missmark.suite.yaml_text import MOST_BYTES, parse_yaml
from missmark.suites import built_in_suites

NOT_INHERITED = ("name", "description")
PATH_KEYS = ("path", "images", "test")


def read_suite_file(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return parse_yaml(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(str(error.strerror)) from None


def extended(given: Any, folder: Path, below: tuple[Path, ...] = ()) -> Any:
    """The suite with its parent's keys filled in. Its relative paths all start at `folder`."""
    if not isinstance(given, Mapping) or "extends" not in given:
        return given
    own, name = {key: given[key] for key in given if key != "extends"}, str(given["extends"])
    path = (built_in_suites().get(name) or folder / Path(name).expanduser()).resolve()
    with about(f"extends {name}"):
        if path in below:
            raise InputError("the suites extend each other in a circle")
        if not path.is_file() and not path.suffix:
            raise unknown("suite", name, built_in_suites())
        parent = extended(read_suite_file(path), path.parent, (*below, path))
        if not isinstance(parent, Mapping):
            raise InputError(f"expected keys and values, got {parent!r:.60}")
    inherited = {key: value for key, value in parent.items() if key not in NOT_INHERITED}

    def moved(value: Any) -> Any:
        there = isinstance(value, str) and not Path(value).is_absolute() and path.parent / value
        return os.path.relpath(there, folder.resolve()) if there and there.exists() else value

    def with_paths_moved(entry: Any) -> Any:
        paths = [key for key in PATH_KEYS if key in entry] if isinstance(entry, Mapping) else []
        return {**entry, **{key: moved(entry[key]) for key in paths}} if paths else entry

    for key, move in (("plugins", moved), ("datasets", with_paths_moved)):
        if isinstance(inherited.get(key), list):
            inherited[key] = list(map(move, inherited[key]))
    return with_changes(inherited, own)
