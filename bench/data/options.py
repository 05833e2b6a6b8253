"""The settings that data sources share."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from missmark.data.columns.schema import DateOrder
from missmark.data.splits import FEWEST_ROWS
from missmark.data.table import Task

NO_GROUPS = "none"


def _listed(value: object) -> object:
    """Let `drop: id` stand for `drop: [id]`."""
    if value is None:
        return ()
    return [value] if isinstance(value, str | int | float) else value


Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]
RowCap = Annotated[int, Field(ge=FEWEST_ROWS)] | None


@dataclass(kw_only=True)
class Options:
    """How to turn a frame of cells into a table."""

    target: str | None = None
    task: Task | None = None
    drop: Names = ()
    categorical: Names = ()
    numeric: Names = ()
    """Columns to keep as numbers just as they are written: nothing about them is guessed."""
    na: Names = ()
    """More markers of a hole. With the empty string among them, no other level or code is one."""
    decimal: Literal[".", ","] | None = None
    dates: DateOrder | None = None
    """The order of day, month and year, where the cells leave it open."""
    group: str | None = None
    """The column whose equal values stay on one side of a split; `NO_GROUPS` splits row by row."""
    time: str | None = None
    """The column that orders the rows, so that every split tests on rows later than it learns."""
    weight: str | None = None
    name: str | None = None
    max_rows: RowCap = None
