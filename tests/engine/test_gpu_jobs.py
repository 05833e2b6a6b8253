import json
import sys
import warnings

import pytest
import torch
from pretend_gpu import DEVICE, Card, pretend_gpu
from problems import suite

import missmark
from missmark.data.sources import Loading
from missmark.engine import gpu_trial, gpus
from missmark.engine.jobs import make_jobs
from missmark.engine.plan import plan
from missmark.store.environment import with_environments
from missmark.suite.finding import find_suite
from missmark.suite.suite import resolve
from missmark.suites import CORE_STRATEGIES


def jobs_of(device, **changes):
    file, folder = find_suite(suite(list(CORE_STRATEGIES), splits=60), changes)
    return make_jobs(plan(resolve(file, Loading(folder))), bool, 0, None, 16, device)


def on_gpu(jobs):
    return {cell.config.name for job in jobs if job.device == "cuda" for cell in job.cells}


def test_networks_go_to_the_gpu_in_whole_stacks_and_trees_stay():
    jobs = jobs_of("cuda", capacities=[8])
    assert set(CORE_STRATEGIES) - on_gpu(jobs) == {
        "missforest",
        "gradient-boosting",
        "ppca",
        "pattern-ols",
    }
    splits = {(job.device, len({cell.split for cell in job.cells}) == 60) for job in jobs}
    assert splits == {("cuda", True), ("cpu", False)}
    assert not on_gpu(jobs_of("cpu", capacities=[8]))


def test_least_squares_after_a_cheap_fill_needs_no_gpu():
    names = on_gpu(jobs_of("cuda", capacities=["linear"]))
    assert {"zero", "mice", "miwae", "learnable"} & names == {"miwae", "learnable"}


def test_boosting_after_a_cheap_fill_stays_on_the_cpus_and_after_miwae_is_spread():
    jobs = [job for job in jobs_of("cuda", capacities=[8, "boosting"]) if job.device == "cuda"]
    boosted = [{c.config.name for c in job.cells if c.capacity == "boosting"} for job in jobs]
    assert set().union(*boosted) == {"miwae", "supmiwae"}
    assert boosted.count({"miwae", "supmiwae"}) > 1


@pytest.mark.parametrize(
    ("count", "asked", "address", "chosen"),
    [
        (0, "auto", None, "cpu"),
        (2, "auto", None, "cuda"),
        (2, "cpu", None, "cpu"),
        (2, "auto", "head:6379", "cpu"),
        (0, "cuda", "head:6379", "cuda"),
    ],
)
def test_the_choice_of_device(count, asked, address, chosen, monkeypatch):
    monkeypatch.setattr(gpus, "local_gpus", lambda: count)
    monkeypatch.setattr(gpu_trial, "why_unfit", lambda device: None)
    assert gpus.chosen_device(asked, address, pytest.fail) == chosen


def test_the_trial_fit_runs_on_the_device_and_passes_if_it_works():
    with pretend_gpu() as card:
        assert gpu_trial.why_unfit(DEVICE) is None
    assert card.waits == 2


@pytest.mark.parametrize("warns", [True, False])
def test_a_card_without_kernels_leaves_the_run_to_the_cpus(warns, monkeypatch):
    """As with torch's CUDA builds, tensors reach the card, and the first kernel fails."""
    dispatch, why_unfit = Card.__torch_dispatch__, gpu_trial.why_unfit

    def without_kernels(card, operation, types, args=(), kwargs=None):
        if operation is torch.ops.aten.cat.default and args[0][0].device.type == DEVICE:
            if warns:
                warnings.warn("Found GPU1 V100 of compute capability 7.0.\nMore.", stacklevel=1)
            raise RuntimeError("CUDA error: no kernel image is available\nMore.")
        return dispatch(card, operation, types, args, kwargs)

    monkeypatch.setattr(Card, "__torch_dispatch__", without_kernels)
    monkeypatch.setattr(gpus, "local_gpus", lambda: 2)
    monkeypatch.setattr(gpu_trial, "why_unfit", lambda at: at == "cuda:1" and why_unfit(DEVICE))
    said, cause = [], "V100 of compute capability 7.0)" if warns else "no kernel image"
    with pretend_gpu():
        assert gpus.chosen_device("auto", None, said.append) == "cpu"
        with pytest.raises(missmark.InputError, match="failed on GPU 1"):
            gpus.chosen_device("cuda", None, said.append)
    (message,) = said
    assert message.startswith("Using the CPUs")
    assert cause in message


@pytest.mark.parametrize("address", ["ray://127.0.0.1:10001", "auto"])
def test_ray_client_is_refused_before_any_work(address, monkeypatch):
    monkeypatch.setenv("RAY_ADDRESS", "ray://127.0.0.1:10001")
    with pytest.raises(missmark.InputError, match="ray job submit"):
        missmark.run("quick", address=address, dry_run=True)


@pytest.mark.parametrize(("asked", "cause"), [("cuda", "finds no GPU"), ("tpu", "auto, cpu, cuda")])
def test_a_device_that_is_not_there_is_refused_at_once(asked, cause, monkeypatch, tmp_path):
    monkeypatch.setattr(gpus, "local_gpus", lambda: 0)
    with pytest.raises(missmark.InputError, match=cause):
        missmark.run("quick", device=asked, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_the_manifest_names_the_gpu_that_some_cells_used():
    host = {"cpu": "x", "versions": {"torch": "2"}}
    used = {("mice", json.dumps(host)), ("zero", json.dumps(host | {"gpu": "H100"}))}
    assert with_environments({"hardware": {}}, used) == {
        "hardware": {"cpu": "x", "gpu": "H100"},
        "versions": {"torch": "2"},
    }


def test_ray_gives_a_share_of_the_gpu_to_neural_jobs_alone(shell):
    """Ray only counts GPUs, so it can be told of one that is not there."""
    script = """
        import ray
        import missmark
        from missmark.engine import gpu_trial, gpus, workers

        gpus.local_gpus = workers.local_gpus = lambda: 1
        gpu_trial.why_unfit = lambda device: None

        class Telling:
            def fit(self, x):
                given = ray.get_runtime_context().get_assigned_resources()
                raise missmark.Unsupported(str(given.get("GPU")))

            def transform(self, x): ...

        missmark.strategy("neural", gpu=True)(type("Neural", (Telling,), {}))
        missmark.strategy("forest")(type("Forest", (Telling,), {}))
        suite = {"datasets": ["iris"], "strategies": ["neural", "forest"], "references": []}
        results = missmark.run(suite, splits=1, capacities=4, workers=1, quiet=True)
        print(*results["message"])
    """
    assert shell(sys.executable, shell.write("pretend.py", script)).strip() == "0.25 None"
