"""How results name a capacity and a line of the leaderboard. Reading these needs no plugin."""

import re

NO_LEARNER = "none"
"""The capacity of a strategy that is a whole model."""


def is_network(capacity: str) -> bool:
    """Whether the label is a size of the shared network, of which `linear` is the smallest."""
    return re.fullmatch(r"linear|cnn4|cnn8|\d+(x\d+)*", capacity) is not None


def entry_name(strategy: str, capacity: str) -> str:
    """A network's sizes share one line, and each other learner has its own: `mice+forest`."""
    return strategy if capacity == NO_LEARNER or is_network(capacity) else f"{strategy}+{capacity}"
