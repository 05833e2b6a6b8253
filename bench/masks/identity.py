"""What tells one configured class from another: its settings in words, and its code."""

import inspect
import json
import re
from collections.abc import Iterable, Mapping
from types import CodeType
from typing import Any

from missmark.errors import unknown
from missmark.hashing import fingerprint
from missmark.masks.contract import is_built_in
from missmark.settings import check_settings


def changed_settings(
    cls: type, given: Mapping[str, Any], other_keys: Iterable[str]
) -> dict[str, Any]:
    """The checked settings, without those that only repeat a default.

    `other_keys` are what else the entry may hold, to list beside a misspelt one.
    """
    parameters = inspect.signature(cls).parameters
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        for key in given:
            if key not in parameters:
                raise unknown("key", key, [*other_keys, *parameters])
    return {
        key: value
        for key, value in check_settings(cls, given).items()
        if key not in parameters or value != parameters[key].default
    }


def setting_words(settings: Mapping[str, Any]) -> list[str]:
    return [f"{key}={show(value)}" for key, value in sorted(settings.items())]


def show(value: Any) -> str:
    """Compact JSON, without quotes around words that cannot be mistaken for anything else."""
    if isinstance(value, float):
        return repr(value + 0.0).removesuffix(".0")
    if isinstance(value, list | tuple):
        return f"[{','.join(map(show, value))}]"
    if isinstance(value, set | frozenset):
        return f"[{','.join(sorted(map(show, value)))}]"
    if isinstance(value, str) and re.fullmatch(r"(?!(true|false|null)$)[^\W\d][\w.-]*", value):
        return value
    return json.dumps(value, sort_keys=True, separators=(",", ":"), default=repr)


def code_fingerprint(cls: type) -> str:
    """Of the classes written outside Missmark. The protocol version covers the rest."""
    return fingerprint([_source(base) for base in cls.__mro__[:-1] if not is_built_in(base)])


def _source(cls: type) -> Any:
    try:
        return inspect.getsource(cls)
    except (OSError, TypeError):  # typed in a notebook or at a prompt
        members = {name: value for name, value in vars(cls).items() if "__" not in name}
        members["__init__"] = vars(cls).get("__init__")
        return {name: _compiled(getattr(it, "__code__", it)) for name, it in members.items()}


def _compiled(value: Any) -> Any:
    if isinstance(value, CodeType):
        return [value.co_code.hex(), value.co_names, [_compiled(it) for it in value.co_consts]]
    return show(value)
