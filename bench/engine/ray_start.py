"""Start a private Ray, or join a cluster.

Left to its defaults, Ray listens on the network, may join a stray cluster, and asks cloud
metadata addresses what machine this is, even with usage statistics off.
"""

import json
import logging
import os
import secrets
import signal
import site
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

from missmark.core.errors import InputError
from missmark.engine.janitor import swept_afterwards

QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # under `uv run` it would upload the working folder
}
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
KEEP_FREED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**27)}
"""For glibc, which would hand each large tensor back to the system and fault the next one in."""
NO_CLIENT = (
    "Ray Client (ray://) cannot stream results as they arrive. Run Missmark on a node of the "
    "cluster with --address HOST:PORT (Ray's port is usually 6379), or send it there with "
    "`ray job submit -- missmark run SUITE --address auto`"
)
NEEDLESS_HELPERS = ("start_api_server", "start_monitor", "start_log_monitor")
"""The dashboard, the autoscaler and the relay of logs, which no option of `ray.init` turns off."""
# One token for the whole process, because Ray keeps the first that it reads.
_TOKEN = secrets.token_hex(32)


def check_address(address: str) -> None:
    if address == "local":
        raise InputError("--address names an existing cluster; leave it out for a local run")
    if address == "auto":  # as Ray reads it
        address = os.environ.get("RAY_ADDRESS") or address
    if "://" in address:
        raise InputError(f"cannot use the address {address}: {NO_CLIENT}")


@contextmanager
def connected(workers: int, address: str | None, gpus: int = 0) -> Iterator[None]:
    """Inside, Ray is ready. A Ray that the caller has started is used, and left running."""
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        if sys.modules["ray"].util.client.ray.is_connected():
            raise InputError(NO_CLIENT)
        yield
        return
    with ExitStack() as stack:
        handler = signal.getsignal(signal.SIGTERM)
        _join(address, stack) if address else _start_locally(workers, gpus, stack)
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, handler)  # Ray's own prints a native stack trace
        yield


def private_environment() -> Mapping[str, str]:
    return QUIET | {
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # means loopback only, on Linux too
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": _TOKEN,
    }


@contextmanager
def home_without_metadata_probes() -> Iterator[Path]:
    """A temporary home folder with an empty cluster file, which stops Ray's metadata probes."""
    # Directly under /tmp, since Ray's sockets live here and their paths have a short limit.
    parent = "/tmp" if os.access("/tmp", os.W_OK) else None
    with tempfile.TemporaryDirectory(
        prefix="missmark-", dir=parent, ignore_cleanup_errors=True
    ) as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}\n")
        yield Path(home)


def _start_locally(workers: int, gpus: int, stack: ExitStack) -> None:
    stack.enter_context(mock.patch.dict(os.environ, private_environment()))
    import ray
    from ray._private import ray_constants
    from ray._private.node import Node
    from ray._private.utils import estimate_available_memory
    from ray._raylet import AuthenticationTokenLoader, Config  # type: ignore[attr-defined]

    from missmark.engine.ray_pool import WORKER_BYTES

    # Every worker loads torch as it starts, even one that no job will have the memory to use.
    workers = min(workers, max(int(estimate_available_memory() / WORKER_BYTES), 1))

    # If Ray was imported earlier, it has already read the environment.
    stack.enter_context(mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False))
    Config.initialize("")
    AuthenticationTokenLoader.instance().reset_cache()

    home = stack.enter_context(home_without_metadata_probes())
    marked = stack.enter_context(swept_afterwards(home))
    for helper in NEEDLESS_HELPERS:
        stack.enter_context(mock.patch.object(Node, helper))
    stack.callback(ray.shutdown)
    homes = "HOME", "USERPROFILE"
    # Libraries installed with `pip --user` are found through the real home.
    private = {
        **ONE_THREAD,
        **KEEP_FREED_MEMORY,
        **dict.fromkeys(homes, str(home)),
        "PYTHONUSERBASE": site.getuserbase(),
        # Not through a `runtime_env`, for which Ray would discard the workers that it starts early.
        "MISSMARK_REAL_HOME": json.dumps(dict.fromkeys(homes, str(Path.home()))),
        "RAY_preload_python_modules": "missmark.engine.ray_worker_start",
    }
    with mock.patch.dict(os.environ, private | marked):
        ray.init(
            address="local",
            num_cpus=workers,
            num_gpus=gpus,
            resources={"TPU": 0},  # finding one would ask a metadata address for its type
            include_dashboard=False,
            log_to_driver=False,
            logging_level=logging.ERROR,
            _temp_dir=str(home),
        )


def _join(address: str, stack: ExitStack) -> None:
    stack.enter_context(mock.patch.dict(os.environ, QUIET))
    import ray

    stack.callback(ray.shutdown)
    try:
        ray.init(
            address=address,
            log_to_driver=False,
            logging_level=logging.ERROR,
            runtime_env={"env_vars": ONE_THREAD | {"MKL_CBWR": os.environ["MKL_CBWR"]}},
        )
    except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"cannot join the Ray cluster at {address}: {reason}") from None
