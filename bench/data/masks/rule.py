"""One mechanism with its settings, rate and columns: how training or test rows lose cells."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from missmark.core.errors import InputError, unknown
from missmark.data.masks.contract import Mechanism, Rows, is_built_in
from missmark.data.masks.mcar import MCAR, NoHoles
from missmark.data.table import Sample

MOST_ROWS_FITTED = 100_000
"""Enough to set a rate within about 0.002; larger training sets are sampled."""
CELLS_AT_ONCE = 2**18


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    unfitted: Mechanism
    rate: float | None
    columns: tuple[str, ...] | None
    keep_one: bool
    label: str
    code_fingerprint: str

    @property
    def is_plugin(self) -> bool:
        return not is_built_in(type(self.unfitted))

    def maskable(self, sample: Sample) -> np.ndarray:
        names = [column.name for column in sample.columns]
        for name in self.columns or ():
            if name not in names:
                raise unknown("column", name, names)
        return np.isin(names, self.columns or names)

    def check(self, sample: Sample) -> None:
        """Look at all rows, not a split's, so that the answer is the same for every split."""
        maskable = self.maskable(sample)
        rows = Rows(sample.x, sample.y, sample.columns, sample.classes, maskable, sample.image)
        if self.rate and np.isnan(sample.x).all(axis=0)[rows.maskable].all():
            raise InputError("its columns have no observed cell to hide")
        if hasattr(self.unfitted, "check"):
            copy.deepcopy(self.unfitted).check(rows, self.rate)

    def fit(self, sample: Sample, rng: np.random.Generator) -> Mechanism:
        if self.rate == 0:
            return NoHoles()
        # At a rate of one, no hole can depend on anything.
        fitted = MCAR() if self.rate == 1 else copy.deepcopy(self.unfitted)
        train = sample.train
        if len(train) > MOST_ROWS_FITTED:
            # A stream of its own, so that the mechanism's draws do not depend on the size.
            train = np.sort(rng.spawn(1)[0].choice(train, MOST_ROWS_FITTED, replace=False))
        rows = _take(sample, train, self.maskable(sample))
        fitted.fit(rows, self.rate, rng)  # type: ignore[arg-type]  # None only without `has_rate`
        return fitted

    def apply(
        self, fitted: Mechanism, sample: Sample, part: np.ndarray, rng: np.random.Generator
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Row numbers and their newly hidden cells, in chunks of bounded memory."""
        maskable = self.maskable(sample)
        step = max(CELLS_AT_ONCE // len(maskable), 256)
        for start in range(0, len(part), step):
            numbers = part[start : start + step]
            rows = _take(sample, numbers, maskable)
            observed = ~np.isnan(rows.x)
            hidden = np.asarray(fitted.hide(rows, rng))
            if hidden.dtype != bool or hidden.shape != observed.shape:
                raise InputError(
                    f"{self.name}: hide() must return booleans of shape {observed.shape}, "
                    f"not {hidden.dtype} of shape {hidden.shape}"
                )
            hidden = hidden & observed & maskable
            if self.keep_one:
                _restore_one_in_empty_rows(hidden, observed, rng)
            yield numbers, hidden


def _take(sample: Sample, numbers: np.ndarray, maskable: np.ndarray) -> Rows:
    """Copies, so that a mechanism cannot change the sample."""
    x, y = sample.x[numbers], sample.y[numbers]
    return Rows(x, y, sample.columns, sample.classes, maskable.copy(), sample.image)


def _restore_one_in_empty_rows(
    hidden: np.ndarray, observed: np.ndarray, rng: np.random.Generator
) -> None:
    empty = np.flatnonzero((hidden == observed).all(axis=1))
    lots = np.where(hidden[empty], rng.random(hidden[empty].shape), -1)
    hidden[empty, lots.argmax(axis=1)] = False
