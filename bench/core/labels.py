"""How results name a capacity and a line of the leaderboard. Reading these needs no plugin."""

import re

NO_LEARNER = "none"
"""The capacity of a strategy that is a whole model."""

MOST_UNITS = 8192
MOST_LAYERS = 64


def is_network(capacity: str) -> bool:
    """Whether the label is a size of the shared network, of which `linear` is the smallest."""
    return re.fullmatch(r"linear|cnn4|cnn8|\d+(x\d+)*", capacity) is not None


def entry_name(strategy: str, capacity: str) -> str:
    """A network's sizes share one line, and each other learner has its own: `mice+forest`."""
    return strategy if capacity == NO_LEARNER or is_network(capacity) else f"{strategy}+{capacity}"


def hidden_units(given: object) -> tuple[int, ...] | None:
    """The layers' widths, if a capacity is written as `50`, `[50, 50]` or `50x50`."""
    if isinstance(given, str) and re.fullmatch(r"\d{1,9}([x,]\d{1,9})*", given):
        given = [int(width) for width in re.split("[x,]", given)]
    widths = tuple(given) if isinstance(given, list | tuple) else (given,)
    valid = 0 < len(widths) <= MOST_LAYERS and all(
        hasattr(width, "__index__") and not isinstance(width, bool) and 0 < width <= MOST_UNITS
        for width in widths
    )
    return tuple(map(int, widths)) if valid else None


def network_label(given: object) -> str | None:
    """The label of a capacity as a suite writes it, or None if it is no size of the network."""
    if widths := hidden_units(given):
        return "x".join(map(str, widths))
    return given if isinstance(given, str) and is_network(given) else None
