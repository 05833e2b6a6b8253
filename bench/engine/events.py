"""What a running job tells the driver."""

from typing import Any, NamedTuple


class Finished(NamedTuple):
    key: str
    result: dict[str, Any]


Event = Finished | float
"""A number is the seconds within which the next event is due, under a time-out."""
