"""Whether new rows differ from the training rows in their shares of holes and levels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.stats import hypergeom

from missmark.data.columns.schema import Field

FALSE_ALARMS = 0.01
"""At most this share of files gets any remark, if their rows are drawn like the training rows."""
FAR = 0.1
NOTICEABLE, FACTOR = 0.02, 3
"""A share has moved far if it differs by `FAR`, or by `NOTICEABLE` and by this factor."""


@dataclass
class Tally:
    """Counts of each column's cells."""

    fields: Sequence[Field]
    rows: int
    holes: np.ndarray
    unseen: np.ndarray
    """Cells with a level that training lacked. They are not among the `holes`."""
    levels: list[np.ndarray]

    @classmethod
    def of(cls, fields: Sequence[Field], codes: np.ndarray) -> Self:
        holes, unseen = np.zeros((2, len(fields)), int)
        tally = cls(fields, 0, holes, unseen, [np.zeros(len(f.levels), int) for f in fields])
        tally.add(codes, np.zeros(len(fields), int))
        return tally

    def add(self, codes: np.ndarray, unseen: np.ndarray) -> None:
        """`codes` are rows as a schema reads them, where an unseen level is NaN like a hole."""
        self.rows += len(codes)
        self.holes += np.isnan(codes).sum(axis=0) - unseen
        self.unseen += unseen
        for counts, column in zip(self.levels, codes.T, strict=True):
            if len(counts):
                counts += np.bincount(column[~np.isnan(column)].astype(int), minlength=len(counts))


def drift(training: Tally, new: Tally) -> list[str]:
    """A line for each way in which a column has moved far, and further than chance would."""
    questions = sum(3 if field.levels else 1 for field in training.fields)
    remarks = (
        f"{field.column}: {remark}"
        for place, field in enumerate(training.fields)
        for remark in _remarks(training, new, place, FALSE_ALARMS / questions)
    )
    return list(dict.fromkeys(remarks))  # the features of one date share its holes


def _remarks(training: Tally, new: Tally, place: int, level: float) -> Iterator[str]:
    before, now = training.holes[place], new.holes[place]
    if _moved(before, training.rows, now, new.rows, level):
        yield f"{now / new.rows:.0%} missing, against {before / training.rows:.0%} in training"
    known, filled = training.rows - before, new.rows - now
    before, now = training.levels[place], new.levels[place]
    if not len(before) or not filled:
        return
    # New levels are expected about as often as training met a level just once (Good and Turing).
    lone, unseen = int(np.count_nonzero(before == 1)), new.unseen[place]
    if unseen / filled > lone / known and _moved(lone, known, unseen, filled, level):
        yield f"{unseen / filled:.0%} of its values never occurred in training, and count as holes"
    if not (seen := now.sum()):
        return
    moved = _moved(before, known, now, seen, level / len(before))
    if moved.any():
        most = (np.abs(now / seen - before / known) * moved).argmax()
        yield (
            f"{training.fields[place].levels[most]!r:.60} makes up {now[most] / seen:.0%} of its "
            f"known values, against {before[most] / known:.0%} in training"
        )


def _moved(
    before: np.ndarray | int, of: int, now: np.ndarray, among: int, level: float
) -> np.ndarray:
    """By Fisher's exact test, which holds for a file of any size."""
    low, high = np.sort([before / of, now / among], axis=0)
    far = (high - low >= FAR) | ((high - low >= NOTICEABLE) & (high >= FACTOR * low))
    if not far.any():
        return far
    table = of + among, before + now, among
    tail = np.minimum(hypergeom.sf(now - 1, *table), hypergeom.cdf(now, *table))
    return far & (2 * tail < level)
