"""Splits by time: train on the past, validate on its last tenth, and test on what follows.

The later half of the rows is cut into five periods, and each period into two windows. A cut only
ever falls between two different times.
"""

import numpy as np

from missmark.core.errors import InputError
from missmark.data.splits import FOLDS, Parts

PERIOD_STARTS = (0.5, 0.6, 0.7, 0.8, 0.9)
"""As shares of the rows."""


class Timeline:
    """A moment is the rank of a time among the table's distinct times."""

    def __init__(self, times: np.ndarray, groups: np.ndarray | None) -> None:
        _, self._moments, counts = np.unique(times, return_inverse=True, return_counts=True)
        self._rows_before = np.r_[0, counts.cumsum()]
        self._end = len(counts)
        self._first_seen = self._moments
        if groups is not None:
            first = np.full(groups.max() + 1, self._end)
            np.minimum.at(first, groups, self._moments)
            self._first_seen = first[groups]

    def periods(self) -> list[tuple[int, int]]:
        """The first moment of each and the one after its last, latest period first."""
        rows = len(self._moments)
        # Training and validation need a moment each before the first period.
        starts = sorted({self._cut(share * rows, 2, self._end - 1) for share in PERIOD_STARTS})
        if self._end < 4 or len(starts) < 2:
            raise InputError(
                f"its {self._end} different values cannot make two periods to test on, with two "
                "earlier ones to learn from; give the latest rows as a file of their own to --test"
            )
        return list(zip(starts, [*starts[1:], self._end], strict=True))[::-1]

    def distinct_splits(self) -> int:
        """How many splits come before the first that repeats a window."""
        halved = [end - start > 1 for start, end in self.periods()]
        return len(halved) + [*halved, False].index(False)

    def split(self, number: int) -> Parts:
        """Splits go through the periods in turn: first their later windows, then their earlier."""
        periods = self.periods()
        lap, period = divmod(number, len(periods))
        start, end = periods[period]
        if end - start > 1:
            middle = self._cut(self._rows_before[[start, end]].mean(), start + 1, end - 1)
            start, end = (start, middle) if lap % 2 else (middle, end)
        return *self._learning_rows(start), self._new_rows(start, end)

    def hold_out_latest(self) -> Parts:
        """Training and validation rows as in any split, and no test rows."""
        if self._end < 2:
            raise InputError("all the rows have the same time, so none can validate the others")
        return *self._learning_rows(self._end), np.empty(0, np.int64)

    def _learning_rows(self, end: int) -> tuple[np.ndarray, np.ndarray]:
        start = self._cut(self._rows_before[end] * (1 - 1 / FOLDS), 1, end - 1)
        return np.flatnonzero(self._moments < start), self._new_rows(start, end)

    def _new_rows(self, start: int, end: int) -> np.ndarray:
        """Those of groups that no earlier row has.

        Taking a returning group out of training instead would let the future choose the training
        rows: no patient that a model learned from would ever come back.
        """
        rows = np.flatnonzero((self._first_seen >= start) & (self._moments < end))
        if not len(rows):
            raise InputError(
                "in some window, every row is of an entity seen before, or copies an earlier row, "
                "so none can be scored; if the model is meant for such rows, give --group none"
            )
        return rows

    def _cut(self, rows: float, lowest: int, highest: int) -> int:
        """The moment that has most nearly so many rows before it."""
        return min(max(int(np.abs(self._rows_before - rows).argmin()), lowest), highest)
