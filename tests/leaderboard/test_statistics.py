"""The statistics against independent libraries."""

from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression

from missmark.leaderboard.stats import elo, scores, ties
from missmark.leaderboard.stats.blocks import Design
from missmark.leaderboard.stats.friedman import friedman, range_quantile
from missmark.leaderboard.stats.gaps import gaps, log_error
from missmark.leaderboard.stats.paired import paired


def random_errors(trials, entries, seed=0):
    return np.exp(np.random.default_rng(seed).normal(np.arange(entries) / 3, 1, (trials, entries)))


def logistic_regression_elo(errors, trials):
    """Bradley-Terry is a logistic regression on who played whom."""
    count = errors.shape[1]
    games, weights = [], []
    for winner, loser in permutations(range(count), 2):
        games.append(np.eye(count)[winner] - np.eye(count)[loser])
        weights.append(trials * (errors[:, winner] < errors[:, loser]).mean() + 0.5)
    model = LogisticRegression(alpha=0, fit_intercept=False, tol=1e-12)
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
    design = Design(sources, np.tile(np.arange(3), 8), np.zeros(24))
    _, on_new_tables = elo.margins(scores.wins(errors, errors), design)
    assert on_new_tables == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("entries", "trials"), [(2, 1), (2, 100_000), (60, 100_000)])
def test_a_clean_sweep_has_finite_ratings_in_order(entries, trials):
    errors = np.arange(1.0, entries + 1)[None]
    ratings = elo.fit(scores.wins(errors, errors)[0], trials)
    assert np.isfinite(ratings).all() and (np.diff(ratings) < 0).all()


def steady_errors(trials, entries, seed=0):
    """Whose differences have no outliers."""
    return 1 + np.arange(entries) / 4 + np.random.default_rng(seed).random((trials, entries)) / 3


def layout(datasets, splits, overlap=0.0):
    sources = np.repeat(np.arange(datasets), splits)
    return Design(sources, np.tile(np.arange(splits), datasets), np.full(len(sources), overlap))


def gaps_of(errors, design):
    return gaps(errors, errors, np.full(len(errors), 2.0), design)


def test_overlapping_folds_agree_with_baycomp():
    baycomp = pytest.importorskip("baycomp")
    errors = steady_errors(10, 3)
    these, _ = gaps_of(errors, layout(1, 10, 1 / 9))
    for a, b in combinations(range(3), 2):
        expected = min(baycomp.two_on_single(errors[:, a], errors[:, b]))
        assert these.p_worse[b, a] == pytest.approx(expected)


def test_on_one_table_the_gap_is_the_ratio_of_the_means_and_the_test_is_scipys():
    errors = steady_errors(10, 3)
    these, new = gaps_of(errors, layout(1, 10))
    assert these.mean[2, 0] == pytest.approx(errors[:, 2].mean() / errors[:, 0].mean() - 1)
    expected = stats.ttest_rel(errors[:, 2], errors[:, 0], alternative="greater")
    assert these.p_worse[2, 0] == pytest.approx(expected.pvalue)
    assert np.isnan(new.p_worse).all()


def test_on_new_tables_the_gap_agrees_with_scipy_on_the_log_errors():
    errors = steady_errors(8, 3)
    _, new = gaps_of(errors, layout(8, 1))
    expected = stats.ttest_rel(*np.log(errors[:, [2, 0]].T))
    assert 2 * new.p_worse[2, 0] == pytest.approx(expected.pvalue)
    bounds = np.expm1(expected.confidence_interval())
    assert [new.low[2, 0], new.high[2, 0]] == pytest.approx(bounds)


def test_the_variances_of_two_tables_add_as_in_welchs_test():
    differences = np.random.default_rng(0).normal(0.3, [1] * 4 + [3] * 9)
    design = Design(np.repeat([0, 1], [4, 9]), np.r_[:4, :9], np.zeros(13))
    welch = stats.ttest_ind(differences[:4], -differences[4:], equal_var=False)
    these, _ = paired(differences[:, None, None], design)
    assert 2 * min(these.p_worse.item(), 1 - these.p_worse.item()) == pytest.approx(welch.pvalue)


def test_mean_ranks_over_many_tables_are_a_little_more_cautious_than_scipy():
    ranks = stats.rankdata(random_errors(30, 4), axis=1)
    _, new = ties.by_rank(ranks, layout(30, 1))
    expected = stats.ttest_rel(ranks[:, 3], ranks[:, 0], alternative="greater")
    assert 0.9 * expected.statistic < stats.t.isf(new[3, 0] / 3, 29) < expected.statistic


def test_identical_differences_count_only_as_signs():
    these, _ = gaps_of(np.tile([1.0, 1.5, 1.0], (3, 1)), layout(1, 3))
    assert these.p_worse[:, 0].tolist() == [1, 0.5**3, 1]


def test_one_fit_that_blows_up_does_not_hide_that_its_entry_is_worse():
    errors = steady_errors(10, 3)
    errors[0, 2] = 1e4
    assert ties.by_error(errors, layout(1, 10, 1 / 9))[2, 0] < 0.01


def test_the_log_error_is_smooth_at_the_floor_and_finite_at_zero():
    below, at, above, zero = log_error(np.array([0.1 - 1e-6, 0.1, 0.1 + 1e-6, 0]), np.array(1.0))
    assert at - below == pytest.approx(above - at, rel=1e-4)
    assert (at, zero) == pytest.approx((np.log(0.1), np.log(0.1) - 1))


@pytest.mark.parametrize(("entries", "tests"), [(2, 2), (3, 2), (6, 5)])
def test_an_entry_is_corrected_for_its_own_comparisons_only(entries, tests):
    errors = steady_errors(10, entries)
    expected = stats.ttest_rel(errors[:, 1], errors[:, 0], alternative="greater").pvalue
    assert ties.by_error(errors, layout(1, 10))[1, 0] == pytest.approx(tests * expected)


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
