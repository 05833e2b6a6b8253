"""Self-masking, after Le Morvan et al. 2020 (NeuMiss): a cell's own value decides if it is hidden.

With z the cell's standard score,

    probit:    P(hidden) = Phi(strength z + b)
    Gaussian:  P(hidden) = exp(-(z - centre)^2 / (2 t))

The paper has b and t in closed form for Gaussian columns. Here they are solved on the training
rows, which gives the same values on such columns and the right rate on any other.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from missmark.core.gaussian import Readings
from missmark.data.masks.calibrate import Strength, calibrate
from missmark.data.masks.contract import Rows
from missmark.data.masks.scores import Scores

STEEPEST = 1000.0
"""A cap on the slope per standard deviation, which raw units could make as large as they like."""


@dataclass
class ProbitSelfMasking:
    """The larger a value, the likelier it is hidden (missing not at random)."""

    strength: Strength = 1.0
    raw_units: bool = False
    """Whether `strength` is per unit of the column, as in the paper, rather than per sd."""

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        self.scores_ = Scores(rows.x, rows.columns, rng)
        units = self.scores_.sd if self.raw_units else 1
        self.slopes_ = np.minimum(self.strength * units, STEEPEST)
        self.intercepts_ = calibrate(_probit, self._probits(rows), rows, rate)

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        return rng.standard_normal(rows.x.shape) < self._probits(rows) + self.intercepts_

    def _probits(self, rows: Rows) -> np.ndarray:
        return self.scores_.standard(rows.x) * self.slopes_


@dataclass
class GaussianSelfMasking:
    """Values near a point above the mean are hidden, by a bell curve (missing not at random)."""

    centre: Annotated[float, Field(ge=-10, le=10, strict=True)] = 2.0
    """The top of the bell, in standard deviations from the mean."""

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        self.scores_ = Scores(rows.x, rows.columns, rng)
        squares = self._squares(rows)
        self.log_widths_ = calibrate(_bell, squares, rows, rate, bound=40)
        # Values tied at the very centre may exceed the rate however narrow the bell: lower it.
        observed = ~np.isnan(rows.x)
        observed |= ~observed.any(axis=0)
        reached = _bell(squares, self.log_widths_).mean(axis=0, where=observed)
        self.peaks_ = rate / np.maximum(reached, rate)
        self.maskable_ = rows.maskable

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        return rng.random(rows.x.shape) < self.peaks_ * _bell(self._squares(rows), self.log_widths_)

    def readings(self) -> Readings:
        """A hole says as much about its cell as a noisy measurement that came out at the centre."""
        mean, sd = self.scores_.mean, self.scores_.sd
        precisions = self.maskable_ / (np.exp(self.log_widths_) * sd**2)
        return Readings(mean + self.centre * sd, precisions)

    def _squares(self, rows: Rows) -> np.ndarray:
        return (self.scores_.standard(rows.x) - self.centre) ** 2


def _probit(probits: np.ndarray, intercept: float) -> np.ndarray:
    from scipy.special import ndtr

    return ndtr(probits + intercept)


def _bell(squares: np.ndarray, log_width: float | np.ndarray) -> np.ndarray:
    return np.exp(squares * (-0.5 * np.exp(-log_width)))
