"""A linear Gaussian model has everything in closed form:

z ~ N(0, 1),  x | z ~ N((1, 0.8) z, 0.25 I),  y | x ~ N(x1 + 2 x2, 0.1)
"""

import copy
import math

import numpy as np
import pytest
import torch
from problems import BRIEF, SMALL_VAE, fit, gaussian_rows, mixed_problem, problem_of, with_holes
from torch import nn

from missmark.core.layout import Layout
from missmark.nn.heads import SMALLEST_SD, GaussianHead
from missmark.nn.modules import Mlp
from missmark.nn.network import Network, NetworkPredictor
from missmark.strategies.joint_supmiwae import VaeFront
from missmark.strategies.not_miwae import MaskingVae, NotMiwae
from missmark.strategies.parts.completion import TableSampler
from missmark.strategies.parts.likelihood import TableLikelihood
from missmark.strategies.parts.shared_miwae import SharedSampler
from missmark.strategies.parts.table_vae import TableVae
from missmark.strategies.parts.vae_settings import TABLES, VaeSettings
from missmark.strategies.supmiwae import Averaging, Pool

ROW = np.array([[0.5, np.nan]])
LOG_P_X, LOG_P_YX = -1.13051, -2.29427


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def unsoftplus(value):
    return math.log(math.expm1(value))


@torch.no_grad()
def assign(dense, weight, bias):
    dense.weight.copy_(torch.tensor(weight))
    dense.bias.copy_(torch.tensor(bias)[:, None])


def linear_vae(exact=True, **settings):
    given = VaeSettings(latent=1, hidden=(), smallest_sd=0.1, **settings)
    vae = TableVae(Layout((0, 0)), given.with_defaults(TABLES))
    assign(vae.decoder.layers[0], [[1], [0.8], [0], [0]], [0, 0, *[unsoftplus(0.4)] * 2])
    slope, sd = (0.8, math.sqrt(0.2)) if exact else (0.0, 1.0)
    assign(vae.encoder.layers[0], [[slope, 0], [0, 0]], [0, unsoftplus(sd - 1e-3)])
    return vae


def discriminator(front=None):
    network = Network(front, Mlp([2, 1], "relu"), GaussianHead(predicts_sd=False))
    assign(network.body.layers[0], [[1.0, 2.0]], [0.0])
    network.head.raw_sd.data.fill_(math.log(math.sqrt(0.1) - SMALLEST_SD))
    return network


def batch_of(vae, x, draws, repeats=1):
    values, observed = map(
        TableVae.arrange, vae.likelihood.prepare(np.repeat(x, repeats, axis=0), "cpu")
    )
    noise = torch.randn(vae.settings.latent + x.shape[1], draws, len(x) * repeats)
    return values, observed, noise


def test_under_the_exact_posterior_every_weight_is_the_marginal_likelihood():
    vae = linear_vae()
    values, observed, noise = batch_of(vae, ROW, 20)
    log_weights, _ = vae.weigh(vae.posterior(values, observed), noise, values, observed)
    np.testing.assert_allclose(log_weights.detach(), LOG_P_X, atol=1e-4)
    assert TableSampler(vae, 16, 0)(ROW).effective_samples == pytest.approx([256], rel=1e-4)


@pytest.mark.parametrize("exact", [True, False])
def test_fills_and_draws_follow_the_conditional_whatever_the_proposal(exact):
    completion = TableSampler(linear_vae(exact, proposals=4096), 4096, seed=0)(ROW)
    assert completion.mean[0] == pytest.approx([0.5, 0.32], abs=0.005)
    assert (completion.draws[0, :, 0] == 0.5).all()
    assert completion.draws[0, :, 1].mean() == pytest.approx(0.32, abs=0.02)
    assert completion.draws[0, :, 1].var() == pytest.approx(0.378, abs=0.02)


