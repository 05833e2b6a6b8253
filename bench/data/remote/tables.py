"""Downloads as raw tables."""

import re

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.data.columns.holes import NEVER_LEVELS
from missmark.data.raw import Raw
from missmark.data.remote import clients
from missmark.data.remote.server import Server


def openml_table(server: Server, id: int) -> Raw:
    source = f"OpenML data set {id}"
    about = server.get(clients.description, id, f"the description of {source}").about
    frame = server.get(clients.cells, id, f"{source} ({about['name']})", large=True).frame
    return Raw(frame, source=source, published=True, **about)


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


def _declared(cells: pd.Series) -> pd.Series:
    """UCI's files are plain CSV, so a categorical column still has its markers of holes."""
    return cells.mask(cells.str.strip().isin(NEVER_LEVELS)).astype("category")
