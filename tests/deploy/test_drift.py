"""Remarks on new rows that differ from the training rows."""

import numpy as np
import pytest
from scipy.stats import fisher_exact

from missmark.data import drift as drifting
from missmark.data.columns.schema import Field
from missmark.data.drift import Tally, drift

FIELDS = [Field(f"x{n}", "numbers") for n in range(4)]
FIELDS += [Field(f"c{n}", "categories", tuple("abc")) for n in range(2)]


def tally(rng, rows, missing=0.3, shares=(0.6, 0.3, 0.1)):
    codes = rng.choice(3, (rows, len(FIELDS)), p=shares).astype(float)
    return Tally.of(FIELDS, np.where(rng.random(codes.shape) < missing, np.nan, codes))


@pytest.mark.parametrize("rows", [1, 10, 100])
def test_rows_like_the_training_rows_seldom_get_a_remark(rows):
    rng = np.random.default_rng(rows)
    assert sum(bool(drift(tally(rng, 200), tally(rng, rows))) for _ in range(100)) <= 2


def test_far_moves_are_named_and_slight_ones_are_not():
    rng = np.random.default_rng(0)
    training = tally(rng, 20_000)
    assert drift(training, tally(rng, 20_000, missing=0.35)) == []
    assert len(drift(training, tally(rng, 100, missing=0.6))) == len(FIELDS)
    first, second = drift(training, tally(rng, 300, shares=(0.2, 0.4, 0.4)))
    assert first.startswith("c0: 'a' makes up 2")
    assert second.endswith("against 60% in training")


def test_the_threshold_is_that_of_fishers_test():
    p = 2 * fisher_exact([[9, 3], [20, 80]], alternative="greater").pvalue
    assert drifting._moved(20, 100, 9, 12, p * 1.001)
    assert not drifting._moved(20, 100, 9, 12, p * 0.999)


def test_new_levels_are_expected_where_training_had_many_lone_ones():
    def remarks(codes):
        fields = [Field("town", "categories", tuple(map(str, range(codes.max() + 1))))]
        new = Tally.of(fields, np.zeros((50, 1)))
        new.add(np.full((50, 1), np.nan), np.array([50]))
        found = drift(Tally.of(fields, codes[:, None].astype(float)), new)
        return [each for each in found if "never occurred" in each or "missing" in each]

    assert remarks(np.r_[np.zeros(100, int), 1:101]) == []
    assert len(remarks(np.r_[np.zeros(100, int), np.ones(100, int)])) == 1
