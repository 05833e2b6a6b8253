"""Check a user's settings against a constructor's signature."""

import inspect
from collections.abc import Callable, Collection, Mapping
from typing import Any

from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError

from missmark.core.errors import InputError, unknown


def configure[T](make: Callable[..., T], settings: Mapping[str, Any]) -> T:
    """Call `make` with checked settings. Rules that span settings belong in `__post_init__`."""
    return make(**check_settings(make, settings))


def check_settings(
    make: Callable[..., Any], settings: Mapping[str, Any], supplied: Collection[str] = ()
) -> dict[str, Any]:
    """The settings, converted to the annotated types. Those in `supplied` may be left out."""
    try:
        parameters = inspect.signature(make, eval_str=True).parameters.values()
    except NameError:  # annotations that only a type checker can resolve
        parameters = inspect.signature(make).parameters.values()
    named = {
        parameter.name: parameter
        for parameter in parameters
        if parameter.kind not in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
    }
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)
    for name in settings:
        if name not in named and not takes_any:
            raise unknown("setting", name, named)
    for name, parameter in named.items():
        if parameter.default is parameter.empty and name not in (*settings, *supplied):
            raise InputError(f"the setting {name!r} is required")
    return {
        name: _convert(named[name], value) if name in named else value
        for name, value in settings.items()
    }


def _convert(parameter: inspect.Parameter, value: Any) -> Any:
    if parameter.annotation is parameter.empty or isinstance(parameter.annotation, str):
        return value
    config = ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True)
    try:
        # Inside a tuple, because pydantic refuses a config for a bare dataclass.
        adapter = TypeAdapter(tuple[parameter.annotation], config=config)  # type: ignore[name-defined]
        return adapter.validate_python((value,))[0]
    except PydanticUserError:  # a type that pydantic cannot check
        return value
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise InputError(f"{parameter.name}: {reason}, got {value!r:.60}") from None
