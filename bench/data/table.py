"""A data set as the rest of Missmark sees it, whatever its source."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Protocol

import numpy as np

from missmark.core.errors import about
from missmark.core.hashing import fingerprint
from missmark.core.layout import ImageShape
from missmark.data.columns.schema import Schema
from missmark.data.patterns import describe_holes
from missmark.data.splits import (
    FOLDS,
    TEST_BLOCKS,
    Parts,
    deal_blocks,
    given_split,
    hold_out_validation,
    split_rows,
)
from missmark.data.weights import unless_equal
from missmark.data.windows import Timeline

Task = Literal["regression", "classification"]


@dataclass(frozen=True)
class Column:
    name: str
    levels: tuple[str, ...] = ()
    """A categorical column's labels, in the order of their codes; empty for numbers."""
    dates: str | None = None
    """The column of dates that it is a feature of, if it is one."""


def by_source(columns: Sequence[Column]) -> dict[str, list[int]]:
    """For each column as the user knows it, the places of its features, which share its holes."""
    places = defaultdict(list)
    for place, column in enumerate(columns):
        places[column.dates or column.name].append(place)
    return dict(places)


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
    image: ImageShape | None = None
    """If the rows are images. `x` is then float32, from 0 to 1."""
    row_numbers: np.ndarray | None = None
    """Each row's place among the data rows of its file, from 0. None means its place in `x`."""
    weights: np.ndarray | None = None
    """A positive weight for each row, if the rows have any."""
    whole_train: np.ndarray | None = None
    """On a learning curve, all of the split's training rows, on which the mask is laid."""
    test_blocks: np.ndarray | None = None
    """If every split has the same test rows: each one's block, for a jackknife."""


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
        """JSON for the manifest, beyond the properties above: `credit`, `notes`, `missing_rate`."""


@dataclass(frozen=True, eq=False)
class Table:
    """A data set of fixed rows. `x`, `y`, `columns` and `classes` are as in `Sample`."""

    name: str
    x: np.ndarray
    y: np.ndarray
    columns: tuple[Column, ...]
    classes: tuple[str, ...] = ()
    groups: np.ndarray | None = None
    """A code for each row; rows that share one stay on one side of a split."""
    roles: np.ndarray | None = None
    """The publisher's own splits, if those are to be used: a `Role` for each split and row."""
    row_numbers: np.ndarray | None = None
    """As in `Sample`. Those of a fixed test set count the rows of its own file."""
    weights: np.ndarray | None = None
    """As in `Sample`."""
    times: np.ndarray | None = None
    """A number for each row, if splits are to test on rows later than those they learn from."""
    test_rows: int = 0
    """So many rows at the end are a fixed test set, which nothing may learn from."""
    target: str = "y"
    source: str = ""
    credit: str = ""
    left_out: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    schema: Schema | None = None
    """How the cells were read, if the table was built from cells."""

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    @property
    def shape(self) -> tuple[int, int]:
        return self.x.shape[0], self.x.shape[1]

    @cached_property
    def fingerprint(self) -> str:
        columns = [(column.name, column.levels) for column in self.columns]
        optional = {"weights": self.weights, "times": self.times, "test": self.test_rows or None}
        present = [part for item in optional.items() if item[1] is not None for part in item]
        cells = self.x, self.y, columns, self.classes
        return fingerprint(*cells, self.groups, self.roles, *present)

    @property
    def learning(self) -> slice:
        """The rows that are not of a fixed test set."""
        return slice(len(self.y) - self.test_rows)

    @property
    def repeats(self) -> int | None:
        """The periods, or the blocks of a test set, that splits take in turn; None for folds."""
        if self.times is not None:
            return len(Timeline(self.times, None).periods())
        return TEST_BLOCKS if self.test_rows else None

    @property
    def distinct_splits(self) -> int:
        """So many of the first splits test no row twice."""
        if self.times is not None:
            return Timeline(self.times, None).distinct_splits()
        return 1 if self.test_rows else FOLDS

    def sample(self, seed: int, split: int) -> Sample:
        strata = self.y if self.classes else np.zeros(len(self.y), np.int64)
        with about(self.name):
            train, validation, test = self._parts(strata, seed, split)
        units = test if self.groups is None else self.groups[test]
        return Sample(
            *(_read_only(self.x), _read_only(self.y), self.columns, self.classes),
            *(train, validation, test),
            row_numbers=self.row_numbers,
            weights=unless_equal(self.weights),
            test_blocks=deal_blocks(units, seed) if self.test_rows else None,
        )

    def _parts(self, strata: np.ndarray, seed: int, split: int) -> Parts:
        if self.times is not None:
            return Timeline(self.times, self.groups).split(split)
        if self.test_rows:
            groups = None if self.groups is None else self.groups[self.learning]
            train, validation, _ = hold_out_validation(strata[self.learning], groups, seed, split)
            return train, validation, np.arange(self.learning.stop, len(strata))
        if self.roles is None:
            return split_rows(strata, self.groups, seed, split)
        return given_split(strata, self.roles, seed, split)

    def describe(self) -> dict[str, Any]:
        holes = np.isnan(self.x)
        fields = self.schema.fields if self.schema else ()
        how = {each.name: {"read_as": each.kind, "na": each.markers} for each in fields}
        return {
            "credit": self.credit,
            "source": self.source,
            "target": self.target,
            "classes": list(self.classes),
            "columns": [
                {"name": column.name, "levels": len(column.levels), "missing": float(share)}
                | how.get(column.name, {})
                | ({"dates": column.dates} if column.dates else {})
                for column, share in zip(self.columns, holes.mean(axis=0), strict=True)
            ],
            "left_out": dict(self.left_out),
            "notes": list(self.notes),
            **describe_holes(holes),
            **({"repeats": self.repeats} if self.repeats else {}),
        }


def _read_only(array: np.ndarray) -> np.ndarray:
    """Every sample shares the table's memory, so none may write to it."""
    view = array.view()
    view.flags.writeable = False
    return view
