"""Read the keys of a suite's mask into rules, each with a label that identifies it."""

import inspect
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from types import CodeType
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from missmark.errors import InputError, unknown
from missmark.hashing import fingerprint
from missmark.masks.contract import MECHANISMS, is_built_in
from missmark.masks.rule import Rule
from missmark.settings import check_settings, configure

MOST_RATES = 100
Rate = Annotated[float, Field(ge=0, le=1, strict=True)]
_Listed = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])


@dataclass
class Common:
    """The keys that every mechanism takes."""

    mechanism: str
    rate: Annotated[list[Rate], Field(min_length=1, max_length=MOST_RATES), _Listed] | None = None
    columns: Annotated[list[str], Field(min_length=1), _Listed] | None = None
    keep_one: bool = False


COMMON_KEYS = tuple(field.name for field in fields(Common))


def read_rules(entry: Mapping[str, Any]) -> list[Rule]:
    """One rule for each rate of an entry that has no `test` key."""
    if "mechanism" not in entry:
        raise InputError(f"'mechanism' is required: one of {', '.join(MECHANISMS.summaries())}")
    common = configure(Common, {key: entry[key] for key in COMMON_KEYS if key in entry})
    name, cls = common.mechanism, MECHANISMS.get(common.mechanism)
    settings = _own_settings(cls, entry)
    unfitted = cls(**settings)
    if has_rate(name) and common.rate is None:
        raise InputError(f"{name} needs a 'rate': a share from 0 to 1, or a list of them")
    if not has_rate(name) and common.rate is not None:
        raise InputError(f"{name} takes no 'rate'")

    columns = tuple(sorted(set(common.columns))) if common.columns and name != "none" else None
    keep_one = common.keep_one and name != "none"
    words = [f"{key}={_show(value)}" for key, value in sorted(settings.items())]
    words += [f"columns={','.join(map(_show, columns))}"] if columns else []
    words += ["keep_one"] if keep_one else []
    code = _code_fingerprint(cls)
    rules = []
    for rate in dict.fromkeys(common.rate) if common.rate else [None]:
        label = " ".join([name, *([] if rate is None else [_show(rate)]), *words])
        rules.append(Rule(name, unfitted, rate, columns, keep_one, label, code))
    return rules


def has_rate(name: str) -> bool:
    return bool(getattr(MECHANISMS.get(name), "has_rate", True))


def _own_settings(cls: type, entry: Mapping[str, Any]) -> dict[str, Any]:
    """The mechanism's checked settings, without those that only repeat a default."""
    parameters = inspect.signature(cls).parameters
    given = {key: value for key, value in entry.items() if key not in COMMON_KEYS}
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        for key in given:
            if key not in parameters:
                raise unknown("key", key, [*COMMON_KEYS, "test", *parameters])
    return {
        key: value
        for key, value in check_settings(cls, given).items()
        if key not in parameters or value != parameters[key].default
    }


def _show(value: Any) -> str:
    """Compact JSON, without quotes around words that cannot be mistaken for anything else."""
    if isinstance(value, float):
        return repr(value + 0.0).removesuffix(".0")
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_show, value))}]"
    if isinstance(value, set | frozenset):
        return f"[{','.join(sorted(map(_show, value)))}]"
    if isinstance(value, str) and re.fullmatch(r"(?!(true|false|null)$)[^\W\d][\w.-]*", value):
        return value
    return json.dumps(value, sort_keys=True, separators=(",", ":"), default=repr)


def _code_fingerprint(cls: type) -> str:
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
    return _show(value)
