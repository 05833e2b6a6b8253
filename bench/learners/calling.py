"""Pass a class those optional arguments, such as a seed, that its signatures name."""

import copy
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from missmark.core.problem import Problem

SUPPLIED = ("n_features", "random_state", "seed", "n_jobs")
"""Constructor arguments that the harness gives."""


def asked_for(function: Callable[..., Any], **offered: Any) -> dict[str, Any]:
    names = inspect.signature(function).parameters
    return {name: value for name, value in offered.items() if name in names}


def construct(cls: type, settings: Mapping[str, Any], problem: Problem) -> Any:
    """An instance with the trial's seed and one thread, unless the settings say otherwise."""
    offered = {"random_state": problem.seed, "seed": problem.seed, "n_jobs": 1}
    asked = asked_for(cls, **offered, n_features=problem.layout.width, keep_empty_features=True)
    instance = cls(**{**asked, **copy.deepcopy(dict(settings))})
    if hasattr(instance, "get_params"):  # nested estimators, and those behind **kwargs
        unset = [name for name, value in instance.get_params().items() if value is None]
        endings = {name: name.rpartition("__")[2] for name in unset}
        instance.set_params(**{n: offered[end] for n, end in endings.items() if end in offered})
    return instance