@torch.no_grad()
def test_the_supervised_bound_rises_with_k_to_the_joint_likelihood():
    vae = linear_vae()
    network, bounds = discriminator(VaeFront(vae)), {}
    for draws in (1, 10, 100):
        values, observed, noise = batch_of(vae, ROW, draws, repeats=400_000 // draws)
        y, flags = torch.ones(noise.shape[-1]), values[:0]
        bounds[draws] = -network.loss(y, values, observed, flags, noise).mean().item()
    assert bounds[1] == pytest.approx(-8.55616, abs=0.06)
    assert bounds[10] == pytest.approx(-2.42, abs=0.02)
    assert bounds[100] == pytest.approx(LOG_P_YX - 0.9506 / 100, abs=0.008)


@torch.no_grad()
def test_on_a_complete_row_the_bound_is_the_label_likelihood_plus_miwaes():
    vae, y = linear_vae(), torch.tensor([1.0])
    values, observed, noise = batch_of(vae, np.array([[0.5, 0.1]]), 7)
    loss = discriminator(VaeFront(vae)).loss(y, values, observed, values[:0], noise)
    label = torch.distributions.Normal(0.7, math.sqrt(0.1)).log_prob(y)
    torch.testing.assert_close(-loss, label + vae.check(values, observed, noise, None))


def test_supmiwae_predicts_the_exact_mixture_without_the_label():
    complete = SharedSampler(TableSampler(linear_vae(exact=False, proposals=4096), 4096, seed=0))
    pool, network, y = Pool(complete, Layout((0, 0)), 64, "cpu"), discriminator(), np.ones(2)
    predictor = Averaging(NetworkPredictor(network, pool, 3, seed=0), pool)
    mixture = predictor.predict(np.array([[0.5, np.nan], [0.5, 0.1]]))
    assert mixture.mean() == pytest.approx([1.14, 0.7], abs=0.02)
    assert mixture.variance() == pytest.approx([1.612, 0.1], rel=0.03)
    assert mixture.log_density(y)[0] == pytest.approx(LOG_P_YX - LOG_P_X, abs=0.03)

    (batch,) = pool.batches(ROW, "train")(torch.zeros(1, 500, dtype=torch.long), torch.Generator())
    objective = -network.loss(torch.ones(500), batch[0]).mean().item()
    assert objective == pytest.approx(LOG_P_YX - LOG_P_X, abs=0.04)

    guided = predictor.label_guided_weights(ROW, np.array([3.0])) @ predictor.draw(ROW)[0, :, 1]
    assert guided == pytest.approx([0.32 + 2 * 0.378 / 1.612 * (3 - 1.14)], abs=0.03)


def test_backpropagating_two_redrawn_samples_gives_the_whole_bounds_gradient():
    gradients = []
    for kept in (0, 2):
        vae = linear_vae(exact=False, samples=5, backpropagated=kept)
        batch = vae.batches(ROW, 5).batches(torch.zeros(1, 200_000).long(), torch.Generator())
        vae.loss(*(tensor[0] for tensor in batch)).mean().backward()
        gradients.append(torch.cat([value.grad.flatten() for value in vae.parameters()]))
    assert gradients[0].abs().max() > 0.2
    torch.testing.assert_close(*gradients, atol=0.015, rtol=0)


def test_the_categorical_likelihood_is_normalised_and_its_draws_follow_it():
    likelihood, decoded = TableLikelihood((3, 2), 0.1), torch.randn(5, 1, 1)
    every_row = np.array([[a, b] for a in range(3) for b in range(2)], float)
    probabilities = likelihood.log_density(
        decoded, *map(TableVae.arrange, likelihood.prepare(every_row, "cpu"))
    ).exp()
    assert probabilities.sum().item() == pytest.approx(1)
    codes = likelihood.draw(decoded, torch.randn(2, 100_000, 1))[..., 0].long()
    shares = torch.bincount(codes[0] * 2 + codes[1]) / 100_000
    torch.testing.assert_close(shares, probabilities[0], atol=0.006, rtol=0)


def test_miwae_learns_to_fill_numbers_and_categories():
    complete = np.repeat(gaussian_rows(600, 1), 3, axis=1)
    complete[:, 1], complete[:, 0] = np.abs(complete[:, 2]), complete[:, 2] > 0
    x = complete.copy()
    x[::3, 0] = x[1::3, 1] = np.nan
    entry = {"use": "miwae", "params": {"hidden": [32], "latent": 2, "steps": 500, "rate": 0.01}}
    filled = fit(entry, problem_of(x, complete[:, 2], levels=(2, 0, 0), capacity=())).impute(x)
    np.testing.assert_array_equal(filled[~np.isnan(x)], x[~np.isnan(x)])
    assert np.mean(filled[::3, 0] == complete[::3, 0]) > 0.93
    assert np.std(filled[1::3, 1] - complete[1::3, 1]) < 0.15


def test_a_missing_category_is_filled_with_its_probabilities_in_its_own_block():
    layout = Layout((3, 0, 2))
    vae = TableVae(layout, VaeSettings(latent=2, hidden=(8,)).with_defaults(TABLES))
    completion = TableSampler(vae, 4096, seed=0)(np.array([[np.nan, 0.5, 1], [2, np.nan, np.nan]]))
    np.testing.assert_allclose(completion.mean, layout.expand(completion.draws).mean(1), atol=0.02)
    assert 0.05 < completion.mean[0, 0] < 0.95


def test_not_miwae_with_a_flat_masking_model_is_miwae_minus_d_log_two():
    masking = MaskingVae(Layout((0, 0, 3)), NotMiwae(latent=2, hidden=(8,)).with_defaults(TABLES))
    plain = TableVae(Layout((0, 0, 3)), masking.settings)
    plain.encoder, plain.decoder = masking.encoder, masking.decoder
    values, observed, noise = batch_of(plain, np.array([[0.5, np.nan, 1], [1, 2, np.nan]]), 6)
    weights = [
        vae.weigh(vae.posterior(values, observed), noise, values, observed)[0]
        for vae in (masking, plain)
    ]
    torch.testing.assert_close(weights[0], weights[1] - 3 * math.log(2))


def test_not_miwae_recovers_values_hidden_for_being_high():
    complete = gaussian_rows(2000, 4)
    hidden = (complete > 0) & (np.arange(4) < 2)
    problem, errors = (
        problem_of(np.where(hidden, np.nan, complete), complete[:, 3], capacity=()),
        {},
    )
    for name, own in (("miwae", {}), ("not-miwae", {"depends_on": "high"})):
        params = {"hidden": [32], "latent": 3, "steps": 1000, "proposals": 128, **own}
        filled = fit({"use": name, "params": params}, problem).impute(
            np.where(hidden, np.nan, complete)
        )
        errors[name] = np.sqrt(np.mean((filled - complete)[hidden] ** 2))
    assert errors["not-miwae"] < 0.7 * errors["miwae"]


def test_not_miwae_does_not_overshoot_when_like_columns_are_censored_together():
    complete = gaussian_rows(400, 1) + gaussian_rows(400, 4, seed=1) / 5
    hidden = complete > 0.5
    x = np.where(hidden, np.nan, complete)
    x, complete = ((each - np.nanmean(x, axis=0)) / np.nanstd(x, axis=0) for each in (x, complete))
    params = {"hidden": [32], "latent": 3, "steps": 600, "samples": 10, "depends_on": "high"}
    fitted = fit({"use": "not-miwae", "params": params}, problem_of(x, complete[:, 0], capacity=()))
    assert fitted.impute(x)[hidden].mean() == pytest.approx(complete[hidden].mean(), rel=0.4)


def test_joint_training_moves_its_own_copy_of_all_three_networks():
    problem = mixed_problem()
    joint = fit({"use": "joint-supmiwae", "params": SMALL_VAE, "training": BRIEF}, problem)
    frozen = fit({"use": "supmiwae", "params": SMALL_VAE, "training": BRIEF}, problem)
    before = frozen.fitted.inputs.completions.sampler.vae
    for old, new in zip(before.parameters(), joint.network.front.vae.parameters(), strict=True):
        assert 0 < (old - new).abs().max() < 0.3


def test_classical_multiple_imputation_shrinks_a_slope_by_the_missing_rate():
    complete = gaussian_rows(5000, 1)
    problem = problem_of(with_holes(complete, 0.4), 2 * complete[:, 0], capacity=())
    pooled = fit(
        {"use": "multiple-imputation", "params": {"hidden": [16], "latent": 1, "steps": 600}},
        problem,
    )
    slope = np.diff(pooled.predict(np.array([[0.0], [1.0]])))
    assert slope == pytest.approx([(1 - 0.4) * 2], abs=0.15)


def test_test_time_imputation_of_a_linear_learner_is_its_value_at_the_conditional_mean():
    complete = gaussian_rows(500, 3)
    problem = problem_of(with_holes(complete), complete.sum(axis=1), capacity=())
    params, x = SMALL_VAE | {"steps": 200, "proposals": 256}, problem.validation.x
    averaged = fit({"use": "test-time-imputation", "params": params}, problem).predict(x)
    plugged_in = fit({"use": "miwae", "params": params}, problem).predict(x)
    assert 0 < np.abs(averaged - plugged_in).mean() < 0.06


def test_supmiwae_trains_a_copy_of_the_users_own_network():
    own = nn.Sequential(nn.Linear(7, 6), nn.Tanh(), nn.Linear(6, 3))
    untouched, problem = copy.deepcopy(own.state_dict()), mixed_problem(300, n_classes=3)
    fitted = fit({"use": "supmiwae", "params": SMALL_VAE | {"network": own}}, problem)
    assert problem.validation_loss(fitted.predict(problem.validation.x)) < 0.7
    scale_of_logits = 1
    assert fitted.n_parameters == sum(each.numel() for each in own.parameters()) + scale_of_logits
    torch.testing.assert_close(own.state_dict(), untouched)
