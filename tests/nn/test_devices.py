"""The GPU path, on a pretended device everywhere and on CUDA where there is one."""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
import torch
from pretend_gpu import DEVICE, pretend_gpu
from problems import (
    SMALL_IMAGE_VAE,
    SMALL_VAE,
    fit,
    fit_side_by_side,
    image_problem,
    mixed_problem,
)

from missmark.core.prediction import point_of
from missmark.engine import scheduler
from missmark.suite.registry import STRATEGIES, declaration_of

ON_GPU = [name for name in STRATEGIES.built_in if declaration_of(name).gpu and name != "blend"]
needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


@pytest.fixture(params=[DEVICE, pytest.param("cuda", marks=needs_cuda)])
def device(request):
    with pretend_gpu() if request.param == DEVICE else nullcontext():
        yield request.param


def brief(name, steps=4, vae=SMALL_VAE):
    builds_on_miwae = "miwae" in name + declaration_of(name).group
    params = vae | {"steps": 2} if builds_on_miwae else {"depth": 2} if name == "neumiss" else {}
    return {"use": name, "params": params, "training": {"max_steps": steps, "batch": 32}}


def assert_same_on_both(entry, problems, device):
    tasks = fit_side_by_side(entry, [replace(each, device=device) for each in problems])
    if tasks[-1].error:
        raise tasks[-1].error
    x = problems[-1].validation.x
    there, here = (
        point_of(each.predict(x)) for each in (tasks[-1].value, fit(entry, problems[-1]))
    )
    # The first weights are the same, and a few small steps follow, on other batches.
    np.testing.assert_allclose(there, here, atol=0.1)
    assert np.ptp(here) > 0


@pytest.mark.parametrize("name", ON_GPU)
def test_a_stack_on_the_device_predicts_as_the_cpu_does(name, device):
    n_classes = 3 * (len(name) % 2)
    entry = brief(name) | ({"indicator": True} if name == "supmiwae" else {})
    assert_same_on_both(entry, [mixed_problem(60, n_classes, seed) for seed in range(2)], device)


@pytest.mark.parametrize("name", ["learnable", "supmiwae"])
def test_images_on_the_device_predict_as_the_cpu_does(name, device):
    assert_same_on_both(brief(name, vae=SMALL_IMAGE_VAE), [image_problem(40, "cnn8")], device)


@pytest.mark.parametrize("name", ["learnable", "supmiwae"])
def test_the_host_waits_only_at_checks(name):
    waits = []
    for steps in (2, 12):
        with pretend_gpu() as card:
            fit(brief(name, steps), replace(mixed_problem(60), device=DEVICE))
        waits.append(card.waits)
    assert 0 < waits[0] == waits[1]


def test_a_stack_grows_with_the_cards_memory(stack_sizes):
    problems = [replace(mixed_problem(60, seed=seed), device=DEVICE) for seed in range(4)]
    for memory in (3 * 2**17, 2**30):
        with pretend_gpu(memory):
            fit_side_by_side(brief("zero", 1), problems)
    assert stack_sizes == [2, 2, 4]


def test_running_out_of_memory_halves_the_stack_and_changes_no_result(monkeypatch):
    problems, entry = [mixed_problem(seed=seed) for seed in range(7)], brief("zero", 30)
    expected = [task.value.history for task in fit_side_by_side(entry, problems)]
    sizes, train_stack = [], scheduler.train_stack

    def cramped(members):
        sizes.append(len(members))
        for number, _ in enumerate(train_stack(members)):
            if number and len(members) > 3:
                raise torch.OutOfMemoryError
            yield

    monkeypatch.setattr(scheduler, "train_stack", cramped)
    assert [task.value.history for task in fit_side_by_side(entry, problems)] == expected
    assert sizes == [7, 3, 4, 2, 2]
