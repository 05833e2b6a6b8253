"""What may be treated as a repeat of the experiment, and the variance that follows from it."""

from dataclasses import dataclass

import numpy as np

LEVEL = 0.05
MANY_DATASETS = 6  # with fewer, even a clean sweep has a chance above LEVEL
NO_SPREAD = 1e-9  # a standard error below this is rounding noise


class Groups:
    """Runs of neighbouring rows that have the same label."""

    def __init__(self, labels: np.ndarray) -> None:
        self.starts = np.flatnonzero(np.r_[True, labels[1:] != labels[:-1]])
        self.sizes = np.diff(self.starts, append=len(labels))

    def __len__(self) -> int:
        return len(self.starts)

    def sums(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts, axis=0)

    def means(self, values: np.ndarray) -> np.ndarray:
        return (self.sums(values).T / self.sizes).T

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Each group's value, repeated for each of its rows."""
        return np.repeat(values, self.sizes, axis=0)


@dataclass(frozen=True)
class Strata:
    """Repeats in groups that weigh the same: the splits of each data set, or all the data sets."""

    groups: Groups
    overlaps: np.ndarray  # of each group: test rows per training row, or 0 for independent repeats

    def standard_error(
        self, values: np.ndarray, added_spread: np.ndarray | float = 0.0
    ) -> tuple[np.ndarray, np.ndarray]:
        """Of the mean of the groups' means, with Satterthwaite's degrees of freedom.

        A group's variance has Nadeau and Bengio's (2003) correction for overlapping folds.
        """
        groups, freedoms = self.groups, self.groups.sizes - 1
        squares = groups.sums((values - groups.spread(groups.means(values))) ** 2)
        variances = squares.T / freedoms + np.square(added_spread).T
        parts = variances * (1 / groups.sizes + self.overlaps) / len(groups) ** 2
        variance = parts.sum(axis=-1)
        with np.errstate(invalid="ignore", divide="ignore"):
            freedom = variance**2 / (parts**2 / freedoms).sum(axis=-1)
        return np.sqrt(variance).T, np.where(variance > NO_SPREAD**2, freedom, freedoms.min()).T


class Design:
    """How trials, sorted by data set and split, fall into blocks: one for each split of each.

    Masks and training sizes share a split's rows, so they are never repeats of their own.
    """

    def __init__(self, sources: np.ndarray, splits: np.ndarray, overlaps: np.ndarray) -> None:
        self._trials = sources, splits, overlaps
        self.blocks = Groups(sources * (splits.max() + 1) + splits)
        self.datasets = Groups(sources[self.blocks.starts])
        self.over_splits = self.over_datasets = None
        if self.datasets.sizes.min() > 1:
            self.over_splits = Strata(self.datasets, self.by_dataset(overlaps))
        if len(self.datasets) >= MANY_DATASETS:
            self.over_datasets = Strata(Groups(np.zeros(len(self.datasets))), np.zeros(1))

    def of(self, trials: np.ndarray) -> "Design":
        """The design of some of the trials."""
        return Design(*(labels[trials] for labels in self._trials))

    def by_dataset(self, values: np.ndarray) -> np.ndarray:
        return self.datasets.means(self.blocks.means(values))

    def mean(self, values: np.ndarray) -> np.ndarray:
        """The mean over trials in which every data set weighs the same."""
        return self.by_dataset(values).mean(axis=0)

    def mean_where_known(self, values: np.ndarray) -> np.ndarray:
        """`mean` of (trials, entries) values, over the trials where each entry's is not NaN."""
        means = self.mean(values)
        for entries, trials in patterns(~np.isnan(values)):
            means[entries] = self.of(trials).mean(values[trials][:, entries])
        return means


def patterns(known: np.ndarray) -> list[tuple[list[int], np.ndarray]]:
    """The columns that are true in some rows but not all, grouped, each group with its rows."""
    found: dict[bytes, list[int]] = {}
    for column in np.flatnonzero(known.any(axis=0) & ~known.all(axis=0)):
        found.setdefault(known[:, column].tobytes(), []).append(int(column))
    return [(columns, known[:, columns[0]]) for columns in found.values()]
