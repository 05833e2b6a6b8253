"""What may be treated as a repeat of the experiment, and the variance that follows from it."""

from dataclasses import dataclass

import numpy as np

LEVEL = 0.05
MANY_DATASETS = 6  # with fewer, even a clean sweep has a chance above LEVEL
NO_SPREAD = 1e-9  # a standard error below this is rounding noise


@dataclass(frozen=True)
class Stratum:
    """Exchangeable blocks of trials: all the data sets, or the splits of one."""

    blocks: list[np.ndarray]
    share: float
    overlap: float

    def means(self, values: np.ndarray) -> np.ndarray:
        return np.array([values[block].mean(axis=0) for block in self.blocks])

    def variance(self, squares: np.ndarray) -> np.ndarray:
        """This stratum's part in the variance of the overall mean (Nadeau and Bengio, 2003)."""
        count = len(self.blocks)
        return self.share**2 * (1 / count + self.overlap) * squares / (count - 1)


@dataclass(frozen=True)
class Design:
    method: str  # what is resampled: "datasets", "splits" or, with too little to go on, "none"
    strata: list[Stratum]

    def combine(self, squares: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """Standard errors and degrees of freedom, from each stratum's sums of squares."""
        parts = [s.variance(each) for s, each in zip(self.strata, squares, strict=True)]
        # A variance that is low by chance would also gain freedom, unless the others cap it.
        overall = self._satterthwaite([np.sum(part) for part in parts])
        return np.sqrt(np.sum(parts, axis=0)), np.minimum(self._satterthwaite(parts), overall)

    def _satterthwaite(self, parts: list[np.ndarray]) -> np.ndarray:
        freedoms = [len(stratum.blocks) - 1 for stratum in self.strata]
        spread = np.sum([part**2 / n for part, n in zip(parts, freedoms, strict=True)], axis=0)
        variance = np.sum(parts, axis=0)
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.where(variance > NO_SPREAD**2, variance**2 / spread, min(freedoms))


def design_of(sources: np.ndarray, splits: np.ndarray, overlaps: np.ndarray) -> Design:
    """Masks and training sizes share a split's rows, so they are never blocks of their own."""
    by_source = [np.flatnonzero(sources == source) for source in np.unique(sources)]
    if len(by_source) >= MANY_DATASETS:
        return Design("datasets", [Stratum(by_source, 1.0, 0.0)])
    strata = [
        Stratum(
            [trials[splits[trials] == split] for split in np.unique(splits[trials])],
            1 / len(by_source),
            float(overlaps[trials].max()),
        )
        for trials in by_source
    ]
    repeated = all(len(stratum.blocks) > 1 for stratum in strata)
    return Design("splits" if repeated else "none", strata)


def sum_of_squares(values: np.ndarray) -> np.ndarray:
    return ((values - values.mean(axis=0)) ** 2).sum(axis=0)
