"""knn, soft-impute, mice-pmm, masked-autoencoder and complete-case."""

import numpy as np
import pytest
from problems import fit, gaussian_rows, mixed_problem, problem_of, with_holes
from sklearn.impute import KNNImputer
from sklearn.linear_model import LinearRegression

from missmark.core.gaussian import condition
from missmark.strategies.knn import Knn
from missmark.strategies.mice_pmm import MicePmm
from missmark.strategies.soft_impute import SoftImpute

NUMBERS = (0,) * 5
COMPLETE = gaussian_rows(400, 5)
HOLED = with_holes(COMPLETE)


@pytest.mark.parametrize("neighbours", [1, 5, 500])
def test_knn_is_scikit_learns(neighbours):
    ours, new = Knn(neighbours), np.vstack([HOLED[300:], np.full(5, np.nan)])
    ours.fit(HOLED[:300], NUMBERS)
    theirs = KNNImputer(n_neighbors=neighbours).fit(HOLED[:300])
    assert np.isclose(ours.transform(new), theirs.transform(new)).mean() > 0.99  # but for near ties


@pytest.mark.parametrize("imputer", [Knn(), MicePmm(imputations=2)], ids=type)
def test_among_ties_a_fill_depends_on_neither_the_other_rows_nor_their_order(imputer):
    x = with_holes(np.digitize(COMPLETE, [-0.5, 0.5]) / [1, 1, 3, 7, 7])
    imputer.fit(x[:350], (3, 3, 0, 0, 0))
    together = imputer.transform(x[350:])
    np.testing.assert_allclose(imputer.transform(x[:349:-1])[::-1], together)
    np.testing.assert_allclose([imputer.transform(row[None])[0] for row in x[350:]], together)
    np.testing.assert_allclose(together[:, :3].sum(axis=1), 1)


def test_soft_impute_reaches_the_fixed_point_of_the_papers_iteration():
    ours = SoftImpute(shrinkage=0.3, tolerance=1e-9, iterations=2000)
    ours.fit(HOLED)
    centred, z = HOLED - np.nanmean(HOLED, axis=0), np.zeros(HOLED.shape)
    penalty = 0.3 * np.linalg.norm(np.nan_to_num(centred), 2)
    for _ in range(300):
        u, d, v = np.linalg.svd(np.where(np.isnan(HOLED), z, centred), full_matrices=False)
        z = u * np.maximum(d - penalty, 0) @ v
    expected = np.where(np.isnan(HOLED), z + np.nanmean(HOLED, axis=0), HOLED)
    np.testing.assert_allclose(ours.transform(HOLED), expected, atol=1e-5)


def test_pmm_copies_observed_cells_and_replays_its_training_fills():
    imputer = MicePmm(imputations=1)
    filled = imputer.fit_transform(HOLED, NUMBERS)
    assert all(np.isin(ours, seen).all() for ours, seen in zip(filled.T, HOLED.T, strict=True))
    np.testing.assert_array_equal(imputer.transform(HOLED), filled)


def test_pmm_draws_from_the_conditional_distribution():
    whole, imputer = gaussian_rows(1500, 5), MicePmm(imputations=8)
    x = with_holes(whole)
    imputer.fit(x, NUMBERS)
    covariance, draws = (np.eye(5) + 1) / 2, imputer.draw(x)
    np.testing.assert_allclose(np.cov(draws.reshape(-1, 5).T), np.cov(whole.T), atol=0.08)
    exact = condition(x, np.zeros(5), covariance)
    spread = np.square(draws - exact.completed[:, None]).sum() / 8
    assert spread == pytest.approx(exact.covariance_sum.trace(), rel=0.1)


def test_the_masked_autoencoder_nears_the_conditional_mean_and_gives_probabilities():
    whole = gaussian_rows(1000, 4)
    x = with_holes(whole)
    best = condition(x, np.zeros(4), (np.eye(4) + 1) / 2).completed
    x = np.column_stack([x, np.where(np.isnan(x[:, 0]), np.nan, x[:, 0] > 0)])
    settings = {"steps": 200, "layers": 1, "head_width": 8}
    problem = problem_of(x, whole[:, 0], levels=(0, 0, 0, 0, 2), capacity=())
    fitted = fit({"use": "masked-autoencoder", "params": settings}, problem)
    assert np.std(fitted.impute(x)[:, :4] - best) < 0.4 * np.std(np.nan_to_num(x[:, :4]) - best)
    shares = fitted._fill(np.array([[1.5, 0, 0, 0, np.nan], [-1.5, 0, 0, 0, np.nan]]))[:, 4:]
    np.testing.assert_allclose(shares, [[0, 1], [1, 0]], atol=0.2)
    np.testing.assert_allclose(shares.sum(axis=1), 1, atol=1e-5)


@pytest.mark.parametrize("nearly_empty", [False, True])
def test_complete_case_is_least_squares_on_the_complete_rows_of_the_kept_columns(nearly_empty):
    x, y = with_holes(COMPLETE[:, :4], 0.1), COMPLETE[:, 4]
    x[10:, 0] = np.nan if nearly_empty else x[10:, 0]
    kept = x[:, int(nearly_empty) :]
    cases = np.flatnonzero(~np.isnan(kept[:320]).any(axis=1))
    new = np.where(np.isnan(kept), kept[cases].mean(axis=0), kept)
    expected = LinearRegression().fit(kept[cases], y[cases]).predict(new)
    fitted = fit("complete-case", problem_of(x, y, capacity=()))
    np.testing.assert_allclose(fitted.predict(x), expected, atol=1e-6)


def test_complete_case_with_no_usable_column_predicts_the_mean():
    y = COMPLETE[:, 0]
    fitted = fit("complete-case", problem_of(with_holes(COMPLETE, 0.95), y, capacity=()))
    np.testing.assert_allclose(fitted.predict(HOLED), y[:320].mean())


def test_complete_case_leaves_a_dropped_class_some_probability():
    problem = mixed_problem(500, n_classes=3, capacity=())
    problem.train.x[problem.train.y == 1, 0] = np.nan
    assert 0 < fit("complete-case", problem).predict(problem.validation.x)[:, 1].min() < 0.01


def test_matching_finds_a_category_of_many_levels_from_its_twin():
    codes = np.arange(1200) % 20 * 1.0
    x = np.column_stack([codes, codes])
    x[::7, 0] = np.nan
    filled = MicePmm(imputations=1, sweeps=1).fit_transform(x, (20, 20))
    np.testing.assert_array_equal(filled[:, :20].argmax(axis=1), codes)
