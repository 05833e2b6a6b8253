"""Constant fills. On standardised columns, zero is the training mean.

A constant fill followed by a flexible enough learner is Bayes consistent (Josse et al. 2019;
Le Morvan et al. 2021).
"""

import numpy as np


class Zero:
    """Zeros in the holes: the mean for a number, no level for a category."""

    def fit(self, x: np.ndarray) -> None:
        pass

    def transform(self, x: np.ndarray) -> np.ndarray:
        return np.nan_to_num(x)


class Mean:
    """The training mean for a number, the commonest level for a category."""

    def fit(self, x: np.ndarray, levels: tuple[int, ...]) -> None:
        self.fill_ = np.array([typical(*column) for column in zip(x.T, levels, strict=True)])

    def transform(self, x: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(x), self.fill_, x)


class MaskMlp(Zero):
    """The network on zero-filled values and the mask (Le Morvan et al. 2020)."""


class ConstantOls(Zero):
    """Least squares on values and mask: a linear model with its best constant fills."""


def typical(column: np.ndarray, levels: int) -> float:
    seen = column[~np.isnan(column)]
    if not len(seen):
        return 0.0
    return float(np.bincount(seen.astype(int)).argmax() if levels else seen.mean())
