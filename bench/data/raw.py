"""A table as it arrives from a file, a frame or a server, before its columns have types."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from missmark.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


@dataclass
class Raw:
    frame: "pd.DataFrame"
    name: str = "table"
    source: str = ""
    credit: str = ""
    notes: list[str] = field(default_factory=list)
    delimiter: str | None = None
    """Between the fields of a text file."""
    targets: list[str] = field(default_factory=list)
    """What the publisher says is to be predicted."""
    unwanted: dict[str, str] = field(default_factory=dict)
    """Columns that are not to be features, with the reason."""
    roles: np.ndarray | None = None
    """As in `Table`."""
    published: bool = False
    """The user cannot mend this table, so an unreadable feature is left out, not refused."""


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Say where the bad input is: in which file, or which column."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
