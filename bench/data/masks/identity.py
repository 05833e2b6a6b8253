"""What tells one configured class from another: its settings, in words."""

import inspect
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from missmark.core.errors import unknown
from missmark.core.settings import check_settings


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
