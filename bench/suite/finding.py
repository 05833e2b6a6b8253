"""Find the suite that a user means: by name, file or mapping, or made up around one table."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from missmark.core.errors import InputError, about, unknown
from missmark.data import catalogue
from missmark.suite.dataset_entries import spelled_out, with_changes
from missmark.suite.extending import extended, read_suite_file
from missmark.suite.schema import SuiteFile, validated
from missmark.suite.yaml_text import parse_yaml
from missmark.suites import TABLE_STRATEGIES, built_in_suites

SUITE_ENDINGS = (".yaml", ".yml")


def is_table(what: object) -> bool:
    if isinstance(what, str | Path):
        path = Path(what)
        return path.suffix.lower() not in ("", *SUITE_ENDINGS) and what not in built_in_suites()
    return not isinstance(what, Mapping)


def find_suite(what: Any, changes: Mapping[str, Any]) -> tuple[SuiteFile, Path]:
    """The suite with `changes` applied, and the folder where its relative paths start."""
    if isinstance(what, Mapping):
        return _changed(extended(what, Path.cwd()), "suite", changes), Path.cwd()
    path = built_in_suites().get(str(what)) or Path(what).expanduser()
    if not path.is_file():
        if path.is_dir():
            raise InputError(f"{what} is a folder: give a suite file or a table")
        if str(what) in catalogue.summaries():
            raise InputError(
                f"{what} is a data set: run a suite file that has `datasets: [{what}]`"
            )
        if path.suffix:
            raise InputError(f"no suite file {what}")
        raise unknown("suite", str(what), built_in_suites())
    with about(what):
        given = extended(read_suite_file(path), path.resolve().parent, (path.resolve(),))
        return _changed(given, path.stem, changes), path.resolve().parent


def _changed(given: Any, name: str, changes: Mapping[str, Any]) -> SuiteFile:
    if isinstance(given, Mapping):
        given = spelled_out(with_changes({"name": name, **given}, changes))
    return validated(SuiteFile, given)


def suite_around(
    table: Any, options: Mapping[str, Any], changes: Mapping[str, Any]
) -> tuple[SuiteFile, Path]:
    """The default suite for one file or DataFrame, read with the data source's `options`."""
    if "masks" in options:
        raise InputError("the keyword is mask, and takes one or a list")
    if isinstance(table, str | Path):
        path = Path(table).expanduser().absolute()
        name, entry, folder = (
            path.name.lstrip(".").partition(".")[0],
            {"path": path.name},
            path.parent,
        )
    else:
        name, entry, folder = "table", {"frame": table}, Path.cwd()
    if isinstance(test := options.get("test"), str | Path):  # a suite's paths start at its folder
        relative = os.path.relpath(Path(test).expanduser().resolve(), folder.resolve())
        options = {**options, "test": relative}
    suite = {"name": options.get("name", name), "datasets": [entry | dict(options)]}
    return _changed(suite | {"strategies": TABLE_STRATEGIES}, name, changes), folder


def parse_mask(given: str | Mapping[str, Any]) -> dict[str, Any]:
    """`mcar:0.3`, `none`, or an entry as a suite file has it."""
    if isinstance(given, Mapping):
        return dict(given)
    if given.lstrip().startswith("{"):
        with about("--mask"):
            return dict(parse_yaml(given))
    mechanism, _, rates = given.partition(":")
    with about("--mask"):
        return {"mechanism": mechanism} | ({"rate": parse_yaml(f"[{rates}]")} if rates else {})
