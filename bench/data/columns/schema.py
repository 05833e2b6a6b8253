"""How a table's columns were read. A fitted model keeps this, and reads new rows by it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import TypeAdapter

if TYPE_CHECKING:
    import numpy as np

Kind = Literal["numbers", "categories", "presence", "empty"]
"""Of a `presence` column only the fact that a cell is filled in is used; of an `empty`, nothing."""
PRESENCE = ("empty", "filled in")
DateOrder = Literal["dmy", "mdy", "ymd"]
Part = Literal["date", "month", "weekday", "hour"]


@dataclass(frozen=True)
class DatePart:
    """How a feature is derived from a column of dates or times."""

    column: str
    part: Part
    order: DateOrder | None = None
    na: tuple[str, ...] = ()
    placeholders: tuple[str, ...] = ()
    """Days that stand for a hole, such as 9999-12-31, however they are written."""


@dataclass(frozen=True)
class Field:
    """How one feature column is read."""

    name: str
    kind: Kind
    levels: tuple[str, ...] = ()
    na: tuple[str, ...] = ()
    """The words and codes that mark a hole here, besides the usual ones."""
    open_ended: bool = False
    """Most cells had a level of their own, so new rows are expected to bring new levels."""
    date: DatePart | None = None
    never_negative: bool = False
    """Codes were looked for and no number was below zero, so in new rows -999 is a hole."""

    @property
    def column(self) -> str:
        """The table's column that the feature comes from."""
        return self.date.column if self.date else self.name

    @property
    def markers(self) -> list[str]:
        """All that is taken for a hole in that column, besides the usual."""
        return list((*self.date.na, *self.date.placeholders) if self.date else self.na)


@dataclass(frozen=True)
class Schema:
    fields: tuple[Field, ...]
    named: bool = True
    """False for an array, whose columns are known by their place."""
    decimal: str | None = None
    """The decimal mark that the table used. New rows may show that they use the other one."""
    decimal_given: bool = False
    """The user named the mark, so it holds whatever new rows suggest."""
    header: tuple[str, ...] = ()
    """Every column of the table in its own order, used or not."""
    target: str | None = None
    classes: tuple[bool | int | str, ...] = ()
    """The target's labels in their own type, in the order of their codes."""
    target_na: tuple[str, ...] = ()
    """The target's own markers of a hole."""
    left_out: dict[str, str] = field(default_factory=dict)
    """The columns that are not used, with the reason."""
    identifiers: tuple[str, ...] = ()
    """Those of them that tell which row or whose row it is."""

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.fields]

    @property
    def columns(self) -> list[str]:
        """The columns that new rows must have. One of dates may give several features."""
        return list(dict.fromkeys(each.column for each in self.fields))

    def read(self, table: Any) -> "np.ndarray":
        """A file, a frame or an array as float64 rows of numbers and level codes.

        Columns are found by name, and any others are ignored. A hole is NaN, as is a new level.
        """
        from missmark.data.columns.applying import read_by

        return read_by(self, table)

    def to_json(self) -> str:
        return TypeAdapter(Schema).dump_json(self).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        return TypeAdapter(cls).validate_json(text)
