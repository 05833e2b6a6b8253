"""How much model follows a strategy's handling of the holes."""

import re
from typing import Literal

from missmark.core.errors import InputError

Capacity = tuple[int, ...] | Literal["boosting", "cnn4", "cnn8"] | None
"""Hidden layers' widths (none for `linear`), a name, or None for a strategy with no network."""

CONVOLUTIONAL = ("cnn4", "cnn8")

MOST_UNITS = 8192
MOST_LAYERS = 64


def parse_capacity(given: object) -> Capacity:
    if given == "linear":
        return ()
    if given in ("boosting", *CONVOLUTIONAL):
        return given  # type: ignore[return-value]
    if isinstance(given, str) and re.fullmatch(r"\d{1,9}([x,]\d{1,9})*", given):
        given = [int(width) for width in re.split("[x,]", given)]
    widths = tuple(given) if isinstance(given, list | tuple) else (given,)
    if 0 < len(widths) <= MOST_LAYERS and all(
        hasattr(width, "__index__") and not isinstance(width, bool) and 0 < width <= MOST_UNITS
        for width in widths
    ):
        return tuple(map(int, widths))
    raise InputError(
        f"unknown capacity {given!r:.60}; valid choices: linear, boosting, a number of hidden "
        f"units from 1 to {MOST_UNITS}, a list of up to {MOST_LAYERS} such numbers, as in 50x50, "
        f"and for images {' and '.join(CONVOLUTIONAL)}"
    )


def capacity_label(capacity: Capacity) -> str:
    if not isinstance(capacity, tuple):
        return capacity or "none"
    return "x".join(map(str, capacity)) or "linear"
