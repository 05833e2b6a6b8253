"""Scores of point predictions: means for regression, probabilities for classes."""

from collections.abc import Callable

import numpy as np

METRICS = {"regression": ("rmse", "r2"), "classification": ("nll", "accuracy", "auc")}
"""What each task can be ranked by. The first is the default."""

HIGHER_IS_BETTER = frozenset({"r2", "accuracy", "auc"})

SCORES = ("rmse", "r2", "accuracy", "auc", "nll")

SMALLEST_PROBABILITY = 1e-6


def rmse(y: np.ndarray, mean: np.ndarray) -> float:
    return float(np.sqrt(np.mean(np.square(y - mean))))


def r2(y: np.ndarray, mean: np.ndarray) -> float:
    return 1 - rmse(y, mean) ** 2 / float(np.var(y)) if np.ptp(y) > 0 else np.nan


def accuracy(y: np.ndarray, probabilities: np.ndarray) -> float:
    return float(np.mean(probabilities.argmax(axis=1) == y))


def nll(y: np.ndarray, probabilities: np.ndarray) -> float:
    of_truth = probabilities[np.arange(len(y)), y].astype(float)
    return float(-np.mean(np.log(np.clip(of_truth, SMALLEST_PROBABILITY, 1))))


def auc(y: np.ndarray, probabilities: np.ndarray) -> float:
    """One class against the rest, averaged over the classes that occur."""
    present = np.unique(y)
    if len(present) < 2:
        return np.nan
    areas = []
    for label in present[1:] if probabilities.shape[1] == 2 else present:
        own, rest = probabilities[y == label, label], np.sort(probabilities[y != label, label])
        beaten = np.searchsorted(rest, own, "left") + np.searchsorted(rest, own, "right")
        areas.append(beaten.mean() / (2 * len(rest)))
    return float(np.mean(areas))


SCORERS: dict[str, Callable[[np.ndarray, np.ndarray], float]] = {
    scorer.__name__: scorer for scorer in (rmse, r2, accuracy, nll, auc)
}


def loss(metric: str, y: np.ndarray, predicted: np.ndarray) -> float:
    """The metric, turned so that zero is best; the task's default where it is undefined."""
    if not np.isfinite(predicted).all():
        return np.inf
    value = SCORERS[metric](y, predicted)
    if np.isnan(value):
        return rmse(y, predicted) if predicted.ndim == 1 else nll(y, predicted)
    return 1 - value if metric in HIGHER_IS_BETTER else value
