"""Other people's code misbehaves on real Ray workers, and costs only its own cells."""

import psutil
import pytest

import missmark

FAULTY = """
    import ctypes, os, pathlib, re, time
    import numpy as np, torch
    import missmark

    ONCE = pathlib.Path(__file__).with_name("died once")

    @missmark.strategy("faulty", group="constant fill")
    class Faulty:
        def __init__(self, fault):
            self.fault = fault

        def fit(self, x, y):
            if self.fault == "raises":
                raise KeyError("its own mistake")
            if self.fault == "exits":
                raise SystemExit(3)
            if self.fault == "segfaults":
                ctypes.string_at(0)
            if self.fault == "unlucky" and not ONCE.exists():
                ONCE.touch()
                os._exit(1)
            if self.fault == "hoards":
                self.hoard = [np.ones(2**23) for _ in range(48)]
                time.sleep(300)

        def predict(self, x):
            wrong = {"nan": np.full(len(x), np.nan), "shape": np.zeros(3)}
            return wrong.get(self.fault, np.zeros(len(x)))

    @missmark.strategy("hangs")
    class Hangs(torch.nn.Module):
        def __init__(self, seed):
            super().__init__()
            self.bad = torch.nn.Parameter(torch.tensor([seed == SEED]).float(), requires_grad=False)

        def forward(self, values, observed):
            wrapped = torch._C._functorch
            checked_in_a_stack = not self.training and wrapped.is_batchedtensor(self.bad)
            if checked_in_a_stack and wrapped.get_unwrapped(self.bad).any():
                re.match("(a+)+$", "a" * 99 + "b")  # holds the interpreter lock for ever
            return values
"""
SUITE = {
    "splits": 1,
    "datasets": ["diabetes"],
    "masks": [{"mechanism": "mcar", "rate": 0.3}],
    "capacities": ["linear"],
    "references": [],
    "plugins": ["faulty.py"],
}


def faulty(*faults):
    return [{"use": "faulty", "name": fault, "params": {"fault": fault}} for fault in faults]


def test_each_kind_of_fault_is_recorded_with_its_cause(shell):
    shell.write("faulty.py", FAULTY)
    entries = [*faulty("raises", "nan", "shape", "exits", "unlucky", "segfaults"), "zero"]
    shell.write("suite.yaml", SUITE | {"strategies": entries})
    output = shell("missmark", "run", "suite.yaml", "--out", "run", "--workers", 2, status=1)
    results = missmark.load_results(shell.folder / "run").set_index("strategy")
    causes = {
        "raises": "KeyError: 'its own mistake'",
        "nan": "NaN",
        "shape": "shape (3,)",
        "exits": "SystemExit: 3",
        "segfaults": "the worker died",
    }
    assert set(results.query("status == 'ok'").index) == {"unlucky", "zero"}
    assert all(cause in results.loc[name, "message"] for name, cause in causes.items())
    assert "5 of 7 cells failed" in output
    assert 'faulty.py", line' in (shell.folder / "run/failures.log").read_text()
    assert "2 already done, 5 to compute" in shell(
        "missmark", "run", "suite.yaml", "--out", "run", "--dry-run"
    )


def test_a_member_that_hangs_is_killed_and_the_rest_of_its_stack_finishes(shell):
    from missmark.core.hashing import derive_seed
    from missmark.data.sources import Loading, load_datasets
    from missmark.data.trials.trial import split_seed

    (dataset,) = load_datasets("diabetes", Loading(shell.folder))
    seed = derive_seed(split_seed(dataset, 0, 1), "mcar 0.3")
    shell.write("faulty.py", FAULTY.replace("SEED", str(seed)))
    entry = {"use": "hangs", "training": {"max_steps": 50}}
    shell.write("suite.yaml", SUITE | {"strategies": [entry, "zero"], "splits": 3, "timeout": 5})
    shell("missmark", "run", "suite.yaml", "--out", "run", "--workers", 1, status=1)
    results = missmark.load_results(shell.folder / "run")
    unfinished = results.query("status != 'ok'")
    assert len(results) == 6
    assert unfinished[["strategy", "split", "status"]].values.tolist() == [["hangs", 1, "timeout"]]


def test_a_plugin_that_exhausts_memory_is_killed(shell):
    # Ray's own monitor does the killing, at a limit set a little above what is in use now.
    memory = psutil.virtual_memory()
    if memory.available < 6e9:
        pytest.skip("needs 6 GB of free memory")
    limit = (memory.total - memory.available + 2.5e9) / memory.total
    shell.environment["RAY_memory_usage_threshold"] = str(limit)
    shell.write("faulty.py", FAULTY)
    shell.write("suite.yaml", SUITE | {"strategies": [*faulty("hoards"), "mice"], "timeout": 30})
    shell("missmark", "run", "suite.yaml", "--out", "run", "--workers", 1, status=1)
    hoards, mice = missmark.load_results(shell.folder / "run").to_dict("records")
    assert "too much memory" in hoards["message"]
    assert mice["status"] == "ok"
