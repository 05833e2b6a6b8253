import numpy as np
import pytest
import torch
from problems import (
    BRIEF,
    fit,
    fit_side_by_side,
    gaussian_rows,
    image_problem,
    mixed_problem,
    problem_of,
    with_holes,
)

from missmark.core.errors import Unsupported
from missmark.core.layout import Layout
from missmark.nn import fitting
from missmark.nn.inputs import HidingInput, MaskedRows


def test_the_prior_leaves_a_network_sure_of_many_clean_classes(monkeypatch):
    labels = np.arange(400) % 20
    problem = problem_of(labels[:, None].astype(float), labels, 20, (20,), capacity=(50,))
    assert min(fit("zero", problem).history.validation) < 0.05
    monkeypatch.setattr(fitting, "MOST_ROWS_OF_A_SMALL_TABLE", 0)
    assert min(fit("zero", problem).history.validation) > 0.15


@pytest.mark.parametrize(
    ("problem", "scaled"),
    [
        (mixed_problem(150, 3), True),
        (mixed_problem(3750, 3), False),
        (mixed_problem(150, 3, capacity="linear"), False),
        (image_problem(40), False),
    ],
    ids=["small", "long", "linear", "images"],
)
def test_only_a_small_tables_hidden_layers_get_a_learned_scale(problem, scaled):
    fitted = fit({"use": "learnable", "training": {"max_steps": 1, "batch": 32}}, problem)
    assert (fitted.network.head.log_scale is not None) == scaled


def test_hiding_makes_real_holes_at_half_its_largest_rate_and_only_in_training():
    x, layout = mixed_problem(500).train.x, Layout((0, 0, 0, 0, 3), flagged=(0, 1, 2, 3, 4))
    inputs, rows = HidingInput(layout, 0.6, 12, "cpu"), torch.arange(len(x))[None]

    def fed(purpose):
        batch = inputs.batches(x, purpose)(rows, torch.Generator().manual_seed(0))
        return [each[0, 0].numpy() for each in batch]

    missing = fed("train")[2] > 0
    assert missing[np.isnan(x)].all()
    assert missing[~np.isnan(x)].mean() == pytest.approx(0.3, abs=0.04)
    np.testing.assert_equal(fed("train"), MaskedRows(layout)(np.where(missing, np.nan, x)))
    for purpose in ("check", "predict"):
        np.testing.assert_equal(fed(purpose), MaskedRows(layout)(x))


def test_hiding_changes_a_layers_training_alike_in_any_stack():
    problems = [mixed_problem(seed=seed) for seed in range(2)]
    plain = {"use": "learnable", "training": BRIEF}
    entry = plain | {"training": BRIEF | {"hiding": 0.5}}
    history = fit_side_by_side(entry, problems)[1].value.history
    assert history == fit(entry, problems[1]).history != fit(plain, problems[1]).history


def test_hiding_is_refused_where_it_would_do_nothing():
    with pytest.raises(Unsupported, match="input layer"):
        fit({"use": "mice", "training": {"hiding": 0.5}}, mixed_problem())


def test_scaled_flags_cost_a_small_table_less_under_mcar():
    x = gaussian_rows(400, 12)
    x[:, 1:] = x[:, :1] + x[:, 1:] / 10
    problems = [problem_of(with_holes(x, seed=seed), np.sin(2 * x[:, 0])) for seed in range(3)]

    def error(entry):
        return np.mean([min(t.value.history.validation) for t in fit_side_by_side(entry, problems)])

    unscaled = error({"use": "mice+mask", "training": {"flag_scale": 1}})
    assert error("mice+mask") < 0.98 * unscaled


def test_a_scaled_flag_can_still_carry_the_whole_target():
    x = with_holes(gaussian_rows(400, 4))
    problem = problem_of(x, 2.0 * np.isnan(x[:, 0]) - 0.6)
    assert min(fit("mice+mask", problem).history.validation) < 0.05
