"""What remask's networks see of a row.

Each cell gives inputs of its own, which are zero when it is hidden: its value or one-hot block, a
number's piecewise-linear bins, a flag that it is observed, and a mark that it is a real hole. A
hidden cell has neither flag nor mark, so hiding does not blur what a real hole says.

The numbers together give two more each, under a Gaussian N(mu, S) that EM fits to them:

    fill = E[x | observed]        residual = inverse(S) (fill - mu)

A residual is proportional to how far a cell lies from what the other observed cells predict. Where
columns nearly determine each other, it magnifies the little that each one adds.
"""

import math

import numpy as np
import torch
from scipy.cluster.hierarchy import leaves_list, linkage
from torch import Tensor

from missmark.core.gaussian import condition
from missmark.core.problem import Problem
from missmark.nn.network import as_tensor
from missmark.strategies.gaussian_em import GaussianFit

BOUND = 4.0
"""In sds. Values are squashed smoothly into this, so that outliers cannot swamp a network."""
MOST_BINS = 400
"""Of all columns together. A wide table has fewer a column."""
MOST_JOINT_COLUMNS = 32
"""A Gaussian costs the cube of its columns, so a wide table gets several."""
MOST_FITTED_ROWS = 5000
CHANCE_EVIDENCE = 1.5
"""A little above the mean chi-squared of holes that are unrelated to the target."""


class RowEncoder:
    def __init__(self, problem: Problem, bins: int, gaussian: bool, mark_holes: bool) -> None:
        x, self.layout = problem.train.x, problem.layout
        columns, seen = np.arange(x.shape[1]), ~np.isnan(x)
        self._numbers = columns[(np.array(self.layout.levels) == 0) & seen.any(axis=0)]
        bins = min(bins, MOST_BINS // max(len(self._numbers), 1))
        shares = np.linspace(0, 1, bins + 1)
        edges = [np.quantile(x[seen[:, j], j], shares) for j in self._numbers]
        self._edges = np.reshape(edges, (-1, bins + 1))
        self._centre = np.ma.masked_invalid(self._values_and_bins(x)).mean(axis=0).filled(0)
        self._marks = mark_sizes(problem) * mark_holes
        self._gaussians = [Gaussian(x, each) for each in _groups(x, self._numbers) if gaussian]
        self.owner = np.r_[self.layout.owner, self._numbers.repeat(bins), columns, columns]
        """The column behind each of the inputs that `of_cells` gives."""

    def __call__(self, x: np.ndarray, marked: bool = True) -> Tensor:
        return torch.cat([self.of_cells(x, marked), self.of_row(x)], -1)

    def of_cells(self, x: np.ndarray, marked: bool = True) -> Tensor:
        """The values come first."""
        holes, centred = np.isnan(x), self._values_and_bins(x) - self._centre
        return as_tensor(np.hstack([np.nan_to_num(centred), ~holes, holes * self._marks * marked]))

    def of_row(self, x: np.ndarray) -> Tensor:
        return as_tensor(_squashed(np.hstack([x[:, :0], *(each(x) for each in self._gaussians)])))

    def decode(self, values: np.ndarray) -> np.ndarray:
        """Rows, from the values as `of_cells` has them."""
        shares = np.clip((values + self._centre[: self.layout.width]) / BOUND, -0.99, 0.99)
        return self.layout.collapse(BOUND * shares / np.sqrt(1 - shares**2))

    def _values_and_bins(self, x: np.ndarray) -> np.ndarray:
        widths = np.diff(self._edges)
        above = x[:, self._numbers, None] - self._edges[:, :-1]
        filled = np.clip(above / np.where(widths > 0, widths, np.inf), 0, 1)
        return np.hstack([_squashed(self.layout.expand(x)), filled.reshape(len(x), widths.size)])


class Gaussian:
    """From rows to the fills and standardised residuals of some columns."""

    def __init__(self, x: np.ndarray, columns: np.ndarray) -> None:
        x = x[:: math.ceil(len(x) / MOST_FITTED_ROWS)]
        # The usual prior would drown the small residuals that this is for.
        self._columns, self._fit = columns, GaussianFit(20, tolerance=1e-3, prior_rows=0.01)
        self._fit.estimate(x[:, columns])
        self._to_residuals = np.linalg.inv(self._fit.covariance_)
        spread = np.sqrt(np.mean(self(x)[:, len(columns) :] ** 2, axis=0))
        self._to_residuals /= np.where(spread > 1e-6, spread, np.inf)

    def __call__(self, x: np.ndarray) -> np.ndarray:
        mean = self._fit.mean_
        fills = condition(x[:, self._columns], mean, self._fit.covariance_).completed
        return np.hstack([fills, (fills - mean) @ self._to_residuals])


def mark_sizes(problem: Problem) -> np.ndarray:
    """For each column, from 0 to 1: how surely its holes bear on the target.

    Marks of random holes would only help a network to recognise the training rows. A column's
    evidence is averaged with the whole table's, since one mechanism often makes all the holes.
    """
    holes, y = np.isnan(problem.train.x), problem.train.y
    target = y[:, None] == np.unique(y) if problem.n_classes else y[:, None]
    chi_squared = np.mean((_standard(holes).T @ _standard(target)) ** 2, axis=1) / len(y)
    varies = holes.any(axis=0) & ~holes.all(axis=0)
    evidence = (chi_squared + chi_squared.sum() / max(varies.sum(), 1)) / 2
    return varies * (1 - CHANCE_EVIDENCE / np.maximum(evidence, CHANCE_EVIDENCE))


def _groups(x: np.ndarray, columns: np.ndarray) -> list[np.ndarray]:
    """Few enough columns each, with correlated ones together."""
    if len(columns) <= MOST_JOINT_COLUMNS:
        return [columns] if len(columns) else []
    standard = _standard(np.nan_to_num(x[:, columns]))
    distances = 1 - np.abs(standard.T @ standard / len(x))[np.triu_indices(len(columns), 1)]
    ordered = columns[leaves_list(linkage(distances.clip(min=0), "average"))]
    return np.array_split(ordered, math.ceil(len(columns) / MOST_JOINT_COLUMNS))


def _standard(x: np.ndarray) -> np.ndarray:
    return (x - x.mean(axis=0)) / np.maximum(x.std(axis=0), 1e-9)


def _squashed(x: np.ndarray) -> np.ndarray:
    return x / np.sqrt(1 + (x / BOUND) ** 2)
