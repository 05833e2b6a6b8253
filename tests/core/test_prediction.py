import numpy as np
import pytest
from scipy import stats

from missmark.core.layout import Layout
from missmark.core.prediction import BrokenContract, Mixture, checked_point, pool


def test_a_mixture_has_its_components_moments_and_density():
    mixture = Mixture(np.array([[0.25, 0.75]]), np.array([[-1.0, 3.0]]), np.array([[1.0, 2.0]]))
    assert mixture.mean() == pytest.approx([2.0])
    assert mixture.variance() == pytest.approx([0.25 * (1 + 1) + 0.75 * (4 + 9) - 4])
    density = 0.25 * stats.norm(-1, 1).pdf(0.5) + 0.75 * stats.norm(3, 2).pdf(0.5)
    assert mixture.log_density(np.array([0.5])) == pytest.approx([np.log(density)])
    assert pool([mixture, mixture]).log_density(np.array([0.5])) == pytest.approx([np.log(density)])


@pytest.mark.parametrize(
    ("prediction", "n_classes", "message"),
    [
        (np.zeros((2, 1)), 0, "shape"),
        (np.array([0.0, np.nan]), 0, "NaN"),
        (np.full((2, 2), 0.6), 2, "sum to one"),
        (np.array([[1.5, -0.5], [0.5, 0.5]]), 2, "non-negative"),
    ],
)
def test_invalid_predictions_are_refused(prediction, n_classes, message):
    with pytest.raises(BrokenContract, match=message):
        checked_point(prediction, 2, n_classes)


def test_a_missing_category_covers_its_whole_block():
    layout, x = Layout((0, 3, 0), flagged=(1,)), np.array([[0.5, 2, np.nan], [1.5, np.nan, 4]])
    expected = [[0.5, 0, 0, 1, np.nan], [1.5, np.nan, np.nan, np.nan, 4]]
    np.testing.assert_array_equal(layout.expand(x), expected)
    np.testing.assert_array_equal(layout.collapse(layout.expand(x[:1])), x[:1])
    np.testing.assert_array_equal(layout.flags(x), [[0], [1]])
