"""Holes that depend on nothing."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from missmark.data.masks.contract import Rows


@dataclass
class NoHoles:
    """Hide nothing: only the table's own holes remain."""

    has_rate: ClassVar[bool] = False

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        """There is nothing to choose."""

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        return np.zeros(rows.x.shape, dtype=bool)


@dataclass
class MCAR:
    """Hide each cell independently, whatever the values (missing completely at random)."""

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        self.rate_ = rate

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        return rng.random(rows.x.shape) < self.rate_
