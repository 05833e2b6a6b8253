"""Where a cell was computed."""

import json
from functools import cache

import torch

from missmark.store.environment import hardware, versions


@cache
def environment(device: str) -> str:
    """Stored with each result, since a run may be resumed after an upgrade, or span a cluster."""
    found = {"cpu": hardware()["cpu"], "versions": versions()}
    if device != "cpu":
        found["gpu"] = torch.cuda.get_device_name(device)
    return json.dumps(found)
