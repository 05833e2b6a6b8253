"""Each mechanism depends on what it says, in the way it says, and on nothing else."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

from missmark.core.errors import InputError


def recovered_weights(inputs, hidden):
    standard = (inputs - inputs.mean(axis=0)) / inputs.std(axis=0)
    return LogisticRegression(alpha=1e-6).fit(standard, hidden).coef_[0]


def test_none_hides_nothing(awkward, draw):
    holes = draw(awkward, "none")
    assert holes.rate == 0
    assert not holes.hidden.any()


@pytest.mark.parametrize("name", ["mcar", "blocks"])
def test_holes_that_ignore_every_value(name, normal, draw):
    other = replace(normal, x=np.exp(normal.x[::-1]), y=-normal.y)
    assert (draw(normal, name, rate=0.3).hidden == draw(other, name, rate=0.3).hidden).all()


def test_mcar_cells_are_independent(normal, draw):
    hidden = draw(normal, "mcar", rate=0.3).hidden
    assert np.corrcoef(hidden.T) == pytest.approx(np.eye(6), abs=0.025)
    assert (hidden[normal.validation] != hidden[normal.test[:3000]]).mean() > 0.4


def test_keep_one_restores_one_uniform_cell_in_empty_rows(normal, draw):
    holes = draw(normal, "mcar", rate=0.9, keep_one=True)
    assert not holes.hidden.all(axis=1).any()
    assert holes.hidden.mean(axis=0) == pytest.approx(0.9 - 0.9**6 / 6, abs=0.007)
    assert holes.rate == pytest.approx(0.9 - 0.9**6 / 6, abs=0.003)


def test_keep_one_leaves_rows_that_still_show_another_column(normal, draw):
    assert draw(normal, "mcar", rate=1, columns=["c0", "c1"], keep_one=True).rate == 1


def test_mar_holes_do_not_depend_on_hidden_values(normal, draw):
    hidden = draw(normal, "mar-logistic", rate=0.3).hidden
    changed = replace(normal, x=np.where(hidden, -100, normal.x))
    assert (draw(changed, "mar-logistic", rate=0.3).hidden == hidden).all()


def test_mar_holes_follow_the_observed_columns(normal, draw):
    hidden = draw(normal, "mar-logistic", rate=0.3, inputs=0.34).hidden
    drivers = ~hidden.any(axis=0)
    assert drivers.sum() == 2
    weights = recovered_weights(normal.x, hidden[:, np.argmin(drivers)])
    assert np.linalg.norm(weights[drivers]) == pytest.approx(2, abs=0.1)
    assert weights[~drivers] == pytest.approx(0, abs=0.06)


def test_mar_drivers_are_random_among_full_columns_that_vary(awkward, draw):
    few = replace(awkward, train=awkward.train[:300], validation=[], test=[])
    masks = [draw(few, "mar-logistic", seed, rate=0.3) for seed in range(12)]
    drivers = {int(holes.test_mechanism.drivers_[0]) for holes in masks}
    assert len(drivers) > 2
    assert drivers.isdisjoint({3, 4, 5, 6})


def test_mar_refuses_only_rates_beyond_its_reach(normal, sample_of, draw):
    assert draw(normal, "mar-logistic", rate=5 / 6).rate == pytest.approx(5 / 6)
    with pytest.raises(InputError, match=r"1 of the 6 columns must stay observed.* 0\.833$"):
        draw(normal, "mar-logistic", rate=0.84)
    with pytest.raises(InputError, match=r"the most is 0$"):
        draw(sample_of(normal.x[:, :1]), "mar-logistic", rate=0.1)


@pytest.mark.parametrize(("keys", "sd"), [({}, 2), ({"strength": 0.5}, 0.5), ({"strength": 4}, 4)])
def test_mnar_logit_has_the_stated_sd(keys, sd, normal, draw):
    hidden = draw(normal, "mnar-logistic", rate=0.3, **keys).hidden
    weights = np.array([recovered_weights(normal.x, column) for column in hidden.T])
    assert np.linalg.norm(weights, axis=1) == pytest.approx(sd, rel=0.08)
    assert np.abs(np.diag(weights)).max() > sd / 4  # a cell's own value counts


def test_a_range_of_strengths_gives_each_column_its_own(normal, draw):
    hidden = draw(normal, "mnar-logistic", rate=0.3, strength=[2, 10]).hidden
    sds = [np.linalg.norm(recovered_weights(normal.x, column)) for column in hidden.T]
    assert 1.9 < min(sds) < max(sds) - 0.5 < 10


@pytest.mark.parametrize(
    ("keys", "lowest", "highest"),
    [({}, 0, 0.7), ({"tail": "lower"}, 0.3, 1), ({"tail": "both"}, 0.15, 0.85)],
)
def test_censor_hides_exactly_the_tails(keys, lowest, highest, normal, draw):
    hidden = draw(normal, "censor", rate=0.3, **keys).hidden[:, 0]
    ranks = norm(3, 2).cdf(normal.x[:, 0])
    shown = ranks[~hidden]
    assert (shown.min(), shown.max()) == pytest.approx((lowest, highest), abs=0.01)
    assert (hidden == ((ranks < shown.min()) | (ranks > shown.max()))).all()


def test_soft_censoring_widens_the_tail(normal, draw):
    hidden = draw(normal, "censor", rate=0.2, chance=0.4).hidden
    assert hidden[normal.x > 3.1].mean() == pytest.approx(0.4, abs=0.01)
    assert not hidden[normal.x < 2.9].any()
    with pytest.raises(InputError, match=r"the most is 0\.4"):
        draw(normal, "censor", rate=0.5, chance=0.4)


@pytest.mark.parametrize(("keys", "slope"), [({}, 0.5), ({"strength": 2, "raw_units": True}, 2)])
def test_probit_follows_the_closed_form(keys, slope, normal, draw):
    hidden = draw(normal, "self-mask-probit", rate=0.25, **keys).hidden
    threshold = 3 - norm.ppf(0.25) * np.sqrt(1 / slope**2 + 4)
    assert_follows(hidden, norm.cdf(slope * (normal.x - threshold)))


@pytest.mark.parametrize(
    ("rate", "t"), [(0.1, 0.287668), (0.25, 0.948629), (0.5, 2.725335), (0.75, 7.797121)]
)
def test_gaussian_self_masking_follows_the_closed_form(rate, t, normal, draw):
    holes = draw(normal, "self-mask-gaussian", rate=rate)
    assert np.exp(holes.test_mechanism.log_widths_) == pytest.approx(t, rel=0.04)
    assert_follows(holes.hidden, np.exp(-((normal.x - 7) ** 2) / (2 * 4 * t)))


def assert_follows(hidden, chances):
    for bin_ in np.array_split(np.argsort(chances, axis=None), 10):
        assert hidden.flat[bin_].mean() == pytest.approx(chances.flat[bin_].mean(), abs=0.015)


def test_a_bell_centred_on_tied_values_keeps_its_rate(awkward, draw):
    holes = draw(awkward, "self-mask-gaussian", rate=0.2, centre=0, columns=["c1", "c2", "c3"])
    assert holes.hidden[:, 1:4].mean(axis=0) == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize("name", ["censor", "self-mask-probit", "self-mask-gaussian"])
def test_levels_matter_but_their_codes_are_not_magnitudes(name, sample_of, draw):
    codes = np.arange(10_000) % 50
    sample = sample_of(codes[:, None].astype(float), levels={0: 50})
    shares = np.bincount(codes, draw(sample, name, rate=0.4).hidden[:, 0]) / 200
    assert shares.std() > 0.15
    assert abs(np.corrcoef(shares, range(50))[0, 1]) < 0.45


def test_named_blocks_go_together_and_apart(normal, draw):
    hidden = draw(normal, "blocks", rate=0.3, groups=[["c4", "c0", "c1"], ["c2", "c5"]]).hidden
    group = np.array([0, 0, 1, 2, 0, 1])
    assert np.corrcoef(hidden.T) == pytest.approx(1.0 * (group[:, None] == group), abs=0.025)


def test_random_blocks_have_the_stated_size(normal, draw):
    hidden = draw(normal, "blocks", rate=0.3, size=4).hidden
    assert sorted((np.corrcoef(hidden.T) > 0.999).sum(axis=0)) == [2, 2, 4, 4, 4, 4]


def test_outcome_holes_follow_the_target_alone(normal, draw):
    hidden = draw(normal, "outcome", rate=0.3).hidden
    weights = recovered_weights(np.column_stack([normal.y, normal.x]), hidden[:, 0])
    assert np.abs(weights) == pytest.approx([2, 0, 0, 0, 0, 0, 0], abs=0.08)


def test_outcome_holes_differ_by_class(normal, draw):
    y = np.arange(len(normal.y)) % 2
    holes = draw(replace(normal, y=y, classes=("no", "yes")), "outcome", rate=0.5)
    gaps = holes.hidden[y == 1].mean(axis=0) - holes.hidden[y == 0].mean(axis=0)
    assert np.abs(gaps) == pytest.approx(np.tanh(1), abs=0.02)  # sigmoid(2) - sigmoid(-2)
