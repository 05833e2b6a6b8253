"""Put rows on the scale that strategies work on, using training rows alone."""

import numpy as np

MOST_ENCODED_LEVELS = 255
"""Rarer levels are pooled. This is also the most that histogram boosting takes."""

FARTHEST = 1e6
"""Values are clipped at this many training sds, or they could overflow inside a network."""


class Encoder:
    """Standardises numbers and renumbers levels. Holes stay holes.

    What training never saw says nothing, so an unseen level becomes a hole, as does every cell of
    a column that was empty, and every value of a column that was constant becomes zero.
    """

    def __init__(self, train: np.ndarray, categorical: list[bool]) -> None:
        self.centre: np.ndarray = np.zeros(train.shape[1])
        self.scale: np.ndarray = np.ones(train.shape[1])
        self.codes: dict[int, np.ndarray] = {}
        """For each categorical column, the original codes, commonest first."""
        for j, column in enumerate(train.T):
            seen = column[~np.isnan(column)]
            if not len(seen):
                self.centre[j] = np.nan
            elif categorical[j]:
                codes, counts = np.unique(seen, return_counts=True)
                self.codes[j] = codes[np.argsort(-counts, kind="stable")]
            else:
                self.centre[j], self.scale[j] = centre_and_scale(seen)
        self.levels = tuple(
            min(len(self.codes.get(j, ())), MOST_ENCODED_LEVELS) for j in range(train.shape[1])
        )

    def encode(self, x: np.ndarray) -> np.ndarray:
        encoded = x - self.centre
        encoded /= np.where(self.scale > 0, self.scale, np.inf)
        np.clip(encoded, -FARTHEST, FARTHEST, out=encoded)
        for j, codes in self.codes.items():
            order = np.argsort(codes)
            nearest = order[np.searchsorted(codes, x[:, j], sorter=order).clip(max=len(codes) - 1)]
            known = codes[nearest] == x[:, j]
            encoded[:, j] = np.where(known, np.minimum(nearest, MOST_ENCODED_LEVELS - 1), np.nan)
        return encoded

    def decode(self, encoded: np.ndarray) -> np.ndarray:
        x = encoded * self.scale + self.centre
        for j, codes in self.codes.items():
            observed = ~np.isnan(encoded[:, j])
            x[observed, j] = codes[encoded[observed, j].astype(int)]
        return x


class PixelEncoder(Encoder):
    """Pixels stay between 0 and 1, as their likelihoods need, so a zero is black."""

    def __init__(self, width: int) -> None:
        self.centre, self.scale = np.zeros(width, np.float32), np.ones(width, np.float32)
        self.codes, self.levels = {}, (0,) * width


def centre_and_scale(values: np.ndarray) -> tuple[float, float]:
    """Mean and sd, without overflow at any magnitude. The sd of equal values is exactly zero."""
    if values.min() == values.max():
        return float(values[0]), 0.0
    size = np.abs(values).max()
    return float((values / size).mean() * size), float((values / size).std() * size)


def frozen(array: np.ndarray) -> np.ndarray:
    """A copy that nobody can write to, even by setting its flags."""
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


class TargetScale:
    """Standardises a regression target, and leaves class codes and probabilities as they are."""

    def __init__(self, train: np.ndarray, n_classes: int) -> None:
        self._classifies = n_classes > 0
        self.centre, scale = (0.0, 1.0) if n_classes else centre_and_scale(train)
        self.scale = scale or 1.0

    def encode(self, y: np.ndarray) -> np.ndarray:
        return y if self._classifies else (y - self.centre) / self.scale

    def decode(self, encoded: np.ndarray) -> np.ndarray:
        return encoded if self._classifies else encoded * self.scale + self.centre
