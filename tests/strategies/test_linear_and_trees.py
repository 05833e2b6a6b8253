import numpy as np
import pytest
from problems import fit, gaussian_rows, problem_of, with_holes
from sklearn.linear_model import LinearRegression, Ridge

from missmark.core.errors import Unsupported
from missmark.strategies.parts.gated_ridge import most_terms
from missmark.strategies.pattern_ols import n_columns


def test_the_mask_polynomial_has_the_known_numbers_of_columns():
    assert [n_columns(4, degree) for degree in range(5)] == [5, 21, 39, 47, 48]


@pytest.mark.parametrize(("degree", "tolerance"), [("pattern", 1e-4), (3, 0.02)])
def test_pattern_ols_without_penalty_is_least_squares_in_each_pattern(degree, tolerance):
    complete = gaussian_rows(2000, 3)
    problem = problem_of(with_holes(complete, 0.4), np.sin(complete).sum(axis=1))
    x, y = problem.train.x, problem.train.y
    entry = {"use": "pattern-ols", "params": {"degree": degree, "penalty": 1e-6}}
    predicted = fit(entry, problem).predict(x)
    for pattern in np.unique(np.isnan(x), axis=0):
        rows = (np.isnan(x) == pattern).all(axis=1)
        own = np.nan_to_num(x[rows])
        expected = LinearRegression().fit(own, y[rows]).predict(own)
        np.testing.assert_allclose(predicted[rows], expected, atol=tolerance)


def test_an_unseen_pattern_falls_back_on_the_linear_model_of_values_and_mask():
    complete = gaussian_rows(500, 3)
    x = complete.copy()
    x[0::3, 0] = x[1::3, 1] = np.nan
    problem, unseen = problem_of(x, complete.sum(axis=1)), np.array([[np.nan, np.nan, 0.7]])
    fitted = fit("pattern-ols", problem)
    assert fitted.chosen["degree"] == "pattern"
    assert fitted.predict(unseen) == pytest.approx(fit("constant-ols", problem).predict(unseen))


def test_pattern_ols_for_classes_learns_a_slope_that_flips_with_the_pattern():
    x = gaussian_rows(1000, 2)
    hidden = np.arange(1000) % 2 == 0
    y = ((x[:, 0] > 0) ^ hidden).astype(int)
    x[hidden, 1] = np.nan
    assert np.mean(fit("pattern-ols", problem_of(x, y, 2)).predict(x).argmax(axis=1) == y) > 0.97


def test_a_hundred_columns_limit_the_degree():
    complete = gaussian_rows(600, 100)
    problem = problem_of(with_holes(complete), complete.mean(axis=1))
    fitted = fit({"use": "pattern-ols", "params": {"penalty": 1000}}, problem)
    assert fitted.chosen["degree"] == 1
    assert problem.validation_loss(fitted.predict(problem.validation.x)) < 0.2
    assert most_terms(101) < n_columns(100, 2) / 101
    with pytest.raises(Unsupported, match="too many terms"):
        fit({"use": "pattern-ols", "params": {"degree": 3}}, problem)


def test_tuning_passes_over_a_value_that_is_not_supported():
    complete = gaussian_rows(200, 40)
    entry = {"use": "pattern-ols", "tune": {"degree": [3, 0]}, "params": {"penalty": 1}}
    assert fit(entry, problem_of(with_holes(complete), complete[:, 0])).chosen == {"degree": 0}


def test_constant_ols_does_not_depend_on_the_constant():
    complete = gaussian_rows(300, 3)
    problem = problem_of(with_holes(complete), complete.sum(axis=1))
    design = np.hstack([np.nan_to_num(problem.train.x, nan=17), np.isnan(problem.train.x)])
    expected = LinearRegression().fit(design, problem.train.y).predict(design)
    np.testing.assert_allclose(
        fit("constant-ols", problem).predict(problem.train.x), expected, atol=1e-5
    )


def test_the_mask_lets_a_network_tell_a_hole_from_a_zero():
    x = with_holes(np.zeros((300, 1)))
    problem, rows = problem_of(x, np.isnan(x[:, 0]).astype(int), 2), np.array([[0], [np.nan]])
    assert fit("mask-mlp", problem).predict(rows).argmax(axis=1).tolist() == [0, 1]
    assert np.ptp(fit("zero", problem).predict(rows), axis=0).max() == 0


def test_one_boosted_split_learns_the_mask():
    x = with_holes(gaussian_rows(1000, 2))
    y = np.isnan(x[:, 1]).astype(float)
    entry = {"use": "gradient-boosting", "params": {"leaves": 2, "rounds": 1, "rate": 1}}
    np.testing.assert_allclose(fit(entry, problem_of(x, y)).predict(x), y, atol=0.01)


def test_boosting_splits_levels_as_sets_and_not_by_their_order():
    codes = np.arange(1000)[:, None] % 8 * 1.0
    y = codes[:, 0] % 2
    entry = {"use": "gradient-boosting", "params": {"leaves": 2, "rounds": 1, "rate": 1}}
    np.testing.assert_allclose(
        fit(entry, problem_of(codes, y, levels=(8,))).predict(codes), y, atol=0.01
    )


@pytest.mark.parametrize(("interacting", "leaves"), [(0, 6), (4, 24)])
def test_boosting_grows_larger_trees_only_while_they_validate_better(interacting, leaves):
    rng = np.random.default_rng(0)
    x = rng.integers(2, size=(1000, 4)).astype(float)
    y = x[:, :interacting].sum(axis=1) % 2
    assert fit("gradient-boosting", problem_of(x, y)).chosen == {"leaves": leaves}


def test_pattern_ols_of_degree_one_is_ridge_regression_on_the_expanded_columns():
    complete = gaussian_rows(500, 6)
    problem = problem_of(with_holes(complete), complete.sum(axis=1) / 4)
    x, y = problem.train.x, problem.train.y
    base, ones = fit("constant-ols", problem).predict(x), np.ones((len(x), 1))
    gates, inputs = np.hstack([ones, np.isnan(x)]), np.hstack([ones, np.nan_to_num(x)])
    design = (gates[:, :, None] * inputs[:, None]).reshape(len(x), -1)
    expected = base + Ridge(10, fit_intercept=False).fit(design, y - base).predict(design)
    fitted = fit({"use": "pattern-ols", "params": {"degree": 1, "penalty": 10}}, problem)
    np.testing.assert_allclose(fitted.predict(x), expected, atol=0.005)
