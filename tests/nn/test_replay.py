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


def awkward(*shape):
    """Numbers of all sizes, among them zeros of both signs, infinities and NaN."""
    x = torch.randn(shape) * 10.0 ** torch.randint(-20, 20, shape)
    special = torch.tensor([0.0, -0.0, torch.inf, -torch.inf, torch.nan])
    return torch.where(torch.rand(shape) < 0.1, special[torch.randint(5, shape)], x)


aten = torch.ops.aten
ARITHMETIC = {
    "add": lambda x, y: x + y,
    "add with alpha": lambda x, y: torch.add(x, y, alpha=0.3),
    "subtract": lambda x, y: x - y,
    "from a number": lambda x, y: 0.1 - x,
    "from a number with alpha": lambda x, y: torch.rsub(x, 0.1, alpha=3),
    "multiply in place": lambda x, y: x.clone().mul_(y),
    "by numbers": lambda x, y: aten.div.Scalar(aten.mul.Scalar(x * 0.7, 1 / 3), 7),
    "by one": lambda x, y: aten.div.Scalar(aten.mul.Scalar(x, 1), 1) ** 1,
    "divide": lambda x, y: -x / y,
    "floor": lambda x, y: torch.div(x, y, rounding_mode="floor"),
    "powers": lambda x, y: x**2 + y**3,
    "transposed": lambda x, y: x.mT.contiguous() * 2,
    "integers": lambda x, y: aten.mul.Scalar((x > 0).long(), 1.0) + (y > 0).long() / 3,
    "other precisions": lambda x, y: (x.double() * 0.1 + y).bfloat16().clone().float(),
    "bound functions": lambda x, y: torch.cat([x.exp(), x.log(), x.addcmul(x, y, value=3)]).sum(1),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ARITHMETIC)
def test_a_replay_gives_the_very_bits_of_torch(name):
    torch.manual_seed(0)
    for shape in [(3, 5, 37), (3, 1, 37), (3, 5, 1), (1, 1, 1)]:
        x, y = awkward(3, 5, 37), awkward(*shape)
        replay = Replay(lambda x=x, y=y: ARITHMETIC[name](x, y))
        x.copy_(awkward(*x.shape))
        y.copy_(awkward(*shape))
        found, expected = replay().nan_to_num(), ARITHMETIC[name](x, y).nan_to_num()
        assert torch.equal(found, expected)
        assert torch.equal(found.signbit(), expected.signbit())


def test_a_tensor_that_starts_constant_starts_again_if_it_is_edited():
    x = torch.ones(3)
    replay = Replay(lambda: (torch.ones_like(x) * 2).add_(x) + x.new_zeros(3).add_(x))
    x.fill_(5)
    assert [replay().tolist() for _ in range(2)] == [[12, 12, 12]] * 2


def test_random_numbers_are_drawn_as_they_would_be_even_if_unused():
    def function():
        torch.rand(2)
        return torch.rand(3)

    torch.manual_seed(0)
    expected = [function() for _ in range(3)]
    torch.manual_seed(0)
    replay = Replay(function)
    replay.without_result()
    assert torch.equal(replay(), expected[2])


def test_edits_can_be_repeated_without_the_result():
    x, total = torch.ones(3), torch.zeros(3)

    def function():
        total[1:].add_((x * 2)[1:])
        return (x * 3).sum()

    replay = Replay(function)
    x.fill_(2)
    replay.without_result()
    assert (total.tolist(), replay.result.item()) == ([0, 6, 6], 9)
    assert (replay().item(), total.tolist()) == (18, [0, 10, 10])


class Eager:
    def __init__(self, function):
        self.function, self.result = function, function()

    def __call__(self):
        return self.function()

    without_result = __call__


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
    eager = fit(entry, problem).history
    assert replayed.validation == pytest.approx(eager.validation, rel=1e-3)
    assert replayed.train == pytest.approx(eager.train, rel=1e-3)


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
