"""Make ready to run on other processes and machines, which share no disk with this one."""

import sys
from collections.abc import Iterable
from contextlib import suppress

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from missmark.core.errors import InputError
from missmark.core.fingerprints.modules import is_installed, own_modules
from missmark.store.environment import release

ANSWER_SECONDS = 60


def ship_plugins(classes: Iterable[type]) -> None:
    """Have plugin files, and the files they import, travel with the jobs that use them."""
    for name in {cls.__module__ for cls in classes} - {"__main__"}:
        module = sys.modules.get(name)
        for each in own_modules(module) if module and not is_installed(module) else ():
            ray.cloudpickle.register_pickle_by_value(each)


def check_gpus() -> None:
    """Refuse a Ray with no GPU, where a job that asks for one would wait without end."""
    if not ray.cluster_resources().get("GPU"):
        raise InputError("this Ray has no GPU; add one, or run with --device cpu")


def check_nodes() -> None:
    """Refuse a cluster on which some node would compute other scores, or none."""

    @ray.remote(num_cpus=0, max_retries=0)
    def installed() -> str:
        try:
            from missmark.store.environment import release
        except ImportError:
            return "no Missmark"
        return release()

    nodes = [node for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
    answers = [
        installed.options(
            scheduling_strategy=NodeAffinitySchedulingStrategy(node["NodeID"], False)
        ).remote()
        for node in nodes
    ]
    for node, answer in zip(nodes, answers, strict=True):
        with suppress(ray.exceptions.RayError):  # a node that has just left needs no check
            if (theirs := ray.get(answer, timeout=ANSWER_SECONDS)) != release():
                raise InputError(
                    f"the node {node['NodeManagerHostname']} ({node['NodeManagerAddress']}) has "
                    f"{theirs}, and this machine has {release()}: install the same on both"
                )
