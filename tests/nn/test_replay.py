"""Replayed steps and closed-form gradients, against autograd itself."""

import copy

import pytest
import torch
from problems import SMALL_VAE, fit, mixed_problem
from torch import nn

import missmark
from missmark.nn import stack
from missmark.nn.heads import normal_log_density
from missmark.nn.modules import affine
from missmark.nn.replay import Replay


def test_a_replay_follows_its_inputs_through_views_and_edits_in_place():
    x, weight = torch.randn(4, 6), torch.randn(6, 3, requires_grad=True)

    def gradient():
        hidden = ((x.T.contiguous().T @ weight).relu_()[1:] * 2).unsqueeze_(0)
        padded = torch.cat([hidden, torch.zeros_like(hidden).add_(x[0, 0])]) / 3
        return torch.autograd.grad(padded.logsumexp(-1).sum(), weight)[0]

    replay = Replay(gradient)
    for _ in range(3):
        x.normal_()
        weight.data.normal_()
        torch.testing.assert_close(replay(), gradient())


@pytest.mark.parametrize("function", [lambda x: x * x.sum().item(), lambda x: x[x > 0]])
def test_code_that_depends_on_the_values_is_refused(function):
    with pytest.raises(TypeError, match="cannot be replayed"):
        Replay(lambda: function(torch.randn(5)))


class Eager:
    def __init__(self, function):
        self.function, self.result = function, function()

    def __call__(self):
        return self.function()


@pytest.mark.parametrize("n_classes", [0, 3])
@pytest.mark.parametrize(
    "name", ["learnable", "permutation-invariant", "neumiss", "supmiwae", "not-miwae", "remask"]
)
def test_replayed_training_is_eager_training(name, n_classes, monkeypatch):
    entry = {"use": name, "training": {"max_steps": 12, "batch": 32}}
    if "miwae" in name:
        entry["params"] = SMALL_VAE | {"steps": 10, "rough_samples": 2}
    elif name == "remask":
        entry = {"use": name, "params": {"steps": 12, "networks": 2, "width": 8}}
    problem = mixed_problem(80, n_classes)
    replayed = fit(entry, problem).history
    monkeypatch.setattr(stack, "Replay", Eager)
    assert replayed.validation == pytest.approx(fit(entry, problem).history.validation, rel=1e-3)


def test_a_plugins_layer_runs_its_python_at_every_step():
    calls = []

    @missmark.strategy("counting")
    class Layer(nn.Module):
        def forward(self, values, observed):
            calls.append(self.training)
            return values

    fit({"use": "counting", "training": {"max_steps": 20}}, mixed_problem())
    assert sum(calls) >= 20


@pytest.mark.parametrize(("outputs", "inputs"), [(1, 1), (1, 4), (4, 1), (2, 5), (5, 2)])
def test_a_stacked_layer_has_the_gradient_of_its_formula(outputs, inputs):
    shapes = (outputs, inputs), (outputs, 1), (inputs, 6)
    given = [torch.randn(3, *shape, dtype=torch.double, requires_grad=True) for shape in shapes]
    weight, bias, x = copy.deepcopy(given)
    torch.testing.assert_close(affine(*given), weight @ x + bias)
    assert torch.autograd.gradcheck(affine, given)


@pytest.mark.parametrize("sd_shape", [(1, 1), (2, 5)])
def test_the_normal_density_is_torchs_with_its_gradient(sd_shape):
    x, mean, sd = (torch.rand(shape, dtype=torch.double) + 0.2 for shape in (5, (2, 5), sd_shape))
    expected = torch.distributions.Normal(mean, sd).log_prob(x)
    torch.testing.assert_close(normal_log_density(x, mean, sd), expected)
    assert torch.autograd.gradcheck(normal_log_density, [t.requires_grad_() for t in (x, mean, sd)])
