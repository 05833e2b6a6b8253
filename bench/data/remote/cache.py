"""Downloads kept on disk. An entry is a zip of JSON and Parquet: checksums, and no pickles."""

import json
import os
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile, ZipFile

import pandas as pd
import pyarrow as pa

from missmark.data.formats.files import read_parquet

# A damaged zip header can ask for a password or an unknown compression, hence RuntimeError.
DAMAGE = (BadZipFile, KeyError, ValueError, EOFError, OSError, RuntimeError, zlib.error)


@dataclass
class Entry:
    about: dict[str, Any]
    frame: pd.DataFrame | None = None


def cache_folder() -> Path:
    shared = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.environ.get("MISSMARK_CACHE") or f"{shared}/missmark").expanduser().absolute()


def entry_path(server: str, key: str) -> Path:
    """Ids mean different things on different servers, so each server has its own folder."""
    host, name = (re.sub(r"[^\w.-]+", "_", part) for part in (server.partition("://")[2], key))
    return cache_folder() / "downloads" / host / f"{name}.zip"


def write_entry(path: Path, entry: Entry) -> None:
    """All or nothing, so that runs which share the cache never see half an entry."""
    with TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        with ZipFile(draft, "w") as archive:
            archive.writestr("about.json", json.dumps([entry.about, entry.frame is not None]))
            if entry.frame is not None:
                archive.writestr("cells.parquet", entry.frame.to_parquet())
        draft.replace(path)


def read_entry(path: Path) -> Entry | None:
    """None if the entry is absent or damaged."""
    try:
        with ZipFile(path) as archive:
            about, has_cells = json.loads(archive.read("about.json"))
            if not has_cells:
                return Entry(about)
            return Entry(about, read_parquet(pa.BufferReader(archive.read("cells.parquet"))))
    except DAMAGE:
        return None
