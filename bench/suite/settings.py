"""Check the `params` and `tune` of a strategy or a learner, and import what a suite names."""

import math
import pkgutil
from collections.abc import Mapping, Sequence
from typing import Any

from missmark.core.declaration import Declaration
from missmark.core.errors import InputError, about
from missmark.core.fingerprints.modules import forget
from missmark.core.settings import check_settings, configure
from missmark.learners.calling import SUPPLIED

MOST_CANDIDATES = 1000
NEEDED_METHOD = {"imputer": "transform", "estimator": "predict"}

Grid = Mapping[str, Sequence[Any]]


def checked_settings(
    declaration: Declaration, settings: Mapping[str, Any], tune: Grid
) -> tuple[dict[str, Any], dict[str, list[Any]]]:
    """The settings and the grid, converted to their types, with the class's own grid added."""
    if both := sorted(settings.keys() & tune.keys()):
        raise InputError(f"{both[0]!r} is both set and tuned; keep one")
    grid = {key: values for key, values in declaration.tune.items() if key not in settings}
    if not settings and not tune and isinstance(declaration.defined, str):
        return {}, {key: list(grid[key]) for key in sorted(grid)}  # no need to import a built-in
    grid |= {key: list(map(_built, values)) for key, values in tune.items()}
    check_grid_size(grid)
    settings = {key: _built(value) for key, value in settings.items()}
    first = {key: values[0] for key, values in grid.items()}

    def checked(**changed: Any) -> dict[str, Any]:
        return check_settings(declaration.cls, {**settings, **first, **changed}, SUPPLIED)

    return (
        {key: value for key, value in checked().items() if key in settings},
        {key: [checked(**{key: value})[key] for value in grid[key]] for key in sorted(grid)},
    )


def check_grid_size(grid: Grid) -> None:
    if not 0 < math.prod(map(len, grid.values())) <= MOST_CANDIDATES:
        raise InputError(f"tune: the lists must give from 1 to {MOST_CANDIDATES} combinations")


def flat_grid(tune: Mapping[str, Any]) -> dict[str, Sequence[Any]]:
    """`{training: {rate: [...]}}` is another way to write `{training.rate: [...]}`."""
    flat: dict[str, Sequence[Any]] = {}
    for key, values in tune.items():
        nested = isinstance(values, Mapping)
        flat |= {f"{key}.{name}": values[name] for name in values} if nested else {key: values}
    for key, values in flat.items():
        if isinstance(values, str | Mapping) or not hasattr(values, "__len__"):
            raise InputError(f"tune: give a list of values for {key}, got {values!r:.60}")
    return flat


def imported_class(path: str, kind: str) -> type:
    forget(path.partition(":")[0] if ":" in path else path.rpartition(".")[0])
    try:
        cls = pkgutil.resolve_name(path)
    except Exception as error:
        raise InputError(f"cannot import {path}: {type(error).__name__}: {error}") from None
    method = NEEDED_METHOD[kind]
    if not (isinstance(cls, type) and hasattr(cls, "fit") and hasattr(cls, method)):
        raise InputError(f"{path} is not an {kind}: it must be a class with fit and {method}")
    return cls


def names_import_path(value: object) -> bool:
    """Whether reading this part of a suite would import a class that it names."""
    if isinstance(value, Mapping):
        return any(map(value.get, NEEDED_METHOD)) or names_import_path(list(value.values()))
    return isinstance(value, list | tuple) and any(map(names_import_path, value))


def _built(value: Any) -> Any:
    """A setting written as `{estimator: PATH, params: {...}}` becomes that estimator."""
    if not (isinstance(value, Mapping) and isinstance(value.get("estimator"), str)):
        return value
    path, params = value["estimator"], value.get("params", {})
    if value.keys() - {"estimator", "params"} or not isinstance(params, Mapping):
        raise InputError(f"write an estimator as {{estimator: {path}, params: {{...}}}}")
    cls = imported_class(path, "estimator")
    with about(path):
        return configure(cls, {key: _built(each) for key, each in params.items()})
