import copy
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from problems import (
    BRIEF,
    SMALL_VAE,
    fit,
    fit_side_by_side,
    fitting,
    gaussian_rows,
    mixed_problem,
    problem_of,
)
from torch import nn

import missmark
from missmark.core.prediction import point_of
from missmark.engine import scheduler
from missmark.engine.scheduler import ScheduledFit, Scheduler
from missmark.nn import network
from missmark.nn.heads import GaussianHead
from missmark.nn.modules import Mlp
from missmark.nn.network import Network
from missmark.nn.stack import Stack

ON_MIWAE = ["miwae", "supmiwae", "not-miwae", "joint-supmiwae", "multiple-imputation"]


def test_a_stack_takes_the_steps_of_torchs_adam():
    torch.manual_seed(0)
    networks = [Network(None, Mlp([3, 5, 1], "elu"), GaussianHead(False)) for _ in range(2)]
    y, x = torch.randn(2, 32), torch.randn(2, 1, 32, 3)
    stack, alone = Stack(networks, decay=0.5), copy.deepcopy(networks[1])
    optimiser = torch.optim.Adam(alone.parameters(), 0.01, weight_decay=0.5)
    for _ in range(30):
        stack.learn((y[None], x[None]), [0.01])
        optimiser.zero_grad()
        alone.loss(y[1], x[1]).mean().backward()
        optimiser.step()
    expected = nn.utils.parameters_to_vector(alone.parameters())
    torch.testing.assert_close(stack.weights[1, : len(expected)], expected)


@pytest.mark.parametrize(
    ("n_classes", "capacity", "numbers"), [(0, (1,), 1), (0, (7, 5), 4), (3, (4,), 9), (2, (), 0)]
)
@pytest.mark.parametrize(
    "name", ["zero", "learnable", "permutation-invariant", "neumiss", "gmm-layer", *ON_MIWAE]
)
def test_a_member_gets_the_same_bits_in_any_stack(name, n_classes, capacity, numbers, stack_sizes):
    if not capacity and name == "zero":
        pytest.skip("least squares, with no network")
    entry = {"use": name, "training": {"max_steps": 30}}
    entry["params"] = SMALL_VAE | {"steps": 10} if name in ON_MIWAE else {}
    problems = [mixed_problem(150 + seed, n_classes, seed, capacity, numbers) for seed in range(3)]
    stacked = fit_side_by_side(entry, problems)[-1].value
    assert max(stack_sizes) >= 3 or capacity == (1,)
    alone, x = fit(entry, problems[-1]), problems[-1].validation.x
    np.testing.assert_array_equal(point_of(stacked.predict(x)), point_of(alone.predict(x)))


@pytest.mark.parametrize("name", ["learnable", "permutation-invariant", "neumiss", "gmm-layer"])
def test_one_column_gets_the_same_bits_in_any_stack(name):
    x = gaussian_rows(150, 1)
    problems = [problem_of(x, np.sin(x[:, 0]), seed=seed) for seed in range(3)]
    entry = {"use": name, "training": BRIEF}
    stacked, alone = fit_side_by_side(entry, problems)[-1].value, fit(entry, problems[-1])
    np.testing.assert_array_equal(stacked.predict(x).mean(), alone.predict(x).mean())


def test_members_stop_on_their_own_and_keep_their_best_weights():
    problems = [mixed_problem(100, 3, seed, (32,)) for seed in range(4)]
    entry = {"use": "learnable", "training": {"patience": 3}}
    fitted = [task.value for task in fit_side_by_side(entry, problems)]
    assert len({each.history.steps[-1] for each in fitted}) > 1
    for predictor, problem in zip(fitted, problems, strict=True):
        loss = problem.validation_loss(predictor.predict(problem.validation.x))
        assert loss == pytest.approx(min(predictor.history.validation), rel=1e-5)
        assert predictor.history.validation == fit(entry, problem).history.validation
        assert not predictor.history.hit_step_limit


@pytest.mark.parametrize(("signal", "attempts"), [(1, 1), (0, 3)])
def test_a_network_no_better_than_a_constant_is_started_again(signal, attempts, stack_sizes):
    x = gaussian_rows(200, 2)
    fit("zero", problem_of(signal * x, x[:, 0]))
    assert len(stack_sizes) == attempts


