"""Read the keys of a suite's mask into rules, each with a label that identifies it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from missmark.core.errors import InputError
from missmark.core.fingerprints.classes import code_fingerprint
from missmark.core.settings import configure
from missmark.data.masks.contract import MECHANISMS, is_built_in
from missmark.data.masks.identity import changed_settings, setting_words, show
from missmark.data.masks.rule import Rule

MOST_RATES = 100
Rate = Annotated[float, Field(ge=0, le=1, strict=True)]
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])


@dataclass
class Common:
    """The keys that every mechanism takes."""

    mechanism: str
    rate: Annotated[list[Rate], Field(min_length=1, max_length=MOST_RATES), OneOrMore] | None = None
    columns: Annotated[list[str], Field(min_length=1), OneOrMore] | None = None
    keep_one: bool = False


COMMON_KEYS = tuple(field.name for field in fields(Common))


def read_rules(entry: Mapping[str, Any]) -> list[Rule]:
    """One rule for each rate of an entry that has no `test` key."""
    if "mechanism" not in entry:
        raise InputError(f"'mechanism' is required: one of {', '.join(MECHANISMS.names())}")
    common = configure(Common, {key: entry[key] for key in COMMON_KEYS if key in entry})
    name, cls = common.mechanism, MECHANISMS.get(common.mechanism)
    given = {key: value for key, value in entry.items() if key not in COMMON_KEYS}
    settings = changed_settings(cls, given, other_keys=[*COMMON_KEYS, "test"])
    unfitted = cls(**settings)
    if has_rate(name) and getattr(cls, "needs_rate", True) and common.rate is None:
        raise InputError(f"{name} needs a 'rate': a share from 0 to 1, or a list of them")
    if not has_rate(name) and common.rate is not None:
        raise InputError(f"{name} takes no 'rate'")

    columns = tuple(sorted(set(common.columns))) if common.columns and name != "none" else None
    keep_one = common.keep_one and name != "none"
    words = setting_words(settings)
    words += [f"columns={','.join(map(show, columns))}"] if columns else []
    words += ["keep_one"] if keep_one else []
    code = "" if is_built_in(cls) else code_fingerprint(cls)  # the protocol covers built-ins
    rules = []
    for rate in dict.fromkeys(common.rate) if common.rate else [None]:
        label = " ".join([name, *([] if rate is None else [show(rate)]), *words])
        rules.append(Rule(name, unfitted, rate, columns, keep_one, label, code))
    return rules


def has_rate(name: str) -> bool:
    return bool(getattr(MECHANISMS.get(name), "has_rate", True))
