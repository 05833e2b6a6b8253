"""`sample_weight`, `class_weight`, and the weights and times that `read_table` hands to `fit`."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

import missmark
from missmark import InputError, make_classifier, make_regressor, read_table

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {"a": RNG.normal(size=200), "t": RNG.permutation(200) / 2, "w": RNG.exponential(size=200)}
).assign(y=lambda frame: frame.a * frame.w + frame.t / 50)


def test_a_model_from_read_table_is_weighted_and_validated_on_the_latest_rows():
    x, y, _ = read_table(FRAME, target="y", time="t", weight="w")
    assert list(x) == ["a"]
    for rows in (slice(None), slice(150, 50, -1)):
        model = make_regressor("zero", capacity="linear").fit(x.iloc[rows], y.iloc[rows])
        past = FRAME.iloc[rows].sort_values("t")[: len(x.iloc[rows]) * 9 // 10]
        expected = LinearRegression().fit(past[["a"]], past.y, past.w).predict(FRAME[["a"]])
        np.testing.assert_allclose(model.predict(FRAME[["a"]]), expected, atol=1e-3)


def test_a_weight_of_zero_removes_the_row():
    weights = FRAME.w.where(FRAME.t > 30, 0)
    one, two = (
        make_regressor("zero", capacity="linear").fit(
            rows[["a"]], rows.y, None, weights[rows.index]
        )
        for rows in (FRAME, FRAME[weights > 0])
    )
    np.testing.assert_array_equal(one.predict(FRAME), two.predict(FRAME))


@pytest.mark.parametrize(("given", "share"), [("balanced", 0.5), ({"rare": 12, "usual": 1}, 0.75)])
def test_class_weights_shift_the_base_rate(given, share):
    y = np.where(np.arange(200) < 40, "rare", "usual")
    model = make_classifier("constant", class_weight=given).fit(FRAME[["a"]], y)
    assert model.predict_proba(FRAME[:1])[0, 0] == pytest.approx(share)


def test_a_strategy_that_cannot_honour_weights_says_so():
    @missmark.strategy("unweighted-regression")
    class Unweighted:
        def fit(self, x, y):
            self.mean = y.mean()

        def predict(self, x):
            return np.full(len(x), self.mean)

    model = make_regressor("unweighted-regression").fit(FRAME[["a"]], FRAME.y, sample_weight=2)
    with pytest.raises(InputError, match="cannot honour the weights"):
        model.fit(FRAME[["a"]], FRAME.y, sample_weight=FRAME.w)
