"""Fingerprint settings, and classes with no file of their own, by what they hold and use."""

import sys
import uuid
from collections.abc import Iterator, Mapping
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from missmark.core.fingerprints.modules import file_of, is_installed, own_modules
from missmark.core.hashing import fingerprint


def value_fingerprint(value: Any) -> str:
    return fingerprint(_describe(value, {}))


def _describe(value: Any, seen: dict[int, Any]) -> Any:
    """JSON that changes when the value's behaviour may have."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, np.ndarray) and value.dtype != object:
        return fingerprint(value)
    if id(value) in seen:
        return "an enclosing value"
    parts, inside = _parts(value), seen | {id(value): value}
    described = [_describe(part, inside) for part in parts]
    return (
        sorted(described, key=repr) if isinstance(value, set | frozenset | Mapping) else described
    )


def _parts(value: Any) -> Any:
    if isinstance(value, list | tuple | set | frozenset):
        return value
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_consts
    if isinstance(value, ModuleType):
        if is_installed(value):
            return [value.__name__]
        return [path.read_bytes() for each in own_modules(value) if (path := file_of(each))]
    if isinstance(value, type | FunctionType):
        return _of_definition(value)
    if isinstance(value, property):
        return [value.fget]
    if hasattr(value, "__wrapped__"):  # a cached function, or a static or class method
        return [value.__wrapped__]
    if hasattr(value, "detach"):  # a tensor pickles with its address
        return [value.detach().cpu().numpy()]
    try:
        reduced = value.__reduce_ex__(4)
    except Exception:  # nothing can be known of it, so nothing made with it is reused
        return [uuid.uuid4().hex]
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _of_definition(value: type | FunctionType) -> list[Any]:
    module = sys.modules.get(value.__module__)
    if module and value.__module__ != "__main__":
        importable = getattr(module, value.__qualname__, None) is value
        if importable or (file_of(module) and is_installed(module) and isinstance(value, type)):
            return [value.__qualname__, module]
    if isinstance(value, type):
        own = vars(value).items()
        kept = {
            k: v for k, v in own if isinstance(v, FunctionType) or not k.startswith(("__", "_abc_"))
        }
        return [value.__qualname__, value.__bases__, kept]
    code = [value.__code__]
    for each in code:
        code += [constant for constant in each.co_consts if isinstance(constant, CodeType)]
    names = {name for each in code for name in each.co_names} & value.__globals__.keys()
    used = {name: value.__globals__[name] for name in names}
    closure = [cell.cell_contents for cell in value.__closure__ or () if cell != CellType()]
    return [value.__code__, value.__defaults__, value.__kwdefaults__, used, closure]
