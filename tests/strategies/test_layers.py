import numpy as np
import pytest
import torch
from problems import fit, gaussian_rows, mixed_problem, problem_of, with_holes
from torch import nn

from missmark.core.gaussian import condition
from missmark.strategies.gmm_layer import ExpectedLayer, expected_relu
from missmark.strategies.learnable import Learnable
from missmark.strategies.neumiss import NeumannImputation, SharedBlock
from missmark.strategies.permutation_invariant import PermutationInvariant

D = 4
ROWS = with_holes(gaussian_rows(50, D))
VALUES = torch.tensor(np.nan_to_num(ROWS), dtype=torch.float32)
OBSERVED = torch.tensor(~np.isnan(ROWS), dtype=torch.float32)
MEAN, COVARIANCE, LARGEST = torch.tensor([0.5, -1, 0, 2]), (torch.eye(D) + 1) / 2, 3.0
CONDITIONAL_MEANS = condition(ROWS, MEAN.double().numpy(), COVARIANCE.double().numpy()).completed


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_learnable_starts_as_zero_and_learns_nothing_from_a_complete_column():
    layer, observed = Learnable(D), OBSERVED.clone()
    observed[:, 1] = 1
    output = layer(VALUES, observed)
    assert torch.equal(output, VALUES)
    output.sum().backward()
    assert (layer.fill.grad != 0).tolist() == [True, False, True, True]


@pytest.mark.parametrize("form", ["both", "product", "concatenation"])
def test_the_invariant_code_is_the_sum_of_each_observed_cells(form):
    layer = PermutationInvariant(D, form=form)
    nn.init.normal_(layer.offsets)
    e, b = layer.embeddings.expand(50, -1, -1), layer.offsets.expand(50, -1, -1)
    x = VALUES[..., None]
    parts = (form != "concatenation") * x * e, (form != "product") * torch.cat([e, b, x], -1)
    cells = nn.functional.elu(layer.h(torch.cat(parts, -1)))
    code = layer(VALUES, OBSERVED)
    torch.testing.assert_close(code, (cells * OBSERVED[..., None]).sum(1) / D**0.5)

    left = torch.tensor([1.0, 1, 0, 0])
    torch.testing.assert_close(
        code, layer(VALUES, OBSERVED * left) + layer(VALUES, OBSERVED * (1 - left))
    )
    assert not layer(VALUES, 0 * OBSERVED).any()
    order = [2, 0, 3, 1]
    layer.embeddings.data, layer.offsets.data = layer.embeddings[order], layer.offsets[order]
    torch.testing.assert_close(layer(VALUES[:, order], OBSERVED[:, order]), code)


@torch.no_grad()
def test_neumiss_with_the_neumann_weights_converges_to_the_bayes_predictor():
    errors = []
    for depth in (1, 5, 20, 80):
        layer = NeumannImputation(D, depth, residual=True)
        layer.mu.copy_(MEAN[:, None])
        layer.weights[-1].copy_(COVARIANCE / LARGEST)
        for i, weight in enumerate(layer.weights[:-1]):
            weight.copy_(torch.eye(D) - (i > 0) * COVARIANCE / LARGEST)
        errors.append(np.abs(layer(VALUES, OBSERVED).numpy() - CONDITIONAL_MEANS).max())
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] < 1e-4


def test_neumiss_leaves_a_complete_row_as_it_is():
    assert torch.equal(NeumannImputation(D, 3, True)(VALUES, torch.ones_like(VALUES)), VALUES)


@torch.no_grad()
def test_the_shared_block_solves_for_the_observed_covariance():
    layer = SharedBlock(D, 100)
    layer.mu.copy_(MEAN[:, None])
    layer.weight.copy_(torch.eye(D) - COVARIANCE / LARGEST)
    filled = MEAN + layer(VALUES, OBSERVED) @ COVARIANCE / LARGEST
    np.testing.assert_allclose(filled, CONDITIONAL_MEANS, atol=1e-4)


def test_neumiss_at_capacity_linear_has_the_papers_parameters():
    problem, d = mixed_problem(capacity=()), 7
    fitted = fit({"use": "neumiss", "params": {"depth": 3}, "training": {"max_steps": 1}}, problem)
    assert fitted.n_parameters == (3 + 1) * d**2 + 2 * d + 1 + 1  # the last is the noise's sd


def test_neumiss_sends_a_categorys_rare_levels_round_the_series():
    codes = np.r_[np.arange(40), np.arange(160) % 3 + 20.0]
    x = np.column_stack([gaussian_rows(200, 1), codes])
    problem = problem_of(with_holes(x), x[:, 0], levels=(0, 40), capacity=())
    params = {"depth": 1, "common_levels": 3}
    fitted = fit({"use": "neumiss", "params": params, "training": {"max_steps": 1}}, problem)
    layer = fitted.network.front.layer.module
    assert layer.common.tolist() == [0, 21, 22, 23]
    assert fitted.n_parameters == 2 * 4**2 + 4 + 41 + 1 + 1
    values = torch.rand(5, 41)
    assert torch.equal(layer(values, torch.ones(5, 41))[:, 4:], values[:, layer.rare])


def test_the_expected_relu_has_its_closed_form_value():
    assert expected_relu(torch.tensor(1.0), torch.tensor(2.0)).item() == pytest.approx(
        1.39559, abs=1e-5
    )


def test_the_mixture_layer_is_a_relu_on_complete_rows_and_its_mean_on_others():
    means, variances = np.array([[-1.0, 0, 1, 0], [2, 1, 0, -1]]), np.array([[0.5] * D, [2.0] * D])
    layer = ExpectedLayer(np.array([0.3, 0.7]), means, variances, units=3)
    plain = layer.linear(VALUES).relu()
    torch.testing.assert_close(layer(VALUES, torch.ones_like(VALUES)), plain, atol=1e-5, rtol=0)
    rng = np.random.default_rng(0)
    component = (rng.random(200_000) < 0.7).astype(int)
    draws = torch.tensor(rng.normal(means[component], np.sqrt(variances[component]))).float()
    empty = layer(torch.zeros(1, D), torch.zeros(1, D))[0]
    torch.testing.assert_close(empty, layer.linear(draws).relu().mean(0), atol=0.01, rtol=0)
