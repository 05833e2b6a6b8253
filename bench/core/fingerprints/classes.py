"""Fingerprint a class by the files behind it."""

import importlib
import json
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

from missmark.core.fingerprints.modules import (
    BUILT_IN,
    file_of,
    imported_names,
    is_installed,
    own_modules,
)
from missmark.core.fingerprints.values import value_fingerprint
from missmark.core.hashing import fingerprint


def code_fingerprint(cls: type) -> str:
    if not has_own_file(cls):
        return value_fingerprint(cls)
    if cls.__module__.startswith(BUILT_IN):
        return built_in_fingerprint(cls.__module__, cls.__qualname__)
    module = sys.modules[cls.__module__]
    if is_installed(module):
        top = sys.modules[module.__name__.partition(".")[0]]
        files = [path for root in getattr(top, "__path__", ()) for path in Path(root).rglob("*.py")]
        return _of_files(cls.__qualname__, files or [Path(str(module.__file__))])
    modules = own_modules(module)
    built_on = [
        built_in_fingerprint(name, "")
        for each in modules
        for name in imported_names(file_of(each), each.__package__)
        if name.startswith(BUILT_IN)
    ]
    source = _of_files(cls.__qualname__, [Path(str(each.__file__)) for each in modules])
    return fingerprint(source, built_on, list(map(_constants, modules)))


@cache
def built_in_fingerprint(module: str, class_name: str) -> str:
    """Found without importing the module, or the parts of other strategies that it uses."""
    root = Path(str(importlib.import_module(BUILT_IN).__file__)).parent
    names, files = [module], []
    for name in names:
        path = root.joinpath(name.removeprefix(f"{BUILT_IN}.").replace(".", "/") + ".py")
        if name.startswith(f"{BUILT_IN}.") and path.is_file() and path not in files:
            files.append(path)
            names += imported_names(path, name.rpartition(".")[0])
    return _of_files(class_name, files)


def has_own_file(cls: type) -> bool:
    """A class in a notebook, a script or a function depends on whatever else has been run."""
    local = cls.__module__ == "__main__" or "<locals>" in cls.__qualname__
    return not local and file_of(sys.modules.get(cls.__module__)) is not None


def _of_files(class_name: str, files: list[Path]) -> str:
    # Line ends are left out, so that a checkout on Windows agrees.
    texts = (repr(path.read_bytes().splitlines()) for path in files)
    return fingerprint(class_name, sorted(map(fingerprint, texts)))


def _constants(module: ModuleType) -> dict[str, str]:
    """Plain data at the top of a file, which may have come from a settings file or a variable."""
    found = {}
    for name, value in vars(module).items():
        if not name.startswith("__"):
            with suppress(TypeError, ValueError):
                found[name] = (
                    value_fingerprint(value) if hasattr(value, "__array__") else json.dumps(value)
                )
    return found
