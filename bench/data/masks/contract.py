"""What a mechanism is given and what it must do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from missmark.core.errors import InputError
from missmark.core.layout import ImageShape
from missmark.core.registry import Registry
from missmark.data.table import Column

BUILT_IN = {
    "blocks": "missmark.data.masks.blocks:Blocks",
    "censor": "missmark.data.masks.censor:Censor",
    "pixel-dropout": "missmark.data.masks.images:PixelDropout",
    "observed-square": "missmark.data.masks.images:ObservedSquare",
    "missing-square": "missmark.data.masks.images:MissingSquare",
    "mnar-logistic": "missmark.data.masks.logistic:LogisticMNAR",
    "mar-logistic": "missmark.data.masks.logistic:LogisticMAR",
    "none": "missmark.data.masks.mcar:NoHoles",
    "mcar": "missmark.data.masks.mcar:MCAR",
    "outcome": "missmark.data.masks.outcome:Outcome",
    "self-mask-probit": "missmark.data.masks.self_masking:ProbitSelfMasking",
    "self-mask-gaussian": "missmark.data.masks.self_masking:GaussianSelfMasking",
}
MECHANISMS = Registry("mechanism", BUILT_IN, "missmark.mechanisms")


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


def mechanism[T](name: str) -> Callable[[type[T]], type[T]]:
    """A class decorator that registers a way of hiding cells, so that `masks` can name it.

    The class has the methods `fit(rows, rate, rng)` and `hide(rows, rng)`.
    """

    def register(cls: type[T]) -> type[T]:
        for method in ("fit", "hide"):
            if not callable(getattr(cls, method, None)):
                raise InputError(f"the mechanism {name!r} needs a method named {method!r}")
        MECHANISMS.add(name, cls)
        return cls

    return register


def is_built_in(cls: type) -> bool:
    return cls.__module__.startswith("missmark.data.masks.")


def require_reachable(rate: float, most: float, reason: str) -> None:
    if rate > most + 1e-9:
        shown = np.floor(most * 1000 + 1e-6) / 1000  # rounded down, so that it can be asked for
        raise InputError(f"rate {rate:g} cannot be reached, as {reason}; the most is {shown:g}")
