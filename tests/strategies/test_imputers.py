from itertools import pairwise

import numpy as np
import pytest
from problems import gaussian_rows, with_holes
from scipy import stats
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.impute import IterativeImputer
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from missmark.core.gaussian import condition
from missmark.core.layout import Layout
from missmark.strategies import missforest
from missmark.strategies.gaussian_em import GaussianEm, GaussianImputer
from missmark.strategies.mice import Mice
from missmark.strategies.missforest import MissForest
from missmark.strategies.parts.forest import Forest
from missmark.strategies.parts.screening import likeliest_predictors
from missmark.strategies.ppca import Ppca
from missmark.strategies.zero import Mean

NUMBERS = (0,) * 5
COMPLETE = gaussian_rows(400, 5)
HOLED = with_holes(COMPLETE)


def test_mean_fills_numbers_with_the_mean_and_categories_with_the_mode():
    x, imputer = np.array([[1, 2], [3, 2], [np.nan, 0], [5, np.nan]]), Mean()
    imputer.fit(x, (0, 3))
    np.testing.assert_array_equal(imputer.transform(x), [[1, 2], [3, 2], [3, 0], [5, 2]])


def test_mice_with_one_incomplete_column_is_least_squares():
    x = COMPLETE.copy()
    x[:100, 2] = np.nan
    others = np.delete(COMPLETE, 2, axis=1)
    expected = LinearRegression().fit(others[100:], x[100:, 2]).predict(others[:100])
    np.testing.assert_allclose(
        Mice(penalty=0, bounded=False).fit_transform(x, NUMBERS)[:100, 2], expected, atol=1e-6
    )


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_mice_agrees_with_iterative_imputer_on_new_rows():
    ours, new = Mice(sweeps=10, bounded=False), with_holes(gaussian_rows(200, 5, seed=3), seed=4)
    ours.fit(HOLED, NUMBERS)
    theirs = IterativeImputer(max_iter=10, tol=0).fit(HOLED)
    np.testing.assert_allclose(ours.transform(new), theirs.transform(new), atol=0.02)


@pytest.mark.parametrize("imputer", [Mice(), MissForest(trees=10)], ids=type)
def test_replay_reproduces_the_training_fills(imputer):
    filled = imputer.fit_transform(HOLED, NUMBERS)
    np.testing.assert_allclose(imputer.transform(HOLED), filled, atol=1e-12)
    np.testing.assert_array_equal(filled[~np.isnan(HOLED)], HOLED[~np.isnan(HOLED)])


@pytest.mark.parametrize("imputer", [Mice(), MissForest(trees=10)], ids=type)
def test_a_category_that_training_had_whole_is_predicted_in_new_rows(imputer):
    x = COMPLETE[:, :3].copy()
    x[:, 2] = np.array([2, 0, 1])[np.digitize(x[:, 0], [-0.5, 0.5])]
    imputer.fit(x[:300], (0, 0, 3))
    filled = imputer.transform(np.column_stack([x[300:, :2], np.full(100, np.nan)]))
    shares = filled[:, 2:]
    assert shares.sum(axis=1) == pytest.approx(1, abs=0.5)
    assert 0.1 < shares.max(axis=1).min() < 0.9
    assert np.mean(shares.argmax(axis=1) == x[300:, 2]) > 0.8


def test_on_heavy_tails_mice_stays_in_range_and_fills_better_than_the_published_settings():
    whole = np.exp(gaussian_rows(100, 25))
    x = with_holes(whole, 0.4)
    ours, published = (
        mice.fit_transform(x, (0,) * 25) for mice in (Mice(), Mice(sweeps=10, bounded=False))
    )
    assert ((np.nanmin(x, axis=0) <= ours) & (ours <= np.nanmax(x, axis=0))).all()
    assert np.std(ours - whole) < 0.97 * np.std(published - whole)


