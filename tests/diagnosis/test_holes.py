"""The diagnosis finds what was planted, and little else."""

from dataclasses import replace

import numpy as np
import pytest
from hole_tables import rates, sample_of, simulate
from sklearn.linear_model import Ridge

from missmark.data.diagnosis import holes, ridge, terms
from missmark.data.diagnosis.holes import diagnose_holes
from missmark.data.table import Column

USUAL_TARGETS = ("linear", "nonlinear", "two classes", "four classes")


def share(finding, kinds, tables):
    return np.mean([rates(kind, y, tables)[finding] for kind in kinds for y in USUAL_TARGETS])


def by_column(sample, groups=None):
    return {record["column"]: record for record in diagnose_holes(sample, groups, seed=0)}


def test_a_planted_column_is_found_nine_times_in_ten():
    assert share("planted", ["planted"], 10) >= 0.9


def test_mcar_tables_seldom_raise_either_alarm():
    assert share("either", ["mcar", "mcar together", "mcar in groups"], 15) <= 0.05


def test_mar_holes_are_not_mcar_but_add_nothing_to_the_observed_values():
    found = [rates(kind, y, 10) for kind in ("mar", "mar together") for y in USUAL_TARGETS]
    assert all(each["depends"] == 1 for each in found)
    assert np.mean([each["informative"] for each in found]) <= 0.05


def test_the_effects_are_those_that_were_planted():
    found = by_column(*simulate("planted", "linear", 0, rows=10_000))
    assert found["x4"]["target_shift"] == pytest.approx(0.5, abs=0.07)
    # 0.5**2 * 0.3 * 0.7 of a variance of about 1.7: the noise, and what x4 and x5 hide.
    assert found["x4"]["error_removed"] == pytest.approx(0.03, abs=0.01)
    assert found["x4"]["auc_from_others"] == pytest.approx(0.5, abs=0.03)
    assert [name for name in found if found[name]["informative"]] == ["x4"]


def test_copies_of_a_row_are_one_piece_of_evidence():
    sample, _ = simulate("mcar", "linear", 0, rows=100)
    rows = np.arange(2000) % 100
    copied = sample_of(sample.x[rows], sample.y[rows])
    assert any(found.get("depends_on_others") for found in by_column(copied).values())
    for found in by_column(copied, rows).values():
        assert not found.get("depends_on_others")
        assert not found.get("informative")


def test_holes_that_follow_a_site_say_nothing_beyond_it():
    rng = np.random.default_rng(0)
    site, effect = rng.integers(30, size=2000), rng.normal(size=30)
    lab = np.where(rng.normal(size=2000) < effect[site], np.nan, rng.normal(size=2000))
    columns = Column("site", tuple(map(str, range(30)))), Column("lab")
    sample = sample_of(np.c_[site, lab], effect[site] + rng.normal(size=2000), columns=columns)
    assert by_column(sample)["lab"]["depends_on_others"]
    assert not by_column(sample)["lab"]["informative"]
    assert by_column(sample_of(lab[:, None], sample.y))["x0"]["informative"]


def test_weights_decide_whose_shift_is_reported():
    sample, _ = simulate("mcar", "linear", 0, rows=4000)
    heavy = np.arange(4000) % 2
    sample = replace(sample, y=sample.y + 2 * heavy * np.isnan(sample.x[:, 4]))
    for weights, expected in ((None, 1.0), (1 + 8.0 * heavy, 1.8)):
        found = by_column(replace(sample, weights=weights))
        assert found["x4"]["target_shift"] == pytest.approx(expected, abs=0.2)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("classes", [(), ("a", "b"), tuple("abcdefghijkl")])
def test_awkward_columns_get_finite_answers_or_none(classes):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(24, 6)) * [1, 1e100, 1e-100, 0, 1, 1]
    x[::2, :4], x[:, 4], x[0, 5] = np.nan, np.nan, np.nan
    y = np.arange(24) % len(classes) if classes else np.ones(24)
    found = list(by_column(sample_of(x, y, classes), np.arange(24) // 2).values())
    assert [each["share_missing"] for each in found] == [0.5] * 4 + [1, 1 / 24]
    assert ["informative" in each for each in found] == [True] * 4 + [False] * 2
    assert np.isfinite([v for each in found for v in each.values() if isinstance(v, float)]).all()


def test_a_long_and_wide_table_is_cut_to_the_caps_and_keeps_its_confounder(monkeypatch):
    monkeypatch.setattr(holes, "MOST_ROWS", 800)
    monkeypatch.setattr(holes, "MOST_COLUMNS", 1)
    monkeypatch.setattr(terms, "MOST_TERMS", 40)
    rng = np.random.default_rng(0)
    x = rng.normal(size=(3000, 200))
    y = x[:, -1] + rng.normal(size=3000)
    x[x[:, -1] + rng.normal(size=3000) > 0, 0] = x[::10, 1] = np.nan
    first, second = diagnose_holes(sample_of(x, y), None, 0)
    assert (first["informative"], first["depends_on_others"]) == (False, True)
    assert second == {"column": "x1", "share_missing": 0.1}


def test_leaving_a_column_out_equals_a_ridge_fitted_without_it():
    rng = np.random.default_rng(0)
    x, y, weights = rng.normal(size=(60, 4)), rng.normal(size=(60, 1)), rng.uniform(1, 2, 60)
    folds, sources = np.arange(60) % ridge.FOLDS, np.array([[0, 0], [1, 1], [2, 2], [0, 2]])
    fitted = ridge.HeldOutRidge(terms.Terms(x, sources), weights, folds)
    for earlier_only, train in ((False, folds != 2), (True, folds < 2)):
        model = Ridge(4 * ridge.PENALTY_PER_TERM).fit(x[train, :2], y[train, 0], weights[train])
        ours = fitted.predict(y, [(2,)], earlier_only)[0][folds == 2, 0]
        assert ours == pytest.approx(model.predict(x[folds == 2, :2]), abs=1e-6)
