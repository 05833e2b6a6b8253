"""The statistics against independent libraries."""

from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression

from missmark.leaderboard.stats import elo, scores, ties
from missmark.leaderboard.stats.blocks import design_of
from missmark.leaderboard.stats.friedman import friedman, range_quantile


def random_errors(trials, entries, seed=0):
    return np.exp(np.random.default_rng(seed).normal(np.arange(entries) / 3, 1, (trials, entries)))


def logistic_regression_elo(errors, trials):
    """Bradley-Terry is a logistic regression on who played whom."""
    count = errors.shape[1]
    games, weights = [], []
    for winner, loser in permutations(range(count), 2):
        games.append(np.eye(count)[winner] - np.eye(count)[loser])
        weights.append(trials * (errors[:, winner] < errors[:, loser]).mean() + 0.5)
    model = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-12)
    model.fit([*games, *np.negative(games)], np.repeat([1, 0], len(games)), weights * 2)
    return 400 / np.log(10) * (model.coef_[0] - model.coef_.mean())


def test_elo_agrees_with_scikit_learn():
    errors = random_errors(40, 6)
    ours = elo.fit(scores.wins(errors, errors).mean(axis=0), 40)
    assert ours == pytest.approx(logistic_regression_elo(errors, 40), abs=1e-3)


def test_intervals_agree_with_a_plain_jackknife_over_data_sets():
    errors, sources = random_errors(24, 4), np.repeat(np.arange(8), 3)
    refits = [logistic_regression_elo(errors[sources != out], 24) for out in range(8)]
    leaning = logistic_regression_elo(errors, 24) - logistic_regression_elo(errors, 12)
    expected = stats.t.ppf(0.975, 7) * np.sqrt(7 * np.var(refits, axis=0) + leaning**2)
    design = design_of(sources, np.tile(np.arange(3), 8), np.zeros(24))
    assert elo.margins(scores.wins(errors, errors), design) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("entries", "trials"), [(2, 1), (2, 100_000), (60, 100_000)])
def test_a_clean_sweep_has_finite_ratings_in_order(entries, trials):
    errors = np.arange(1.0, entries + 1)[None]
    ratings = elo.fit(scores.wins(errors, errors)[0], trials)
    assert np.isfinite(ratings).all() and (np.diff(ratings) < 0).all()


def test_overlapping_folds_agree_with_baycomp():
    baycomp = pytest.importorskip("baycomp")
    gaps = random_errors(10, 3)
    design = design_of(np.zeros(10), np.arange(10), np.full(10, 1 / 9))
    _, p = ties.paired_tests(gaps, gaps, design)
    for a, b in combinations(range(3), 2):
        assert p[a, b] == pytest.approx(2 * min(baycomp.two_on_single(gaps[:, a], gaps[:, b])))


def test_independent_splits_agree_with_scipy():
    gaps = random_errors(10, 3)
    _, p = ties.paired_tests(gaps, gaps, design_of(np.zeros(10), np.arange(10), np.zeros(10)))
    assert p[0, 2] == pytest.approx(stats.ttest_rel(gaps[:, 0], gaps[:, 2]).pvalue)


def test_many_data_sets_are_a_little_more_cautious_than_scipy():
    ranks = stats.rankdata(random_errors(200, 4), axis=1)
    _, p = ties.paired_tests(ranks, ranks, design_of(np.arange(200), np.zeros(200), np.zeros(200)))
    plain = stats.ttest_rel(ranks[:, 0], ranks[:, 1]).pvalue
    assert plain < p[0, 1] < 1.1 * plain


def test_identical_differences_count_only_as_signs():
    gaps = np.tile([0.0, 0.5, 0.0], (3, 1))
    _, p = ties.paired_tests(gaps, gaps, design_of(np.zeros(3), np.arange(3), np.zeros(3)))
    assert p[0].tolist() == [1, stats.binomtest(3, 3).pvalue, 1]


def test_holm_steps_down():
    p = np.array([[1, 0.01, 0.04], [0.01, 1, 0.03], [0.04, 0.03, 1]])
    assert ties.holm(p) == pytest.approx(
        np.array([[1, 0.03, 0.06], [0.03, 1, 0.06], [0.06, 0.06, 1]])
    )


def test_friedman_agrees_with_scipy_when_there_are_ties():
    errors = random_errors(12, 5).round(0)
    test, expected = friedman(errors, list("abcde")), stats.friedmanchisquare(*errors.T)
    assert (test.statistic, test.p) == pytest.approx((expected.statistic, expected.pvalue))
    assert [test.ranks[n] for n in "abcde"] == pytest.approx(stats.rankdata(errors, axis=1).mean(0))


@pytest.mark.parametrize("count", [3, 11, 60])
def test_the_range_quantile_agrees_with_scipy(count):
    expected = stats.studentized_range.ppf(0.95, count, np.inf)
    assert range_quantile(count) == pytest.approx(expected, abs=1e-4)


def test_bars_join_ranks_within_the_critical_difference():
    test = friedman(np.tile(np.arange(4.0), (14, 1)), list("abcd"))
    assert test.critical_difference == pytest.approx(1.25, abs=0.005)
    assert test.groups == [(0, 1), (1, 2), (2, 3)]
    assert friedman(np.ones((5, 3)), list("abc")).groups == [(0, 2)]