@pytest.mark.parametrize("extra_trees", [True, False])
def test_missforest_fills_within_the_observed_range_and_beats_the_mean(extra_trees):
    filled = MissForest(trees=20, extra_trees=extra_trees).fit_transform(HOLED, NUMBERS)
    assert (filled >= np.nanmin(HOLED, axis=0) - 1e-6).all()
    assert (filled <= np.nanmax(HOLED, axis=0) + 1e-6).all()
    assert np.std(filled - COMPLETE) < 0.95 * np.std(np.nan_to_num(HOLED) - COMPLETE)


def test_missforest_returns_the_sweep_before_the_change_stopped_falling():
    full = MissForest(trees=5, sweeps=30, rough_sweeps=0)
    filled, kept = full.fit_transform(HOLED, NUMBERS), len(full.sweeps_)
    assert 1 < kept < 30
    fills = [np.where(np.isnan(HOLED), np.nanmean(HOLED, axis=0), HOLED)]
    fills += [
        MissForest(trees=5, sweeps=n, rough_sweeps=0).fit_transform(HOLED, NUMBERS)
        for n in range(1, kept + 2)
    ]
    changes = [np.sum((b - a) ** 2) / np.sum(b**2) for a, b in pairwise(fills[:-1])]
    assert (np.diff(changes) < 0).all()
    np.testing.assert_array_equal(filled, fills[kept])
    np.testing.assert_array_equal(fills[kept + 1], fills[kept])


def test_missforest_keeps_to_its_budget_of_nodes(monkeypatch):
    monkeypatch.setattr(missforest, "MOST_NODES", 5000)
    imputer = MissForest(trees=10)
    imputer.fit(HOLED, NUMBERS)
    nodes = sum(len(forest.nodes.left) for sweep in imputer.sweeps_ for forest in sweep.values())
    assert nodes < 2 * 5000


def test_a_compact_forest_predicts_as_its_tree_does():
    x, y, rng = COMPLETE[:300, :4], COMPLETE[:300, 4], np.random.default_rng(0)
    forest = Forest(x, y, 0, trees=1, extra=False, tries=2, smallest_split=5, seed=0)
    settings = {"max_features": 2, "min_samples_split": 5, "random_state": rng.integers(2**31)}
    drawn = np.bincount(rng.integers(300, size=300), minlength=300)
    tree = DecisionTreeRegressor(**settings).fit(x, y.astype("f4"), sample_weight=drawn)
    new = COMPLETE[300:, :4]
    np.testing.assert_allclose(forest.predict(new)[:, 0], tree.predict(new), atol=1e-6)


@pytest.mark.parametrize("n_classes", [0, 2, 5])
def test_extra_trees_grown_in_full_give_back_their_training_targets(n_classes):
    x, y = COMPLETE[:, :4], COMPLETE[:, 4].argsort() % n_classes if n_classes else COMPLETE[:, 4]
    forest = Forest(x, y, n_classes, trees=9, extra=True, tries=4, smallest_split=2, seed=0)
    if n_classes:
        np.testing.assert_array_equal(forest.predict(x).argmax(axis=1), y)
    else:
        np.testing.assert_allclose(forest.predict(x)[:, 0], y, atol=1e-5)


@pytest.mark.parametrize("rate", [0, 0.3])
def test_extra_trees_predict_as_well_as_scikit_learns(rate):
    x = gaussian_rows(3000, 6)
    y, x = np.sin(2 * x[:, 0]) + x[:, 1] * x[:, 2], with_holes(x, rate)
    ours = Forest(x[:1000], y[:1000], 0, trees=40, extra=True, tries=4, smallest_split=5, seed=0)
    theirs = ExtraTreesRegressor(40, max_features=4, min_samples_split=5, random_state=0)
    their_errors = theirs.fit(x[:1000], y[:1000]).predict(x[1000:]) - y[1000:]
    assert np.std(ours.predict(x[1000:])[:, 0] - y[1000:]) < 1.1 * np.std(their_errors)


