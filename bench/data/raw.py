"""A table as it arrives from a file, a frame or a server, before its columns have types."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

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
