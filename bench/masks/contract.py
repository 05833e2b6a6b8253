"""What a mechanism is given and what it must do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from missmark.contract.layout import ImageShape
from missmark.data.table import Column
from missmark.errors import InputError
from missmark.registry import Registry

T = TypeVar("T")

MECHANISMS = Registry("mechanism", "mechanism", ["missmark.masks"], "missmark.mechanisms")


@dataclass(frozen=True, eq=False)
class Rows:
    """Some rows of a table, in their own units."""

    x: np.ndarray
    """NaN is one of the table's own holes; a categorical cell holds its level's code."""
    y: np.ndarray
    columns: tuple[Column, ...]
    classes: tuple[str, ...]
    maskable: np.ndarray
    """For each column, whether the mask's `columns` include it."""
    image: ImageShape | None = None


class Mechanism(Protocol):
    """A class whose constructor takes its settings, and which draws from `rng` alone.

    It may also have `check(rows, rate)`, to raise `InputError` before any training, and
    `has_rate = False` if its settings alone decide how much is hidden (`rate` is then None), or
    `needs_rate = False` if they may.
    """

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        """Choose parameters, from training rows, that hide `rate` of the maskable cells."""

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        """Booleans shaped like `rows.x`. Holes and cells that are not maskable are ignored."""


def mechanism(name: str) -> Callable[[type[T]], type[T]]:
    """Register a class under the name that suites give as `mechanism`."""

    def register(cls: type[T]) -> type[T]:
        for method in ("fit", "hide"):
            if not callable(getattr(cls, method, None)):
                raise InputError(f"the mechanism {name!r} needs a method named {method!r}")
        MECHANISMS.add(name, cls)
        return cls

    return register


def is_built_in(cls: type) -> bool:
    return cls.__module__.startswith("missmark.masks.")


def require_reachable(rate: float, most: float, reason: str) -> None:
    if rate > most + 1e-9:
        shown = np.floor(most * 1000 + 1e-6) / 1000  # rounded down, so that it can be asked for
        raise InputError(f"rate {rate:g} cannot be reached, as {reason}; the most is {shown:g}")
