import subprocess
import sys
from pathlib import Path

import pytest
from problems import assert_same_scores, table
from shell import wait_for

import missmark
from missmark.engine.ray_start import private_environment

PLUGIN = """
    import os, pathlib, time
    import numpy as np
    import missmark
    from neighbour import FILL

    SIGNS = pathlib.Path(__file__).parents[1]

    @missmark.strategy("roaming", cost=500)
    class Roaming:
        def fit(self, x):
            (SIGNS / f"on {os.environ.get('NODE')}").touch()
            while "NODE" in os.environ and not (SIGNS / "on late").exists():
                time.sleep(0.05)

        def transform(self, x):
            return np.nan_to_num(x, nan=FILL)
"""


@pytest.fixture
def cluster(shell):
    shell.environment |= private_environment()
    script = Path(__file__).parents[1] / "support/cluster_main.py"
    process = shell.start(sys.executable, script, stdin=subprocess.PIPE)

    def order(line=None):
        if line:
            print(line, file=process.stdin, flush=True)
        return next(reply for reply in process.stdout if reply.startswith("ready")).split()[-1]

    order.address = order()
    yield order
    shell.finish(process)


def test_a_run_outlives_a_node_uses_a_new_one_and_refuses_another_version(shell, cluster):
    # The nodes cannot import from this folder, so the plugin and its neighbour must be shipped.
    shell.write("private/roaming.py", PLUGIN)
    shell.write("private/neighbour.py", "FILL = 0.5")
    shell.write("private/table.csv", table().to_csv(index=False))
    suite = {
        "splits": 4,
        "datasets": [{"path": "table.csv", "target": "y"}],
        "masks": [{"mechanism": "mcar", "rate": 0.3}],
        "capacities": [4],
        "strategies": ["roaming"],
        "references": [],
        "plugins": ["roaming.py"],
    }
    command = "missmark", "run", shell.write("private/suite.yaml", suite)
    cluster("add first")
    cluster("add doomed")
    process = shell.start(*command, "--address", cluster.address, "--out", "cluster")
    try:
        wait_for(lambda: all((shell.folder / f"on {n}").exists() for n in ("first", "doomed")))
        cluster("kill doomed")
        cluster("add late")
        shell.finish(process)
    finally:
        process.kill()
    shell(*command, "--workers", 0, "--out", "here")
    assert_same_scores(
        *(missmark.load_results(shell.folder / name) for name in ("cluster", "here"))
    )

    shell.write("old/missmark-0.0.1.dist-info/METADATA", "Name: missmark\nVersion: 0.0.1\n")
    cluster(f"add outdated {shell.folder / 'old'}")
    refusal = shell(*command, "--address", cluster.address, "--out", "refused", status=2)
    assert "has Missmark 0.0.1" in refusal
    assert missmark.load_results(shell.folder / "refused").empty
