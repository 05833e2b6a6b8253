"""Holes that depend on the target: P(cell j is hidden) = sigmoid(+-strength z + b_j).

z is the target's standard score, and each column draws its sign. The pattern of holes then
predicts the target, as when sicker patients get more of some tests and fewer of others.
"""

from dataclasses import dataclass

import numpy as np

from missmark.data.masks.calibrate import Strength, calibrate, logistic_chance
from missmark.data.masks.contract import Rows
from missmark.data.masks.scores import Scores
from missmark.data.table import Column


@dataclass
class Outcome:
    """Holes depend on the target, so that their pattern helps to predict it."""

    strength: Strength = 2.0

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        self.scores_ = Scores(_target(rows), [Column("target", rows.classes)], rng)
        self.slopes_ = self.strength * rng.choice([-1, 1], len(rows.columns))
        self.intercepts_ = calibrate(logistic_chance, self._logits(rows), rows, rate)

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        return rng.random(rows.x.shape) < logistic_chance(self._logits(rows), self.intercepts_)

    def _logits(self, rows: Rows) -> np.ndarray:
        return self.scores_.standard(_target(rows)) * self.slopes_


def _target(rows: Rows) -> np.ndarray:
    return rows.y.astype(np.float64)[:, None]
