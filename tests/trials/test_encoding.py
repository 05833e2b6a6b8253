import numpy as np
import pytest

from missmark.data.trials.encoding import MOST_ENCODED_LEVELS, Encoder, frozen


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_numbers_of_any_size_are_standardised_on_observed_cells(scale):
    x = np.array([[1.0], [3.0], [np.nan]]) * scale
    encoder = Encoder(x, [False])
    np.testing.assert_allclose(encoder.encode(x), [[-1], [1], [np.nan]])
    np.testing.assert_allclose(encoder.decode(encoder.encode(x)), x)


def test_what_training_never_saw_says_nothing():
    train = np.array([[7, np.nan, 4], [7, np.nan, 2], [7, np.nan, 4]])
    encoder = Encoder(train, [False, False, True])
    encoded = encoder.encode(np.array([[9, 1, 3], [np.nan, 1, 2], [7, 1, 4]]))
    np.testing.assert_array_equal(
        encoded, [[0, np.nan, np.nan], [np.nan, np.nan, 1], [0, np.nan, 0]]
    )
    assert encoder.levels == (0, 0, 2)


def test_the_rarest_of_many_levels_are_pooled():
    codes = np.r_[np.arange(400), np.arange(300, 400)].astype(float)[:, None]
    encoder = Encoder(codes, [True])
    encoded = encoder.encode(codes)[:, 0]
    assert encoder.levels == (MOST_ENCODED_LEVELS,)
    assert encoded.max() == MOST_ENCODED_LEVELS - 1
    assert len(set(encoded[300:400])) == 100


def test_a_frozen_array_cannot_be_thawed():
    with pytest.raises(ValueError, match="WRITEABLE"):
        frozen(np.zeros((2, 2))).setflags(write=True)
