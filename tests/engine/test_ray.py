"""Real Ray processes, each under the guard that blocks and logs any request past loopback."""

import ipaddress
import json
import re
import signal
import sys

import psutil
import pytest
from problems import BRIEF, SMALL_VAE, assert_same_scores
from shell import alive, descendants, wait_for

import missmark
from missmark.suite.registry import declaration_of
from missmark.suites import CORE_STRATEGIES

SUITE = {
    "splits": 2,
    "datasets": ["iris", "diabetes"],
    "masks": [{"mechanism": "mcar", "rate": 0.3}],
    "capacities": [4],
}
GATED = """
    import json, os, pathlib, time
    import numpy as np, threadpoolctl, torch
    import missmark

    HERE = pathlib.Path(__file__).parent

    @missmark.strategy("gated", cost=100)
    class Gated:
        def fit(self, x):
            threads = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
            facts = {"threads": max(*threads, torch.get_num_threads()), **os.environ}
            facts = {key: facts.get(key) for key in ("threads", "HOME", "RAY_AUTH_MODE")}
            (HERE / "draft").write_text(json.dumps(facts))
            (HERE / "draft").replace(HERE / "waiting")
            while not (HERE / "open").exists():
                time.sleep(0.05)

        def transform(self, x):
            return np.nan_to_num(x)
"""


def heed_ctrl_c():
    """A shell's background jobs ignore it, and pass that on to their children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def brief(name):
    declaration = declaration_of(name)
    params = (
        SMALL_VAE if declaration.group == "miwae" else {"trees": 5} if name == "missforest" else {}
    )
    return {"use": name, "params": params, "training": BRIEF if declaration.network else {}}


def test_the_guard_blocks_and_logs(shell):
    # Only the audit event is raised: no socket is opened.
    process = shell.start(
        sys.executable, "-c", "import sys; sys.audit('socket.getaddrinfo', 'a.invalid')"
    )
    assert "the test guard blocked" in process.communicate()[0]
    assert "a.invalid" in shell.guard_log.read_text()


def test_scores_are_the_same_with_0_1_and_2_workers_and_a_second_run_starts_nothing(shell):
    shell.write("suite.yaml", SUITE | {"strategies": [brief(name) for name in CORE_STRATEGIES]})
    shell.write("bench.py", "raise SystemExit('this is not Missmark')")
    shell.write("strategies/__init__.py", "raise SystemExit('nor is this')")
    tracing = sys.executable, "-X", "importtime", "-m", "missmark"
    assert "| ray\n" not in shell(
        *tracing, "run", "suite.yaml", "--workers", 0, "--out", 0
    ).replace("  ", "")
    for workers in (1, 2):
        shell("missmark", "run", "suite.yaml", "--workers", workers, "--out", workers)
    results = [missmark.load_results(shell.folder / str(workers)) for workers in range(3)]
    assert set(results[0]["status"]) == {"ok"}
    assert_same_scores(results[0], results[1])
    assert_same_scores(results[0], results[2])

    again = shell(*tracing, "run", "suite.yaml", "--out", 2)
    imported = {line.rpartition("|")[2].strip() for line in again.splitlines()}
    assert "52 already done, 0 to compute" in again
    assert "pandas" in imported
    assert not imported & {"ray", "missmark.engine.execute"}
    assert missmark.load_results(shell.folder / "2").equals(results[2])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_private_ray_that_is_stopped_loses_nothing_and_leaves_nothing(shell, stop, capsys):
    shell.write("gated.py", GATED)
    what = SUITE | {
        "datasets": ["iris"],
        "splits": 1,
        "strategies": ["gated", "mice"],
        "references": [],
    }
    command = "missmark", "run", shell.write("suite.yaml", what), "--plugin", "gated.py", "--out"
    process = shell.start(*command, "run", "--workers", 2, preexec_fn=heed_ctrl_c)
    try:
        wait_for((shell.folder / "waiting").exists)
        wait_for(lambda: len(missmark.load_results(shell.folder / "run")))
        family = descendants(process)
        listening = [
            ipaddress.ip_address(connection.laddr.ip)
            for each in (psutil.Process(process.pid), *alive(family))
            for connection in each.net_connections("inet")
            if connection.status == psutil.CONN_LISTEN
        ]
        commands = [" ".join(each.cmdline()) for each in alive(family)]
        assert not [each for each in commands if re.search(r"(dashboard|monitor)\.py", each)]
        assert len(listening) > 3
        assert all((getattr(ip, "ipv4_mapped", None) or ip).is_loopback for ip in listening)
        facts = json.loads((shell.folder / "waiting").read_text())
        assert facts == {"threads": 1, "HOME": shell.environment["HOME"], "RAY_AUTH_MODE": "token"}
        if stop == signal.SIGINT:
            assert "another run is using" in shell(*command, "run", status=2)
        process.send_signal(stop)
        output = shell.finish(process, -9 if stop == signal.SIGKILL else 130)
    finally:
        process.kill()
    assert "Traceback" not in output
    wait_for(lambda: not alive(family), seconds=30)

    assert missmark.load_results(shell.folder / "run")["strategy"].tolist() == ["mice"]
    (shell.folder / "open").touch()
    here = {"plugins": shell.folder / "gated.py", "workers": 0}
    try:
        resumed = missmark.run(shell.folder / "suite.yaml", out=shell.folder / "run", **here)
        assert "1 already done, 1 to compute" in capsys.readouterr().out
        unbroken = missmark.run(shell.folder / "suite.yaml", out=shell.folder / "unbroken", **here)
    finally:
        sys.modules.pop("gated", None)
    assert_same_scores(resumed, unbroken)


def test_a_notebooks_class_runs_twice_on_a_ray_that_was_imported_earlier(shell):
    script = """
        import os
        import numpy as np, ray
        import missmark

        @missmark.strategy("where")
        class Where:
            def fit(self, x):
                assert ray.util.get_node_ip_address() in ("127.0.0.1", "::1")

            def transform(self, x):
                return np.nan_to_num(x)

        suite = {"datasets": ["iris"], "strategies": ["where"], "capacities": ["linear"]}
        for splits in (1, 2):
            results = missmark.run(suite, splits=splits, workers=1, quiet=True)
        print(set(results["status"]), len(results), end=" ")
        print(ray.is_initialized(), "RAY_AUTH_TOKEN" in os.environ)
    """
    assert (
        shell(sys.executable, shell.write("notebook.py", script)).strip() == "{'ok'} 4 False False"
    )
