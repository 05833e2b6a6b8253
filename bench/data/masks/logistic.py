"""Logistic masks: P(cell j is hidden) = sigmoid(w_j . inputs + b_j).

After Le Morvan et al. 2020 (NeuMiss) and 2021. The weights are random, each logit is scaled to the
standard deviation `strength`, and b_j is solved for the rate.
"""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from pydantic import Field

from missmark.core.errors import InputError
from missmark.data.masks.calibrate import Strength, calibrate, logistic_chance
from missmark.data.masks.contract import Rows, require_reachable
from missmark.data.masks.scores import Scores, varies

MOST_COLUMNS = 5000
GRID = 2.0**-14


@dataclass
class Logistic:
    """What the logistic mechanisms share. They differ in their inputs."""

    strength: Strength | tuple[Strength, Strength] = 2.0
    """Given a range, each column draws its 1 / strength uniformly, as in the papers."""

    def check(self, rows: Rows, rate: float) -> None:
        if len(rows.columns) > MOST_COLUMNS:
            raise InputError(f"it takes at most {MOST_COLUMNS} columns, not {len(rows.columns)}")

    def _inputs(self, rows: Rows) -> np.ndarray:
        raise NotImplementedError

    def _fit_logits(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        inputs = self._inputs(rows)
        self.weights_ = _on_grid(rng.standard_normal((inputs.shape[1], len(rows.columns))))
        logits = _on_grid(inputs) @ self.weights_
        flattest, steepest = np.min(self.strength), np.max(self.strength)
        target = 1 / rng.uniform(1 / steepest, 1 / flattest, len(rows.columns))
        self.gains_ = target / np.where(varies(logits), logits.std(axis=0), np.inf)
        self.intercepts_ = calibrate(logistic_chance, logits * self.gains_, rows, rate)
        self.maskable_ = rows.maskable

    def chances(self, rows: Rows) -> np.ndarray:
        logits = _on_grid(self._inputs(rows)) @ self.weights_
        return logistic_chance(logits * self.gains_, self.intercepts_) * self.maskable_

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        return rng.random(rows.x.shape) < self.chances(rows)


@dataclass
class LogisticMNAR(Logistic):
    """Holes depend on the whole row, hidden cells included (missing not at random)."""

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        self.scores_ = Scores(rows.x, rows.columns, rng)
        self._fit_logits(rows, rate, rng)

    def _inputs(self, rows: Rows) -> np.ndarray:
        return self.scores_.standard(rows.x)


@dataclass
class LogisticMAR(Logistic):
    """Holes depend on a few columns that are never hidden (missing at random)."""

    inputs: Annotated[float, Field(gt=0, lt=1)] = 0.1
    """The share of the columns that drive the holes; at least one does."""

    def check(self, rows: Rows, rate: float) -> None:
        super().check(rows, rate)
        drivers = self._choose_drivers(rows, tie_break=np.zeros(len(rows.columns)))
        reason = f"{len(drivers)} of the {rows.maskable.sum()} columns must stay observed"
        require_reachable(rate, _share_outside(drivers, rows), reason)

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        self.drivers_ = self._choose_drivers(rows, tie_break=rng.random(len(rows.columns)))
        columns = [rows.columns[index] for index in self.drivers_]
        self.scores_ = Scores(rows.x[:, self.drivers_], columns, rng)
        others = rows.maskable.copy()
        others[self.drivers_] = False
        # The drivers count towards the rate, so the other columns make up for them.
        share = _share_outside(self.drivers_, rows)
        self._fit_logits(replace(rows, maskable=others), rate / max(share, rate), rng)

    def _inputs(self, rows: Rows) -> np.ndarray:
        return self.scores_.standard(rows.x[:, self.drivers_])

    def _choose_drivers(self, rows: Rows, tie_break: np.ndarray) -> np.ndarray:
        """The fullest columns that vary, from outside the mask's `columns` if there are any."""
        useful = varies(rows.x)
        pools = (useful & ~rows.maskable, useful, ~rows.maskable, rows.maskable)
        pool = next(pool for pool in pools if pool.any())
        order = np.lexsort((tie_break, np.isnan(rows.x).sum(axis=0)))
        return order[pool[order]][: max(int(self.inputs * len(rows.columns) + 1e-9), 1)]


def _share_outside(drivers: np.ndarray, rows: Rows) -> float:
    counts = (~np.isnan(rows.x)).sum(axis=0) * rows.maskable
    return float(1 - counts[drivers].sum() / max(counts.sum(), 1))


def _on_grid(values: np.ndarray) -> np.ndarray:
    """Round so that a matrix product is exact, and so the same whatever order BLAS adds in."""
    return np.rint(values / GRID) * GRID
