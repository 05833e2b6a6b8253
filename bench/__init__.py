"""Benchmarks for supervised learning with missing values."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from missmark.api.compare import compare
    from missmark.api.results import load_results
    from missmark.api.run import run
    from missmark.authoring.conformance import check_strategy
    from missmark.core.errors import InputError, Unsupported
    from missmark.data.frames import read_table
    from missmark.data.masks.contract import mechanism
    from missmark.data.sources import source
    from missmark.estimators.imputer import make_imputer
    from missmark.estimators.saving import load_model
    from missmark.estimators.supervised import make_classifier, make_regressor
    from missmark.store.prediction_table import load_predictions
    from missmark.suite.registry import learner, strategy

# Imported on first use, so that the command starts quickly and a report needs no torch.
_HOMES = {
    "InputError": "core.errors",
    "Unsupported": "core.errors",
    "check_strategy": "authoring.conformance",
    "compare": "api.compare",
    "learner": "suite.registry",
    "load_model": "estimators.saving",
    "load_predictions": "store.prediction_table",
    "load_results": "api.results",
    "make_classifier": "estimators.supervised",
    "make_imputer": "estimators.imputer",
    "make_regressor": "estimators.supervised",
    "mechanism": "data.masks.contract",
    "read_table": "data.frames",
    "run": "api.run",
    "source": "data.sources",
    "strategy": "suite.registry",
}

__all__ = [
    "InputError",
    "Unsupported",
    "check_strategy",
    "compare",
    "learner",
    "load_model",
    "load_predictions",
    "load_results",
    "make_classifier",
    "make_imputer",
    "make_regressor",
    "mechanism",
    "read_table",
    "run",
    "source",
    "strategy",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'missmark' has no attribute {name!r}")
    return getattr(import_module(f"missmark.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
