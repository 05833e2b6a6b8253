import numpy as np
import pytest
from sklearn import metrics as reference

from missmark.core import metrics


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("n_classes", [2, 4])
def test_class_scores_match_scikit_learn(seed, n_classes):
    rng = np.random.default_rng(seed)
    y, counts = rng.integers(n_classes, size=60), rng.integers(1, 4, size=(60, n_classes))
    tied = counts / counts.sum(axis=1, keepdims=True)
    expected_auc = reference.roc_auc_score(
        y, tied[:, 1] if n_classes == 2 else tied, multi_class="ovr"
    )
    assert metrics.auc(y, tied) == pytest.approx(expected_auc)
    assert metrics.nll(y, tied) == pytest.approx(reference.log_loss(y, tied))
    assert metrics.accuracy(y, tied) == reference.accuracy_score(y, tied.argmax(axis=1))


def test_regression_scores_match_scikit_learn():
    y, mean = np.random.default_rng(0).normal(size=(2, 50))
    assert metrics.rmse(y, mean) == pytest.approx(reference.root_mean_squared_error(y, mean))
    assert metrics.r2(y, mean) == pytest.approx(reference.r2_score(y, mean))


def test_a_sure_mistake_costs_a_bounded_loss():
    assert metrics.nll(np.array([1]), np.array([[1.0, 0.0]])) == pytest.approx(-np.log(1e-6))


def test_an_undefined_metric_still_gives_a_loss_to_stop_on():
    y, probabilities = np.array([1, 1]), np.array([[0.5, 0.5], [0.2, 0.8]])
    assert np.isnan(metrics.auc(y, probabilities))
    assert metrics.loss("auc", y, probabilities) == metrics.nll(y, probabilities)