def test_extra_trees_find_a_class_too_rare_for_the_rows_that_judge_a_cut():
    x = gaussian_rows(4000, 2)
    y = x[:, 0] > np.quantile(x[:, 0], 0.99)
    forest = Forest(x, y, 2, trees=30, extra=True, tries=2, smallest_split=5, seed=0)
    assert forest.predict(x[y])[:, 1].mean() > 0.8


def test_screening_finds_straight_curved_and_categorical_predictors():
    x = np.random.default_rng(0).normal(size=(1000, 30))
    x[:, 29] = np.arange(1000) % 5
    x[:, 0] = x[:, 7] + x[:, 12] ** 2 + 2 * (x[:, 29] % 2)
    found = likeliest_predictors(with_holes(x), Layout((0,) * 29 + (5,)), 3)
    assert found[0].tolist() == [7, 12, 29]
    assert all(j not in others for j, others in enumerate(found))


def test_missforest_doubts_fills_that_only_confirm_each_other():
    """Where both of two twin columns are missing, the best fill is their mean, which is zero."""
    whole = np.random.default_rng(0).normal(size=(900, 3))
    whole[:, 1] = whole[:, 0] + 0.3 * whole[:, 1]
    imputer, new = MissForest(), whole[600:] * [np.nan, np.nan, 1]
    imputer.fit(with_holes(whole[:600]), (0,) * 3)
    tempered, imputer.direct_ = imputer.transform(new), {}
    assert np.square(tempered[:, :2]).mean() < 0.9 * np.square(imputer.transform(new)[:, :2]).mean()


def test_ppca_climbs_the_likelihood_and_fills_conditional_means():
    model = Ppca(rank=2, tolerance=1e-9, iterations=40)
    model.fit(HOLED)
    assert (np.diff(model.log_likelihoods_) > -1e-8).all()
    covariance = model.loadings_ @ model.loadings_.T + model.noise_ * np.eye(5)
    exact = condition(HOLED, model.mean_, covariance)
    np.testing.assert_allclose(model.transform(HOLED), exact.completed, atol=1e-8)
    assert model.log_likelihoods_[-1] == pytest.approx(exact.log_likelihood, abs=0.05)


def test_ppca_on_complete_rows_finds_the_mean_of_the_smallest_eigenvalues():
    model = Ppca(rank=2)
    model.fit(COMPLETE)
    eigenvalues = np.linalg.eigvalsh(np.cov(COMPLETE.T, bias=True))
    assert model.noise_ == pytest.approx(eigenvalues[:3].mean(), rel=1e-4)


def test_gaussian_em_climbs_the_likelihood_to_the_true_covariance():
    model = GaussianImputer(prior_rows=0, tolerance=1e-9)
    model.fit(with_holes(gaussian_rows(5000, 4), 0.4))
    assert (np.diff(model.log_likelihoods_) > -1e-8).all()
    np.testing.assert_allclose(model.covariance_, (np.eye(4) + 1) / 2, atol=0.06)


def test_gaussian_em_on_complete_rows_is_least_squares_after_one_step():
    x, y, model = COMPLETE[:, :4], COMPLETE[:, 4], GaussianEm(iterations=1, prior_rows=0)
    model.fit(x, y, n_classes=0)
    np.testing.assert_allclose(model.predict(x), LinearRegression().fit(x, y).predict(x), atol=1e-9)


def test_gaussian_em_for_classes_is_discriminant_analysis_on_the_observed_cells():
    y = (np.random.default_rng(7).random(8000) < 0.3).astype(int)
    model = GaussianEm()
    model.fit(with_holes(gaussian_rows(8000, 2) + y[:, None]), y, n_classes=2)
    odds = 0.3 * stats.norm(1).pdf(0.8) / (0.7 * stats.norm(0).pdf(0.8))
    predicted = model.predict_proba(np.array([[0.8, np.nan], [np.nan, np.nan]]))[:, 1]
    assert predicted == pytest.approx([odds / (1 + odds), 0.3], abs=0.02)
