"""`train_rows`: one table at several training sizes, with the same test rows and holes."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from missmark.core.errors import InputError, about
from missmark.core.hashing import derive_rng, fingerprint
from missmark.data.splits import cap_rows
from missmark.data.table import Dataset, Sample, Table, Task

FEWEST_TRAINING_ROWS = 10
MOST_SIZES = 100


@dataclass(frozen=True, eq=False)
class CurvePoint:
    """A table whose splits train on some of their rows. A smaller size's rows are among them."""

    table: Table
    training_rows: int

    @property
    def name(self) -> str:
        return f"{self.table.name} n={self.training_rows}"

    @property
    def task(self) -> Task:
        return self.table.task

    @property
    def shape(self) -> tuple[int, int]:
        return self.table.shape

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.table.fingerprint, "train_rows", self.training_rows)

    @property
    def family_fingerprint(self) -> str:
        """Masks are seeded from it, so every size gets the holes of the whole table."""
        return self.table.fingerprint

    def sample(self, seed: int, split: int) -> Sample:
        whole = self.table.sample(seed, split)
        rows = derive_rng("train_rows", seed, self.table.fingerprint, split).permutation(
            whole.train
        )
        strata = whole.y[rows] if whole.classes else np.zeros(len(rows), np.int64)
        train = np.sort(rows[cap_rows(strata, self.training_rows)])
        return replace(whole, train=train, whole_train=whole.train)

    def describe(self) -> dict[str, Any]:
        return self.table.describe() | {
            "family": self.table.name,
            "training_rows": self.training_rows,
            "overlapping_splits": True,
        }


def learning_curve(dataset: Dataset, given: object) -> list[Dataset]:
    sizes: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    with about(f"{dataset.name}: train_rows"):
        if not isinstance(dataset, Table):
            raise InputError("it is for tables; a simulation takes `rows`")
        fewest = max(FEWEST_TRAINING_ROWS, len(dataset.classes))
        # By time, the earliest window has the fewest rows before it.
        smallest = 0 if dataset.times is None else 2 * (dataset.repeats or 0) - 1
        most = len(dataset.sample(0, smallest).train)
        if not 0 < len(sizes) <= MOST_SIZES:
            raise InputError(f"give from 1 to {MOST_SIZES} sizes")
        for size in sizes:
            if not isinstance(size, int | np.integer) or not fewest <= size <= most:
                raise InputError(
                    f"a split has {most:,} training rows, so give whole numbers from {fewest} to "
                    f"{most}; got {size!r:.60}"
                )
    return [CurvePoint(dataset, size) for size in dict.fromkeys(map(int, sizes))]
