"""Fingerprint settings, and classes with no file of their own, by what they hold and use."""

import dis
import os
import sys
import uuid
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from types import CellType, CodeType, FunctionType, GetSetDescriptorType, MethodType, ModuleType
from typing import Any

import numpy as np

from missmark.core.fingerprints.modules import (
    file_of,
    imports_fingerprint,
    is_installed,
    own_modules,
)
from missmark.core.fingerprints.source import imported_names
from missmark.core.hashing import fingerprint

_NOT_DATA = ModuleType, property, cached_property, GetSetDescriptorType
_ANNOTATORS = "__annotate__", "__annotate_func__"
"""Python's functions for deferred annotations. They hold the class's whole namespace, with its
line number and descriptors that cannot be inspected."""


def value_fingerprint(value: Any) -> str:
    return fingerprint(_Describer().describe(value))


def module_state_fingerprint(module: ModuleType) -> str:
    """Covers the data in a user's module, and in the user's modules that it imports."""
    describer = _Describer(Path(str(module.__file__)).parent)
    return fingerprint(describer.describe(describer.state(module)))


class _Describer:
    """Turns a value into JSON that changes when the value's behaviour may have."""

    def __init__(self, home: Path | None = None) -> None:
        """Paths inside `home` are taken relative to it, so that a plugin's folder can move."""
        self._home = home
        self._enclosing: set[int] = set()
        self._modules: set[ModuleType] = set()

    def describe(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, bytes):
            return value.hex()
        if isinstance(value, np.ndarray) and value.dtype != object:
            return fingerprint(value)
        if isinstance(value, Path) and self._home and value.is_relative_to(self._home):
            return ["beside the plugin", os.path.relpath(value, self._home)]
        if id(value) in self._enclosing:
            return "an enclosing value"
        self._enclosing.add(id(value))
        described = [self.describe(part) for part in self._parts(value)]
        self._enclosing.remove(id(value))
        unordered = isinstance(value, set | frozenset | Mapping)
        return sorted(described, key=repr) if unordered else described

    def state(self, module: ModuleType) -> list[dict[str, Any]]:
        """The top-level values of each module that this description has not met yet."""
        new = [each for each in own_modules(module) if each not in self._modules]
        self._modules.update(new)
        return [_data(_not_imported(each), each.__name__) for each in new]

    def _parts(self, value: Any) -> Any:
        if isinstance(value, list | tuple | set | frozenset):
            return value
        if isinstance(value, Mapping):
            return list(value.items())
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, value.co_consts, _imports(value)
        if isinstance(value, ModuleType):
            return self._of_module(value)
        if isinstance(value, type | FunctionType):
            return _of_definition(value)
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, property):
            return [value.fget]
        if hasattr(value, "__wrapped__"):  # a cached function, or a static or class method
            return [value.__wrapped__]
        if hasattr(value, "detach"):  # a tensor pickles with its address
            return [value.detach().cpu().numpy()]
        try:
            reduced = value.__reduce_ex__(4)
        except Exception:  # it cannot be inspected, so a random value prevents any reuse
            return [uuid.uuid4().hex]
        if isinstance(reduced, str):
            return [reduced]
        return [list(part) if isinstance(part, Iterator) else part for part in reduced]

    def _of_module(self, module: ModuleType) -> list[Any]:
        if is_installed(module):
            return [module.__name__, imports_fingerprint([module.__name__])]
        if module in self._modules:
            return []
        folder = Path(str(module.__file__)).parent
        return [imports_fingerprint([module.__name__], folder), self.state(module)]


def _not_imported(module: ModuleType) -> dict[str, Any]:
    """The module's top-level names, without those imported from another module."""
    names = dict(vars(module))
    for imported in imported_names(file_of(module), module.__package__):
        source, _, name = imported.rpartition(".")
        if name in names and getattr(sys.modules.get(source), name, None) is names[name]:
            del names[name]
    return names


def _data(namespace: Mapping[str, Any], module: str) -> dict[str, Any]:
    """What the source of a module or class does not show: values, and functions' defaults."""
    found: dict[str, Any] = {}
    for name, value in _without_annotators(namespace).items():
        value = (
            getattr(value, "__func__", value)
            if isinstance(value, staticmethod | classmethod)
            else value
        )
        if isinstance(value, FunctionType):
            if value.__module__ == module:
                held = [each for each in _closure(value) if not isinstance(each, FunctionType)]
                found[name] = [value.__defaults__, value.__kwdefaults__, held]
        elif name.startswith(("__", "_abc_")) or isinstance(value, _NOT_DATA):
            continue
        elif not isinstance(value, type):
            found[name] = value
        elif value.__module__ == module and value.__qualname__.endswith(name):
            found[name] = _data({k: v for k, v in vars(value).items() if v is not value}, module)
    return found


def _of_definition(value: type | FunctionType) -> list[Any]:
    module = sys.modules.get(value.__module__)
    if module and value.__module__ != "__main__":
        importable = getattr(module, value.__qualname__, None) is value
        if importable or (file_of(module) and is_installed(module) and isinstance(value, type)):
            return [value.__qualname__, module]
    if isinstance(value, type):
        own = _without_annotators(vars(value)).items()
        kept = {
            k: v for k, v in own if isinstance(v, FunctionType) or not k.startswith(("__", "_abc_"))
        }
        return [value.__qualname__, value.__bases__, kept]
    code = [value.__code__]
    for each in code:
        code += [constant for constant in each.co_consts if isinstance(constant, CodeType)]
    names = {name for each in code for name in each.co_names} & value.__globals__.keys()
    used = {name: value.__globals__[name] for name in sorted(names)}
    return [value.__code__, value.__defaults__, value.__kwdefaults__, used, _closure(value)]


def _without_annotators(namespace: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in namespace.items() if name not in _ANNOTATORS}


def _closure(function: FunctionType) -> list[Any]:
    return [cell.cell_contents for cell in function.__closure__ or () if cell != CellType()]


def _imports(code: CodeType) -> str:
    """A fingerprint of the modules that a function imports in its body."""
    names: list[str] = []
    base = ""
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            names.append(base := step.argval)
        elif step.opname == "IMPORT_FROM":
            names.append(f"{base}.{step.argval}")
    return imports_fingerprint(name for name in names if name[:1] not in ("", ".")) if names else ""
