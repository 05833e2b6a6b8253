"""Rows' weights reach every learner and every score, or are refused."""

from dataclasses import replace

import numpy as np
import pytest
from problems import SMALL_VAE, fit, problem_of, with_holes
from sklearn import metrics

from missmark.core.errors import Unsupported
from missmark.core.metrics import task_scores
from missmark.core.prediction import point_of

SHORT = {"training": {"max_steps": 300}}


def weighted(problem):
    """Rows with the label 1 count nine times."""
    train, validation = (
        replace(rows, weights=(1 + 8 * rows.y) / 5) for rows in (problem.train, problem.validation)
    )
    return replace(problem, train=train, validation=validation)


@pytest.mark.parametrize("n_classes", [0, 2])
@pytest.mark.parametrize(
    ("entry", "capacity"),
    [
        ("constant", "linear"),
        ("gradient-boosting", "linear"),
        ("mice", "linear"),
        ({"use": "zero", **SHORT}, 4),
        ({"use": "learnable", **SHORT}, "linear"),
        ({"use": "supmiwae", "params": SMALL_VAE, **SHORT}, 4),
        ({"use": "supmiwae", "params": SMALL_VAE}, "boosting"),
        ("zero", {"use": "forest", "params": {"trees": 10, "leaf_rows": 50}}),
    ],
    ids=str,
)
def test_labels_that_the_rows_do_not_explain_are_predicted_by_their_weighted_mean(
    entry, capacity, n_classes
):
    x, y = with_holes(np.random.default_rng(0).normal(size=(500, 2))), np.arange(500) % 2
    problem = weighted(problem_of(x, y if n_classes else y * 1.0, n_classes, capacity=capacity))
    predicted = point_of(fit(entry, problem).predict(problem.validation.x))
    assert predicted.reshape(100, -1)[:, -1].mean() == pytest.approx(0.9, abs=0.04)


@pytest.mark.parametrize(
    ("entry", "capacity"),
    [
        ("pattern-ols", "linear"),
        ("gaussian-em", "linear"),
        ("zero", {"estimator": "sklearn.neighbors.KNeighborsRegressor"}),
    ],
    ids=str,
)
def test_what_cannot_honour_weights_refuses_them(entry, capacity):
    problem = problem_of(np.ones((50, 1)), np.arange(50.0) % 2, capacity=capacity)
    with pytest.raises(Unsupported, match="cannot honour"):
        fit(entry, weighted(problem))


@pytest.mark.parametrize("seed", range(5))
def test_weighted_scores_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    y, p, w = rng.integers(2, size=60), rng.uniform(0.1, 0.9, 60).round(1), rng.uniform(size=60)
    weights = {"sample_weight": w}
    assert task_scores(y, np.column_stack([1 - p, p]), w) == pytest.approx(
        {
            "nll": metrics.log_loss(y, p, **weights),
            "accuracy": metrics.accuracy_score(y, p > 0.5, **weights),
            "auc": metrics.roc_auc_score(y, p, **weights),
            "pr_auc": metrics.average_precision_score(y, p, **weights),
            "brier": metrics.brier_score_loss(y, p, **weights),
        }
    )
    assert task_scores(y * 1.0, p, w) == pytest.approx(
        {
            "rmse": metrics.root_mean_squared_error(y, p, **weights),
            "r2": metrics.r2_score(y, p, **weights),
            "mae": metrics.mean_absolute_error(y, p, **weights),
        }
    )
