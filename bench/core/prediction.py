"""The forms that a prediction takes."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Mixture:
    """For each row a mixture of Gaussians. Every array is rows by components."""

    weights: np.ndarray
    means: np.ndarray
    sds: np.ndarray

    def mean(self) -> np.ndarray:
        return np.sum(self.weights * self.means, axis=1, dtype=float)

    def variance(self) -> np.ndarray:
        spread = self.sds**2 + (self.means - self.mean()[:, None]) ** 2
        return np.sum(self.weights * spread, axis=1)

    def log_density(self, y: np.ndarray) -> np.ndarray:
        with np.errstate(divide="ignore"):
            terms = (
                np.log(self.weights / self.sds) - ((y[:, None] - self.means) / self.sds) ** 2 / 2
            )
        top = terms.max(axis=1)
        return top + np.log(np.exp(terms - top[:, None]).sum(axis=1) / np.sqrt(2 * np.pi))


Prediction = np.ndarray | Mixture


def point_of(prediction: Prediction) -> np.ndarray:
    """Means, or class probabilities."""
    return prediction.mean() if isinstance(prediction, Mixture) else np.asarray(prediction, float)


def pool(predictions: list[Prediction]) -> Prediction:
    """The equal mixture of several predictions for the same rows."""
    mixtures = [prediction for prediction in predictions if isinstance(prediction, Mixture)]
    if len(mixtures) < len(predictions):
        return np.mean([point_of(prediction) for prediction in predictions], axis=0)
    return Mixture(
        np.hstack([mixture.weights for mixture in mixtures]) / len(mixtures),
        np.hstack([mixture.means for mixture in mixtures]),
        np.hstack([mixture.sds for mixture in mixtures]),
    )


def independent_draws(draws: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Some of each row's draws, starting at a random one.

    Every row's j-th draw uses the same random numbers, so a common start would correlate the rows.
    """
    starts = np.random.default_rng(seed).integers(draws.shape[1], size=(len(draws), 1, 1))
    return np.take_along_axis(draws, (starts + np.arange(count)[:, None]) % draws.shape[1], axis=1)


class BrokenContract(Exception):
    """A strategy broke a rule on its output or behaviour. The message says what to mend."""


def checked_point(prediction: Prediction, n_rows: int, n_classes: int) -> np.ndarray:
    point = point_of(prediction)
    expected = (n_rows, n_classes) if n_classes else (n_rows,)
    if point.shape != expected:
        each = "one probability a class" if n_classes else "one number"
        raise BrokenContract(
            f"the prediction has shape {point.shape}, not {expected}: return {each} for each row"
        )
    if not np.isfinite(point).all():
        raise BrokenContract("the prediction holds NaN or infinity: handle every pattern of holes")
    if n_classes and (point.min() < -1e-6 or np.abs(point.sum(axis=1) - 1).max() > 1e-3):
        raise BrokenContract(
            "class probabilities must be non-negative and sum to one: normalise each row"
        )
    return point
