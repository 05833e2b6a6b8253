"""The software and hardware that a manifest records."""

import json
import platform
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from missmark.store.columns import PROTOCOL_VERSION

LIBRARIES = (
    *("missmark", "numpy", "scipy", "pandas", "scikit-learn", "torch", "ray"),
    *("lightgbm", "xgboost", "xgboost-cpu", "catboost", "tabm", "tabicl", "tabpfn"),
)


@cache
def release() -> str:
    return f"Missmark {version('missmark')} (protocol {PROTOCOL_VERSION})"


def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for name in LIBRARIES:
        with suppress(PackageNotFoundError):  # `--workers 0` needs no Ray
            found[name] = version(name)
    return found


def usable_cores() -> int:
    """The cores that the process's CPU affinity and its container's limit allow."""
    import joblib

    return int(joblib.cpu_count())


def hardware() -> dict[str, Any]:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return {
        "cpu": next(models, platform.processor() or platform.machine()),
        "cores": usable_cores(),
        "system": f"{platform.system()} {platform.machine()}",
    }


def with_environments(manifest: dict[str, Any], used: set[tuple[str, str]]) -> dict[str, Any]:
    """Record where the cells were really computed. `used` pairs strategies with environments."""
    environments = [json.loads(each) for each in sorted({each for _, each in used})]
    if len({each["cpu"] for each in environments}) > 1:
        here = manifest["hardware"]["cpu"]
        elsewhere = {name for name, each in used if json.loads(each)["cpu"] != here}
        marked = [s | {"timed_elsewhere": s["name"] in elsewhere} for s in manifest["strategies"]]
        manifest = manifest | {"strategies": marked}
    if gpus := sorted({each["gpu"] for each in environments if "gpu" in each}):
        manifest = manifest | {"hardware": manifest["hardware"] | {"gpu": ", ".join(gpus)}}
    if len({json.dumps([each["cpu"], each["versions"]]) for each in environments}) == 1:
        return manifest | {
            "versions": environments[0]["versions"],
            "hardware": manifest["hardware"] | {"cpu": environments[0]["cpu"]},
        }
    return manifest | ({"environments": environments} if environments else {})
