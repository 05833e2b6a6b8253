"""A Ray cluster on the loopback interface, steered by lines on standard input.

Unlike `ray.init`, a cluster's head posts a notice that statistics are off, so that goes to a
server of this script's own.
"""

import http.server
import os
import sys
import threading

from missmark.engine.ray_start import home_without_metadata_probes

sink = http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler)
threading.Thread(target=sink.serve_forever, daemon=True).start()
assert (
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] == os.environ["RAY_USAGE_STATS_ENABLED"] == "0"
)

with home_without_metadata_probes() as home:
    os.chdir(home)
    (home / "ray").mkdir()
    os.environ["HOME"] = os.environ["RAY_TMPDIR"] = str(home)
    os.environ["RAY_USAGE_STATS_REPORT_URL"] = f"http://127.0.0.1:{sink.server_port}"
    from ray.cluster_utils import Cluster

    small = {"object_store_memory": 10**8, "resources": {"TPU": 0}, "num_gpus": 0}
    cluster, nodes = Cluster(), {}
    try:
        cluster.add_node(num_cpus=0, include_dashboard=False, **small)
        print("ready", cluster.address, flush=True)
        for line in sys.stdin:
            order, name, *paths = line.split()
            if order == "add":
                path = os.pathsep.join([*paths, os.environ["PYTHONPATH"]])
                variables = {"NODE": name, "PYTHONPATH": path}
                nodes[name] = cluster.add_node(num_cpus=1, env_vars=variables, **small)
            else:
                cluster.remove_node(nodes.pop(name), allow_graceful=False)
            print("ready", flush=True)
    finally:
        cluster.shutdown()
