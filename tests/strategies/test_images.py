import json
import tracemalloc

import numpy as np
import pytest
import torch
from problems import SMALL_IMAGE_VAE, bars, fit, image_problem, run
from scipy import stats

import missmark
from missmark.core.layout import ImageShape
from missmark.leaderboard.publish import publish
from missmark.nn.cnn import Cnn
from missmark.strategies.parts.pixels import ContinuousBernoulli, DiscretisedLogistic

LEVELS = torch.arange(256, dtype=torch.float64)[:, None] / 255
MIDPOINTS = (torch.arange(200_000, dtype=torch.float64)[:, None] + 0.5) / 200_000


def density(likelihood, decoded, values):
    return likelihood.log_density(decoded, values, torch.ones_like(values)).exp()


@pytest.mark.parametrize("output", [-30, -1, -1e-4, 0, 0.002, 0.3, 12])
def test_the_continuous_bernoulli_is_normalised_and_its_mean_and_draws_follow_it(output):
    likelihood, decoded = ContinuousBernoulli(), torch.tensor([output], dtype=torch.float32)
    weights = density(likelihood, decoded, MIDPOINTS) / len(MIDPOINTS)
    mean = (weights @ MIDPOINTS).item()
    assert weights.sum().item() == pytest.approx(1, abs=1e-4)
    assert likelihood.expectation(decoded).item() == pytest.approx(mean, abs=1e-3)
    drawn = likelihood.draw(decoded, MIDPOINTS)
    below = weights[MIDPOINTS[:, 0] < mean].sum().item()
    assert (drawn < mean).double().mean().item() == pytest.approx(below, abs=3e-3)


def test_the_continuous_bernoulli_agrees_with_torchs():
    decoded, values = torch.linspace(-1, 1, 20)[:, None], torch.linspace(0, 1, 20)[:, None]
    theirs = torch.distributions.ContinuousBernoulli(logits=ContinuousBernoulli.GAIN * decoded)
    ours = density(ContinuousBernoulli(), decoded, values)
    torch.testing.assert_close(ours, theirs.log_prob(values).exp()[:, 0], rtol=1e-3, atol=0)


@pytest.mark.parametrize("raw_scale", [-20, -2, 5])
@pytest.mark.parametrize("centre", [-3, 0, 0.4, 1.02])
def test_the_discretised_logistic_is_normalised_and_its_mean_and_draws_follow_it(centre, raw_scale):
    likelihood = DiscretisedLogistic(smallest_sd=0.01)
    decoded = torch.tensor([centre, raw_scale], dtype=torch.float64)
    masses = density(likelihood, decoded, LEVELS)
    inner = stats.logistic(centre, likelihood._split(decoded)[1].item()).cdf(
        (np.arange(255) + 0.5) / 255
    )
    np.testing.assert_allclose(masses, np.diff([0, *inner, 1]), atol=1e-9)
    assert masses.sum().item() == pytest.approx(1)
    assert likelihood.expectation(decoded).item() == pytest.approx(masses @ LEVELS, abs=1e-4)
    levels = (255 * likelihood.draw(decoded, MIDPOINTS)).round().long()[:, 0]
    np.testing.assert_allclose(levels.bincount(minlength=256) / len(levels), masses, atol=1e-4)


@pytest.mark.parametrize("likelihood", [ContinuousBernoulli(), DiscretisedLogistic(0.01)])
def test_holes_add_nothing_and_gradients_are_finite_at_the_extremes(likelihood):
    decoded = torch.tensor([0.0, -1e4, 1e4, 0.3] * likelihood.outputs, requires_grad=True)
    prepared = likelihood.prepare(np.array([[0.5, 1, 0, np.nan]]), torch.device("cpu"))
    likelihood.log_density(decoded, *prepared).sum().backward()
    assert decoded.grad.isfinite().all()
    assert not decoded.grad[3::4].any()


def test_the_small_classifier_is_the_papers():
    cnn, images = Cnn("cnn4", ImageShape(1, 28, 28), 10, "elu"), torch.rand(3, 1, 28, 28)
    assert sum(value.numel() for value in cnn.parameters()) == 16_186
    h = images
    for convolution in cnn.halvings:
        h = torch.nn.functional.elu(convolution(h))
    torch.testing.assert_close(cnn(images.flatten(1)), cnn.dense(h.flatten(1)))


