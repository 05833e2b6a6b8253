"""Downloads as raw tables."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.data.columns.holes import NEVER_LEVELS
from missmark.data.raw import Raw
from missmark.data.remote import clients
from missmark.data.remote.cache import cache_folder
from missmark.data.remote.server import Server


def openml_table(server: Server, id: int) -> Raw:
    source, about = f"OpenML data set {id}", _description(server, id)
    frame = server.get(clients.cells, id, f"{source} ({about['name']})", large=True).frame
    return Raw(frame, source=source, published=True, **about)


def openml_width(server: Server, id: int, target: str) -> tuple[str, int]:
    """A data set's name and how many features it has, without fetching its cells."""
    about = _description(server, id)
    names = server.get(clients.column_names, id, f"the columns of OpenML data set {id}").about
    return about["name"], len(set(names["names"]) - {target, *about["targets"], *about["unwanted"]})


def _description(server: Server, id: int) -> dict[str, Any]:
    return server.get(clients.description, id, f"the description of OpenML data set {id}").about


def task_roles(server: Server, id: int, rows: int) -> np.ndarray:
    frame = server.get(clients.splits, id, f"the splits of OpenML task {id}", large=True).frame
    assert frame is not None
    if len(frame) > rows:
        raise InputError(f"its splits name {len(frame):,} rows, but the table has {rows:,}")
    return np.pad(frame.to_numpy(np.int8).T, [(0, 0), (0, rows - len(frame))])


def uci_table(server: Server, id: int) -> Raw:
    source = f"UCI data set {id}"
    entry = server.get(clients.uci, id, source, large=True)
    about, frame = dict(entry.about), entry.frame
    assert frame is not None
    for name in about.pop("categorical"):
        frame[name] = _declared(frame[name])
    about["name"] = re.sub(r"\W+", "_", about["name"].lower()).strip("_")
    return Raw(frame, source=source, published=True, **about)


def rdatasets_table(server: Server, id: str) -> Raw:
    source = f"Rdatasets {id}"
    return Raw(server.get(clients.rdatasets, id, source, large=True).frame, source=source)


def checked_file(server: Server, url: str, sha256: str, name: str) -> Path:
    """The cached file with this checksum, fetched first if it is absent or damaged."""
    import pooch

    path = cache_folder() / "downloads" / "sha256" / sha256 / name
    if not path.is_file() or pooch.file_hash(str(path)) != sha256:
        server.download(path, f"{name} from {server.address}", True, clients.save_file, url, sha256)
    return path


def _declared(cells: pd.Series) -> pd.Series:
    """UCI's files are plain CSV, so a categorical column still has its markers of holes."""
    return cells.mask(cells.str.strip().isin(NEVER_LEVELS)).astype("category")
