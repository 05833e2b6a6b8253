"""Strategies by name: the built-in ones, and those that `@strategy` registers."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from missmark.core.declaration import Declaration, kind_of
from missmark.core.errors import InputError
from missmark.core.fingerprints.classes import built_in_fingerprint, code_fingerprint, has_own_file
from missmark.core.registry import Registry, summary_of
from missmark.strategies import BUILT_IN

T = TypeVar("T")

STRATEGIES = Registry(
    "strategy", {name: str(each.defined) for name, each in BUILT_IN.items()}, "missmark.strategies"
)
_PLUGINS: dict[str, Declaration] = {}


def strategy(name: str, **options: Any) -> Callable[[type[T]], type[T]]:
    """Register an imputer, an estimator, a torch input layer or a `Strategy` under a name.

    The options are the fields of `Declaration` from `kind` to `reference`.
    """
    if not isinstance(name, str):
        raise InputError('give the strategy a name, as in @missmark.strategy("my-method")')

    def register(cls: type[T]) -> type[T]:
        declaration = declare(cls, **options)
        STRATEGIES.add(name, cls)
        _PLUGINS[name] = declaration
        return cls

    return register


def declare(cls: Any, kind: Any = None, **options: Any) -> Declaration:
    kind = kind or kind_of(cls)
    if kind is None:
        raise InputError(
            f"{getattr(cls, '__name__', cls)} is not a strategy: it must be a class with fit and "
            "transform (an imputer), with fit and predict (an estimator), or a torch.nn.Module"
        )
    return Declaration.of(cls, summary_of(cls), kind, code=code_fingerprint(cls), **options)


def declaration_of(name: str) -> Declaration:
    if name in BUILT_IN:
        module, class_name = STRATEGIES.built_in[name].split(":")
        return replace(BUILT_IN[name], code=built_in_fingerprint(module, class_name))
    STRATEGIES.get(name)
    declared = _PLUGINS[name]
    if has_own_file(declared.cls):
        return declared
    return replace(declared, code=code_fingerprint(declared.cls))


def strategy_summaries() -> dict[str, str]:
    return {name: (BUILT_IN.get(name) or _PLUGINS[name]).summary for name in STRATEGIES.names()}
