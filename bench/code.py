"""Fingerprint the code behind a class, so that editing it recomputes its cells and no others."""

import ast
import importlib.util
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from missmark.hashing import fingerprint

BUILT_IN = "missmark.strategies"


def code_fingerprint(cls: type) -> str:
    if not has_own_file(cls):
        return value_fingerprint(cls)
    if cls.__module__.startswith(BUILT_IN):
        return built_in_fingerprint(cls.__module__, cls.__qualname__)
    module = sys.modules[cls.__module__]
    if is_installed(module):
        top = sys.modules[module.__name__.partition(".")[0]]
        files = [path for root in getattr(top, "__path__", ()) for path in Path(root).rglob("*.py")]
    else:
        files = [path for each in own_modules(module) if (path := _file(each))]
    return _of_files(cls.__qualname__, files or [Path(str(module.__file__))])


@cache
def built_in_fingerprint(module: str, class_name: str) -> str:
    """Found without importing the module, or those of the other strategies' parts that it uses."""
    root = Path(str(importlib.import_module(BUILT_IN).__file__)).parent
    names, files = [module], []
    for name in names:
        path = root.joinpath(name.removeprefix(f"{BUILT_IN}.").replace(".", "/") + ".py")
        if name.startswith(f"{BUILT_IN}.") and path.is_file() and path not in files:
            files.append(path)
            names += _imported_names(path, name.rpartition(".")[0])
    return _of_files(class_name, files)


def _of_files(class_name: str, files: list[Path]) -> str:
    # Line ends are left out, so that a checkout on Windows agrees.
    texts = (repr(path.read_bytes().splitlines()) for path in files)
    return fingerprint(class_name, sorted(map(fingerprint, texts)))


def has_own_file(cls: type) -> bool:
    """A class in a notebook, a script or a function depends on whatever else has been run."""
    local = cls.__module__ == "__main__" or "<locals>" in cls.__qualname__
    return not local and _file(sys.modules.get(cls.__module__)) is not None


def is_installed(module: ModuleType) -> bool:
    """Whether it belongs to a library, which every node has and nobody edits in place."""
    path = _file(module)
    if path is None or module.__name__.partition(".")[0] in sys.stdlib_module_names:
        return True
    if module.__name__.partition(".")[0] == "missmark":
        return not module.__name__.startswith(BUILT_IN)
    return not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def own_modules(module: ModuleType) -> list[ModuleType]:
    """The module and all that it imports, directly or not, leaving out libraries."""
    found = [module]
    for each in found:
        for name in _imported_names(_file(each), each.__package__):
            other = sys.modules.get(name)
            if other and other not in found and not is_installed(other):
                found.append(other)
    return found


def value_fingerprint(value: Any) -> str:
    """For settings, and for classes with no file of their own, as in a notebook."""
    return fingerprint(_describe(value, []))


def _file(module: ModuleType | None) -> Path | None:
    path = Path(getattr(module, "__file__", None) or "")
    return path if path.is_file() else None


def _imported_names(path: Path | None, package: str | None) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes() if path and path.suffix == ".py" else "")):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            relative = "." * node.level + (node.module or "")
            base = importlib.util.resolve_name(relative, package)
            yield from (base, *(f"{base}.{alias.name}" for alias in node.names))


def _describe(value: Any, seen: list[Any]) -> Any:
    """JSON that changes when the value's behaviour may have."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [_describe(item, seen) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(repr(_describe(item, seen)) for item in value)
    if isinstance(value, Mapping):
        return {str(key): _describe(item, seen) for key, item in value.items()}
    if isinstance(value, CodeType):
        return [value.co_code.hex(), value.co_names, _describe(value.co_consts, seen)]
    if isinstance(value, ModuleType):
        return (
            value.__name__
            if is_installed(value)
            else [repr(path.read_bytes()) for each in own_modules(value) if (path := _file(each))]
        )
    if isinstance(value, type | FunctionType):
        module = sys.modules.get(value.__module__)
        if any(value is other for other in seen):
            return value.__qualname__
        importable = getattr(module, value.__qualname__, None) is value
        if module and value.__module__ != "__main__" and (importable or _is_library(module)):
            return [value.__qualname__, _describe(module, seen)]
        return _describe(_parts(value), [*seen, value])
    if isinstance(value, staticmethod | classmethod):
        return _describe(value.__func__, seen)
    if isinstance(value, property):
        return _describe(value.fget, seen)
    import joblib

    try:
        return joblib.hash(value)
    except Exception:  # it cannot be pickled, like a lock or an open file
        return type(value).__qualname__


def _is_library(module: ModuleType) -> bool:
    return _file(module) is not None and is_installed(module)


def _parts(value: type | FunctionType) -> list[Any]:
    if isinstance(value, type):
        own = {
            k: v for k, v in vars(value).items() if callable(v) or not k.startswith(("__", "_abc_"))
        }
        return [value.__bases__, own]
    code = [value.__code__]
    for each in code:
        code += [constant for constant in each.co_consts if isinstance(constant, CodeType)]
    used = {
        name: value.__globals__[name]
        for each in code
        for name in each.co_names
        if name in value.__globals__
    }
    closure = [cell.cell_contents for cell in value.__closure__ or () if cell != CellType()]
    return [value.__code__, value.__defaults__, value.__kwdefaults__, used, closure]