def test_the_deep_classifier_gates_four_times_at_8_by_8_by_32():
    cnn, shapes = Cnn("cnn8", ImageShape(3, 32, 32), 10, "elu"), []
    for gate in cnn.gates:
        gate.register_forward_hook(lambda module, given, output: shapes.append(output.shape))
    assert cnn(torch.rand(2, 3072)).shape == (2, 10)
    assert (shapes, cnn.dense.in_features) == ([(2, 32, 8, 8)] * 4, 1024)


@pytest.mark.parametrize("pixels", ["bernoulli", "logistic"])
def test_the_convolutional_miwae_learns_to_continue_a_bar(pixels):
    problem, (whole, _) = image_problem(400), bars(400)
    params = SMALL_IMAGE_VAE | {"steps": 250, "rate": 0.01, "pixels": pixels}
    fitted = fit(
        {"use": "supmiwae", "params": params, "training": {"max_steps": 150, "batch": 32}}, problem
    )
    x, truth = problem.validation.x, whole[320:].reshape(80, -1) / 255
    holes, filled, draws = np.isnan(x), fitted.impute(x), fitted.draw(x)
    by_the_mean = np.abs(np.nanmean(problem.train.x, axis=0) - truth)[holes].mean()
    assert np.abs(filled - truth)[holes].mean() < 0.4 * by_the_mean
    assert np.abs(draws.mean(axis=1) - filled).mean() < 0.02
    assert (draws.swapaxes(0, 1)[:, ~holes] == x[~holes]).all()
    assert np.mean(fitted.predict(x).argmax(axis=1) == problem.validation.y) > 0.9
    np.testing.assert_allclose(fitted.predict(x[3:5]), fitted.predict(x)[3:5], atol=1e-4)


def test_prediction_keeps_no_pool_of_whole_images():
    entry = {"use": "supmiwae", "params": SMALL_IMAGE_VAE, "training": {"max_steps": 1}}
    fitted, x = fit(entry, image_problem(40)), image_problem(1000).train.x
    tracemalloc.start()
    fitted.predict(x)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < fitted._pool.draws("predict") * x.nbytes / 4


def test_colour_images_go_from_a_file_to_a_page(tmp_path):
    images, labels = bars(260, channels=3)
    parts = {"x_train": images[:200], "y_train": labels[:200]}
    np.savez(tmp_path / "bars.npz", **parts, x_test=images[200:], y_test=labels[200:])
    brief = {"training": {"max_steps": 250, "batch": 32}}
    suite = {
        "datasets": [{"images": str(tmp_path / "bars.npz")}],
        "splits": 1,
        "masks": [{"mechanism": "missing-square"}],
        "capacities": ["cnn4"],
        "strategies": [
            *({"use": name, "params": SMALL_IMAGE_VAE, **brief} for name in ("supmiwae", "miwae")),
            {"use": "zero", "capacities": ["cnn8", 16], **brief},
            {"use": "learnable", "indicator": True, **brief},
            "missforest",
        ],
        "references": ["constant"],
    }
    results = run(suite, tmp_path / "run").set_index("strategy")
    assert results.loc["missforest", "status"] == "skipped"
    assert "a forest for every pixel" in results.loc["missforest", "message"]
    trained = results.drop(["missforest", "constant"])
    assert set(trained["status"]) == {"ok"}, trained["message"].tolist()
    assert trained["accuracy"].min() > 0.75
    assert trained["accuracy_unmasked"].min() > 0.75
    assert (trained["nll_unmasked"] != trained["nll"]).all()
    assert set(trained["n_test"]) == {60}

    page = publish([tmp_path / "run"], tmp_path / "site").index.read_text()
    labels = "whole", "masked", "fill: miwae, supmiwae", "fill: zero", "draw: supmiwae"
    assert [page.count(f'<img alt="{label}"') for label in labels] == [1, 1, 1, 1, 3]
    assert "Masked and whole test images" in page

    pictures = json.loads((tmp_path / "run/pictures.json").read_text())
    next(each for each in pictures if each.get("gallery"))["gallery"]["shape"][0] = 10**9
    (tmp_path / "run/pictures.json").write_text(json.dumps(pictures))
    with pytest.raises(missmark.InputError, match="three bytes for each pixel"):
        publish([tmp_path / "run"], tmp_path / "site")


def test_a_table_with_only_convolutional_capacities_is_refused(tmp_path):
    with pytest.raises(missmark.InputError, match="none of the capacities can follow"):
        run({"datasets": ["iris"], "capacities": ["cnn4"]}, tmp_path, only="zero")
