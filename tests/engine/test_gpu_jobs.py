import json
import sys

import pytest
from problems import suite

import missmark
from missmark.data.sources import Loading
from missmark.engine import gpus
from missmark.engine.jobs import make_jobs
from missmark.engine.plan import plan
from missmark.store.manifest import with_environments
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
    assert set().union(*boosted) == {"miwae"}
    assert boosted.count({"miwae"}) > 1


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
    assert gpus.chosen_device(asked, address) == chosen


@pytest.mark.parametrize(("asked", "cause"), [("cuda", "finds no GPU"), ("tpu", "auto, cpu, cuda")])
def test_a_device_that_is_not_there_is_refused_at_once(asked, cause, monkeypatch, tmp_path):
    monkeypatch.setattr(gpus, "local_gpus", lambda: 0)
    with pytest.raises(missmark.InputError, match=cause):
        missmark.run("quick", device=asked, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_the_manifest_names_the_gpu_that_some_cells_used():
    host = {"cpu": "x", "versions": {"torch": "2"}}
    used = {json.dumps(host), json.dumps(host | {"gpu": "H100"})}
    assert with_environments({"hardware": {}}, used) == {
        "hardware": {"cpu": "x", "gpu": "H100"},
        "versions": {"torch": "2"},
    }


def test_ray_gives_a_share_of_the_gpu_to_neural_jobs_alone(shell):
    """Ray only counts GPUs, so it can be told of one that is not there."""
    script = """
        import ray
        import missmark
        from missmark.engine import gpus, workers

        gpus.local_gpus = workers.local_gpus = lambda: 1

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
