"""Scores of point predictions: means for regression, probabilities for classes.

Each takes the rows' weights, where they have any.
"""

from collections.abc import Callable

import numpy as np

METRICS = {
    "regression": ("rmse", "r2", "mae"),
    "classification": ("nll", "accuracy", "auc", "pr_auc", "brier"),
}
"""What each task can be ranked by. The first is the default."""

HIGHER_IS_BETTER = frozenset({"r2", "accuracy", "auc", "pr_auc"})

SMALLEST_PROBABILITY = 1e-6

Weights = np.ndarray | None


def rmse(y: np.ndarray, mean: np.ndarray, weights: Weights = None) -> float:
    return float(np.sqrt(_mean(np.square(y - mean), weights)))


def r2(y: np.ndarray, mean: np.ndarray, weights: Weights = None) -> float:
    if not np.ptp(y) > 0:
        return np.nan
    return 1 - _mean(np.square(y - mean), weights) / _mean(
        np.square(y - _mean(y, weights)), weights
    )


def mae(y: np.ndarray, mean: np.ndarray, weights: Weights = None) -> float:
    return _mean(np.abs(y - mean), weights)


def accuracy(y: np.ndarray, probabilities: np.ndarray, weights: Weights = None) -> float:
    return _mean(probabilities.argmax(axis=1) == y, weights)


def nll(y: np.ndarray, probabilities: np.ndarray, weights: Weights = None) -> float:
    of_truth = probabilities[np.arange(len(y)), y].astype(float)
    return -_mean(np.log(np.clip(of_truth, SMALLEST_PROBABILITY, 1)), weights)


def brier(y: np.ndarray, probabilities: np.ndarray, weights: Weights = None) -> float:
    """Squared error summed over the classes, and halved for two, as is the custom."""
    errors = probabilities - (y[:, None] == np.arange(probabilities.shape[1]))
    return _mean(np.square(errors).sum(axis=1), weights) / (2 if errors.shape[1] == 2 else 1)


def auc(y: np.ndarray, probabilities: np.ndarray, weights: Weights = None) -> float:
    """The area under the ROC curve."""

    def area(own: np.ndarray, rest: np.ndarray) -> float:
        below = rest.sum() - rest.cumsum() + rest / 2  # a tie counts half
        return float(own @ below / (own.sum() * rest.sum()))

    return _one_against_the_rest(area, y, probabilities, weights)


def pr_auc(y: np.ndarray, probabilities: np.ndarray, weights: Weights = None) -> float:
    """Average precision: the mean, over a class's rows, of the precision at each one's score."""

    def area(own: np.ndarray, rest: np.ndarray) -> float:
        return float(own @ (own.cumsum() / (own + rest).cumsum()) / own.sum())

    return _one_against_the_rest(area, y, probabilities, weights)


def _one_against_the_rest(
    area: Callable[[np.ndarray, np.ndarray], float],
    y: np.ndarray,
    probabilities: np.ndarray,
    weights: Weights,
) -> float:
    """An area, averaged over the classes that occur. Of two, the second is the positive one.

    `area` gets the weight of the class, and of the rest, at each score from the highest down.
    """
    present, weights = np.unique(y), np.ones(len(y)) if weights is None else weights
    if len(present) < 2:
        return np.nan
    areas = []
    for label in present[1:] if probabilities.shape[1] == 2 else present:
        place, own = np.unique(-probabilities[:, label], return_inverse=True)[1], y == label
        areas.append(area(np.bincount(place, weights * own), np.bincount(place, weights * ~own)))
    return float(np.mean(areas))


def _mean(values: np.ndarray, weights: Weights) -> float:
    return float(values.mean() if weights is None else values @ weights / weights.sum())


SCORERS: dict[str, Callable[[np.ndarray, np.ndarray, Weights], float]] = {
    scorer.__name__: scorer for scorer in (rmse, r2, mae, accuracy, auc, pr_auc, brier, nll)
}
SCORES = tuple(SCORERS)


def task_scores(y: np.ndarray, predicted: np.ndarray, weights: Weights = None) -> dict[str, float]:
    """Every metric of the task that the prediction is for."""
    task = "regression" if predicted.ndim == 1 else "classification"
    return {name: SCORERS[name](y, predicted, weights) for name in METRICS[task]}


def loss(metric: str, y: np.ndarray, predicted: np.ndarray, weights: Weights = None) -> float:
    """The metric as a loss, for which zero is best. Where it is undefined, RMSE or log loss."""
    if not np.isfinite(predicted).all():
        return np.inf
    value = SCORERS[metric](y, predicted, weights)
    if np.isnan(value):
        return (rmse if predicted.ndim == 1 else nll)(y, predicted, weights)
    return 1 - value if metric in HIGHER_IS_BETTER else value
