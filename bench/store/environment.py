"""The software and hardware that a manifest records."""

import json
import platform
import subprocess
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
# As Linux names them on x86 and on Arm.
MODEL_FIELDS = ("family", "model", "implementer", "part")
VECTOR_FLAGS = ("avx2", "avx512f", "avx512_bf16", "amx_bf16", "sve", "bf16")


@cache
def release() -> str:
    return f"Missmark {version('missmark')} (protocol {PROTOCOL_VERSION})"


@cache
def versions() -> dict[str, str]:
    """Cached, since an upgrade does not change the libraries that are already loaded."""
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
    return {
        "cpu": _processor(),
        "cores": usable_cores(),
        "system": f"{platform.system()} {platform.machine()}",
    }


@cache
def _processor() -> str:
    if platform.system() == "Darwin":  # where Python calls every chip "arm"
        asked = ["/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string"]
        return subprocess.run(asked, capture_output=True, text=True).stdout.strip() or "arm"
    info = Path("/proc/cpuinfo")
    described = describe_processor(info.read_text()) if info.exists() else ""
    return described or platform.processor() or platform.machine()  # on Windows, with the model


def describe_processor(cpuinfo: str) -> str:
    """Its name, model and vector instructions, which together decide its speed and its rounding.

    The name alone will not do: virtual machines give one name to several generations.
    """
    lines = (line.partition(":") for line in cpuinfo.partition("\n\n")[0].splitlines())
    fields = {key.strip().lower().removeprefix("cpu "): value.strip() for key, _, value in lines}
    flags = (fields.get("flags") or fields.get("features", "")).split()
    details = [f"{key} {fields[key]}" for key in MODEL_FIELDS if key in fields]
    details += [flag for flag in VECTOR_FLAGS if flag in flags]
    return f"{fields.get('model name', 'Arm')} ({', '.join(details)})" if details else ""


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
