"""Quantile censoring, after Muzellec et al. 2020: a detection limit, or a question declined."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from missmark.data.masks.contract import Rows, require_reachable
from missmark.data.masks.scores import Scores


@dataclass
class Censor:
    """Hide each column's largest or smallest values (missing not at random)."""

    tail: Literal["upper", "lower", "both"] = "upper"
    chance: Annotated[float, Field(gt=0, le=1, strict=True)] = 1.0
    """The probability of hiding a cell in the tail, which holds rate / chance of the column."""

    def check(self, rows: Rows, rate: float) -> None:
        require_reachable(rate, self.chance, f"'chance' is {self.chance:g}")

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        self.scores_ = Scores(rows.x, rows.columns, rng)
        signs = {"upper": [1], "lower": [-1], "both": [1, -1]}[self.tail]
        mass = min(rate / self.chance, 1) / len(signs)
        values = self.scores_.values(rows.x)
        self.limits_ = {
            sign: np.array([_limit(sign * column, mass) for column in values.T]).T for sign in signs
        }

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        values = self.scores_.values(rows.x)
        in_tail = np.zeros(values.shape)
        for sign, (limits, tied_share) in self.limits_.items():
            tied = (sign * values == limits) | np.isnan(limits)
            in_tail += (sign * values > limits) + tied * tied_share
        return rng.random(values.shape) < self.chance * in_tail


def _limit(column: np.ndarray, mass: float) -> tuple[float, float]:
    """Where the upper tail starts, and the share of the cells tied there that fall inside it."""
    seen = column[~np.isnan(column)]
    if not seen.size:
        return np.nan, mass
    limit = np.quantile(seen, 1 - mass, method="inverted_cdf")
    return limit, (mass - (seen > limit).mean()) / (seen == limit).mean()
