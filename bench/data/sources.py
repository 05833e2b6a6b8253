"""Turn an entry of a suite's `datasets` into data sets."""

import os
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from missmark.core.errors import InputError
from missmark.core.registry import Registry
from missmark.core.settings import configure
from missmark.data.table import Dataset

BUILT_IN = {
    "catalogue": "missmark.data.catalogue.source:CatalogueSource",
    "images": "missmark.data.images.source:ImageSource",
    "path": "missmark.data.own:FileSource",
    "frame": "missmark.data.own:FrameSource",
    "url": "missmark.data.url:URLSource",
    "openml": "missmark.data.repositories:OpenMLSource",
    "openml_task": "missmark.data.repositories:TaskSource",
    "openml_suite": "missmark.data.repositories:SuiteSource",
    "uci": "missmark.data.repositories:UCISource",
    "simulate": "missmark.data.simulations.source:Simulate",
}
SOURCES = Registry("data source", BUILT_IN, "missmark.sources")


@dataclass
class Loading:
    """What a source may use while it loads."""

    folder: Path
    """Relative paths start here."""
    say: Callable[[str], None] = lambda line: None
    """Show the user a line of progress."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Members of a collection that cannot be used, with the reason."""
    unavailable: dict[str, str] = field(default_factory=dict)
    """Data sets that the suite should have and could not get this time, with the reason."""
    failures: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Requests that a server has failed since its last answer, by address and kind of failure."""


def source[T](key: str) -> Callable[[type[T]], type[T]]:
    """A class decorator that registers a reader for the `datasets` entries that have this key.

    The entry's keys are the constructor's arguments, and `load(loading)` returns its data sets.
    """

    def register(cls: type[T]) -> type[T]:
        SOURCES.add(key, cls)
        return cls

    return register


def data_folder() -> Path | None:
    """Searched for a well-known data set before any download."""
    if not (setting := os.environ.get("MISSMARK_DATA")):
        return None
    if not (folder := Path(setting).expanduser()).is_dir():
        raise InputError(f"MISSMARK_DATA names {setting!r}, which is not a folder")
    return folder


def entry_label(entry: str | Mapping[str, Any]) -> str:
    """What to call an entry that has not been loaded."""
    if isinstance(entry, str):
        return entry
    source = next(f"{key} {entry[key]}" for key in SOURCES.names() if key in entry)
    return str(entry.get("name") or entry.get("catalogue") or source)


def load_datasets(entry: str | Mapping[str, Any], loading: Loading) -> list[Dataset]:
    settings = {"catalogue": entry} if isinstance(entry, str) else entry
    known = SOURCES.names()
    keys = [key for key in settings if key in known]
    if len(keys) != 1:
        raise InputError(f"a data set needs exactly one of these keys: {', '.join(known)}")
    return list(configure(SOURCES.get(keys[0]), settings).load(loading))
