"""A data set as the rest of Missmark sees it, whatever its source."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import numpy as np

Task = Literal["regression", "classification"]


@dataclass(frozen=True)
class Column:
    name: str
    levels: tuple[str, ...] = ()
    """A categorical column's labels, in the order of their codes; empty for numbers."""


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows of one split, in their own units, before any mask."""

    x: np.ndarray
    """float64, rows by columns. NaN is a hole; a categorical cell holds its level's code."""
    y: np.ndarray
    """float64 for regression; int64 codes into `classes` for classification."""
    columns: tuple[Column, ...]
    classes: tuple[str, ...]
    train: np.ndarray
    validation: np.ndarray
    test: np.ndarray
    """Row numbers, like `train` and `validation`."""
    complete: np.ndarray | None = None
    """`x` without its own holes, where a simulation knows what they hide."""
    bayes: Callable[[Any], Callable[[np.ndarray], np.ndarray]] | None = None
    """Given the test rows' fitted mechanism, the best possible predictor from rows with holes.

    It gives means or class probabilities, and raises `Unsupported` without a closed form.
    """


class Dataset(Protocol):
    """A table or a simulation. It is pickled once, and sampled where the work runs."""

    @property
    def name(self) -> str: ...

    @property
    def task(self) -> Task: ...

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and feature columns of a sample."""

    @property
    def fingerprint(self) -> str:
        """Changes with anything that changes a sample, and not with the name or the path."""

    def sample(self, seed: int, split: int) -> Sample:
        """Split number `split`. Raises `InputError` if there is none."""

    def describe(self) -> dict[str, Any]:
        """JSON for the manifest, beyond the properties above: `credit`, `notes`, `holes`."""
