import pickle
from dataclasses import replace

import numpy as np
import pytest
import torch
from problems import (
    fit,
    fit_side_by_side,
    gaussian_rows,
    mixed_problem,
    problem_of,
    table,
    with_holes,
)

import missmark
from missmark.core.prediction import point_of
from missmark.strategies.parts.remask_batches import RemaskedRows
from missmark.strategies.parts.remask_inputs import Gaussian, RowEncoder, _groups, mark_sizes

SMALL = {"networks": 2, "width": 16, "steps": 60}


def remask(**settings):
    return {"use": "remask", "params": SMALL | settings}


@pytest.mark.parametrize("n_classes", [0, 3])
def test_it_gets_the_same_bits_in_any_stack_and_beside_any_rows(n_classes):
    problems = [mixed_problem(150 + seed, n_classes, seed) for seed in range(3)]
    entry, x = remask(steps=20), problems[-1].validation.x
    stacked, alone = fit_side_by_side(entry, problems)[-1].value, fit(entry, problems[-1])
    expected = point_of(alone.predict(x))
    np.testing.assert_array_equal(point_of(stacked.predict(x)), expected)
    many = point_of(alone.predict(np.tile(x, (140, 1))))
    np.testing.assert_allclose(many[-len(x) :], expected, atol=1e-6)


def test_a_copy_is_encoded_as_if_its_hidden_cells_were_holes_and_only_they_are_restored():
    problem = mixed_problem()
    x, encoder = problem.train.x, RowEncoder(problem, 4, gaussian=True, mark_holes=False)
    rows = RemaskedRows(problem, encoder, hiding=0.5, reconstruction=1.0)
    inputs, *_, weights = (each[0] for each in rows[len(x) + torch.arange(len(x))[None]])
    hidden = weights[:, :5].numpy() > 0
    assert not hidden[np.isnan(x)].any()
    assert hidden[~np.isnan(x)].mean() == pytest.approx(0.25, abs=0.07)
    torch.testing.assert_close(inputs, encoder(np.where(hidden, np.nan, x)))


def test_a_residual_is_what_the_other_cells_leave_unexplained():
    x = gaussian_rows(300, 3)
    x[:, 0] = x[:, 1] + x[:, 2] + np.random.default_rng(1).normal(size=300) / 50
    others = np.c_[x[:, 1:], np.ones(300)]
    left = x[:, 0] - others @ np.linalg.lstsq(others, x[:, 0], rcond=None)[0]
    np.testing.assert_allclose(Gaussian(x, np.arange(3))(x)[:, 3], left / left.std(), atol=0.02)


def test_a_wide_tables_correlated_columns_share_a_gaussian():
    x = np.stack([gaussian_rows(200, 20, seed) for seed in range(2)], -1).reshape(200, 40)
    assert [len(set(group % 2)) for group in _groups(x, np.arange(40))] == [1, 1]


def test_holes_are_marked_only_where_they_bear_on_the_target():
    x = gaussian_rows(500, 6)
    assert mark_sizes(problem_of(with_holes(x), x.sum(axis=1))).mean() < 0.15
    assert mark_sizes(problem_of(np.where(x > 0.5, np.nan, x), x.sum(axis=1))).min() > 0.9


def test_hiding_does_not_blur_what_a_real_hole_says():
    x = with_holes(np.random.default_rng(0).normal(size=(300, 3)), 0.1)
    problem = problem_of(x, 3.0 * np.isnan(x[:, 0]))
    marked, blurred = (
        problem.validation_loss(fit(remask(mark_holes=each), problem).predict(problem.validation.x))
        for each in (True, False)
    )
    assert marked < blurred / 2


@pytest.mark.parametrize("n_classes", [0, 2])
def test_it_honours_weights(n_classes):
    y = np.arange(300) % 2
    problem = problem_of(np.zeros((300, 1)), y if n_classes else y * 1.0, n_classes)
    train, validation = (
        replace(rows, weights=(1 + 8 * rows.y) / 5) for rows in (problem.train, problem.validation)
    )
    fitted = fit(remask(), replace(problem, train=train, validation=validation))
    assert point_of(fitted.predict(np.zeros((1, 1)))).flat[-1] == pytest.approx(0.9, abs=0.04)


def test_it_fills_and_classifies_a_table_of_categories():
    labels = np.arange(200) % 3
    whole = np.tile(labels[:, None], 6).astype(float)
    x = with_holes(whole, 0.2)
    fitted = fit(remask(), problem_of(x, labels, 3, (3,) * 6))
    assert np.mean(fitted.predict(x).argmax(axis=1) == labels) > 0.98
    assert np.mean(fitted.impute(x)[np.isnan(x)] == whole[np.isnan(x)]) > 0.95


def test_it_fills_a_wide_table_better_than_the_mean_and_only_if_it_learned_to():
    whole = gaussian_rows(100, 34)
    x = with_holes(whole, 0.1)
    problem = problem_of(x, whole.mean(axis=1))
    errors = (fit(remask(), problem).impute(x) - whole)[np.isnan(x)]
    assert np.mean(errors**2) < 0.75 * np.mean(whole[np.isnan(x)] ** 2)
    assert fit(remask(hiding=0, bins=0, gaussian=False, steps=1), problem).impute(x) is None


def test_it_is_an_estimator():
    frame = table(200)
    x, y = with_holes(frame.drop(columns="y").to_numpy(), 0.1), frame["y"]
    model = missmark.make_regressor("remask", **SMALL).fit(x[:150], y[:150])
    assert pickle.loads(pickle.dumps(model)).score(x[150:], y[150:]) > 0.8