def test_a_network_cut_short_says_so():
    assert fit({"use": "zero", "training": BRIEF}, mixed_problem()).history.hit_step_limit


def test_a_diverging_member_fails_alone():
    problems = [mixed_problem(seed=seed) for seed in range(3)]
    problems[1].train.y[:] = np.nan
    tasks = fit_side_by_side({"use": "learnable", "training": BRIEF}, problems)
    assert [type(task.error) for task in tasks] == [type(None), FloatingPointError, type(None)]


@pytest.mark.parametrize("extra", [nn.Dropout(0.2), nn.BatchNorm1d(7)], ids=["dropout", "norm"])
def test_a_layer_that_cannot_be_stacked_trains_alone(extra, stack_sizes):
    @missmark.strategy("unstackable")
    class Layer(nn.Module):
        def __init__(self):
            super().__init__()
            self.extra = copy.deepcopy(extra)

        def forward(self, values, observed):
            return self.extra(values)

    problems = [mixed_problem(seed=seed) for seed in range(2)]
    predictor, problem = fit_side_by_side("unstackable", problems)[1].value, problems[1]
    assert stack_sizes == [1, 1]
    loss = problem.validation_loss(predictor.predict(problem.validation.x))
    assert loss == pytest.approx(min(predictor.history.validation), rel=1e-5)
    assert predictor.history == fit("unstackable", problem).history


def test_layers_that_differ_in_a_plain_attribute_do_not_borrow_each_others(stack_sizes):
    @missmark.strategy("projection")
    class Layer(nn.Module):
        def __init__(self, n_features):
            super().__init__()
            self.directions = torch.randn(n_features, 5)

        def forward(self, values, observed):
            return values @ self.directions

    problems, entry = [mixed_problem(seed=seed) for seed in range(2)], {"use": "projection"}
    second = fit_side_by_side(entry, problems)[1].value
    assert second.history == fit(entry, problems[1]).history


def test_frozen_weights_stay_as_they_are():
    own = nn.Sequential(nn.Linear(7, 6).requires_grad_(False), nn.Linear(6, 1))
    entry = {"use": "supmiwae", "params": SMALL_VAE | {"network": own}, "training": BRIEF}
    trained = fit(entry, mixed_problem()).fitted.network.body.module
    assert torch.equal(trained[0].weight, own[0].weight)
    assert not torch.equal(trained[1].weight, own[1].weight)


def test_a_member_that_ran_out_of_time_stays_out(monkeypatch):
    now, train_stack = SimpleNamespace(seconds=0.0), scheduler.train_stack
    monkeypatch.setattr(scheduler, "time", SimpleNamespace(perf_counter=lambda: now.seconds))

    def stalling(members):
        for number, _ in enumerate(train_stack(members)):
            now.seconds += number == 1
            yield

    monkeypatch.setattr(scheduler, "train_stack", stalling)
    tasks = [ScheduledFit(fitting("zero", mixed_problem(seed=seed)), seed) for seed in range(2)]
    tasks[0].account.fit_seconds = 9.6
    list(Scheduler(timeout=10).run(tasks))
    assert [type(task.error) for task in tasks] == [scheduler.OutOfTime, type(None)]


def test_chunks_do_not_change_a_prediction(monkeypatch):
    problem, entry = mixed_problem(400), {"use": "supmiwae", "params": SMALL_VAE, "training": BRIEF}
    whole = fit(entry, problem).predict(problem.validation.x)
    monkeypatch.setattr(network, "room_on", lambda device: SimpleNamespace(predicted=1))
    by_row = fit(entry, problem).predict(problem.validation.x)
    np.testing.assert_allclose(by_row.means, whole.means, atol=1e-5)


@pytest.mark.parametrize("noise", ["constant", "predicted"])
def test_the_gaussian_head_finds_least_squares_and_the_noise(noise):
    x = gaussian_rows(4000, 3)
    y = x @ [0.5, -0.3, 0.2] + 0.4 * np.random.default_rng(5).normal(size=len(x))
    problem = problem_of(x, y, capacity=())
    mixture = fit({"use": "learnable", "training": {"noise": noise}}, problem).predict(x)
    least_squares = fit("zero", problem).predict(x)
    assert np.abs(mixture.mean() - least_squares).mean() < 0.03
    assert np.sqrt(mixture.variance()).mean() == pytest.approx(0.4, abs=0.06)
