"""Benchmarks for supervised learning with missing values."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from missmark.authoring.conformance import check_strategy
    from missmark.contract.declaration import strategy
    from missmark.data.frames import read_table
    from missmark.data.sources import source
    from missmark.errors import InputError, Unsupported
    from missmark.estimators.imputer import make_imputer
    from missmark.estimators.supervised import make_classifier, make_regressor
    from missmark.masks.contract import mechanism
    from missmark.results.folder import load_results
    from missmark.running.api import run

# Imported on first use, so that the command starts quickly and a report needs no torch.
_HOMES = {
    "InputError": "errors",
    "Unsupported": "errors",
    "check_strategy": "authoring.conformance",
    "load_results": "results.folder",
    "make_classifier": "estimators.supervised",
    "make_imputer": "estimators.imputer",
    "make_regressor": "estimators.supervised",
    "mechanism": "masks.contract",
    "read_table": "data.frames",
    "run": "running.api",
    "source": "data.sources",
    "strategy": "contract.declaration",
}

__all__ = [
    "InputError",
    "Unsupported",
    "check_strategy",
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
