"""Strategies and learners by name: the built-in ones, and those that the decorators register."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from missmark import learners, strategies
from missmark.core.declaration import Declaration, kind_of
from missmark.core.errors import InputError
from missmark.core.fingerprints.classes import (
    built_in_fingerprint,
    source_fingerprint,
    state_fingerprint,
)
from missmark.core.hashing import fingerprint
from missmark.core.labels import NO_LEARNER, is_network
from missmark.core.registry import Registry, summary_of


class Declarations(Registry):
    """A registry whose classes come with a `Declaration`."""

    def __init__(self, what: str, built_in: Mapping[str, Declaration], entry_points: str) -> None:
        super().__init__(what, {k: str(v.defined) for k, v in built_in.items()}, entry_points)
        self._declared = dict(built_in)

    def register(self, name: str, declaration: Declaration) -> None:
        self.add(name, declaration.cls)
        self._declared[name] = declaration

    def declaration(self, name: str) -> Declaration:
        if name not in self.built_in:
            self.get(name)  # loads installed plugins, and refuses an unknown name
        if absence := self.absence(name):
            raise InputError(absence)
        return with_fingerprint(self._declared[name])

    def absence(self, name: str) -> str | None:
        """What to say if this is a built-in whose optional package is not installed."""
        command = name in self.built_in and self._declared[name].install_command
        return f"{name} is not installed; in Missmark's folder, run: {command}" if command else None

    def summaries(self) -> dict[str, str]:
        def described(declaration: Declaration) -> str:
            command = declaration.install_command
            return declaration.summary + (f" Needs: {command}" if command else "")

        return {name: described(self._declared[name]) for name in self.names()}


STRATEGIES = Declarations("strategy", strategies.BUILT_IN, "missmark.strategies")
LEARNERS = Declarations("learner", learners.BUILT_IN, "missmark.learners")


def strategy[T](name: str, **options: Any) -> Callable[[type[T]], type[T]]:
    """A class decorator that registers an imputer, an estimator or a torch input layer.

    Suites and commands then know the class by `name`. These are the options.

    tasks      `["regression"]` or `["classification"]`, to skip the other task
    tune       values for validation to choose among, such as `{"k": [5, 15]}`, unless a suite sets
               `k` itself
    indicator  whether the learner also gets the mask by default
    training   defaults for the network's training, such as `{"rate": 0.003}`
    network    False runs it once a trial, not once for each capacity. An imputer is then followed
               by `linear`
    gpu        True if its networks may train on a GPU. Keep tensors as parameters or buffers
    images     True if it takes images. Otherwise they are skipped, and a text here is the reason
    cost       rough seconds for 1,000 rows by 10 columns, which is used to size jobs
    """
    return _decorator(STRATEGIES, name, lambda cls: declare(cls, **options))


def learner[T](name: str, **options: Any) -> Callable[[type[T]], type[T]]:
    """A class decorator that registers a learner, so that `capacities` can name it.

    The class has `fit` and `predict`. The options are `tasks`, `tune` and `cost`, as for
    `strategy`, and `accepts`, a list of what it can learn from. By default that is `"filled"` rows,
    and also `"draws"` if `fit` takes `sample_weight`. Add `"holes"` if it can take NaN.
    """
    return _decorator(
        LEARNERS, name, lambda cls: declare_learner(cls, check_label(name), **options)
    )


def _decorator[T](
    registry: Declarations, name: str, declared: Callable[[type], Declaration]
) -> Callable[[type[T]], type[T]]:
    if not isinstance(name, str):
        what = registry.what
        raise InputError(f'give the {what} a name, as in @missmark.{what}("my-method")')

    def register(cls: type[T]) -> type[T]:
        registry.register(name, declared(cls))
        return cls

    return register


def declare(cls: Any, kind: Any = None, **options: Any) -> Declaration:
    kind = kind or kind_of(cls)
    if kind is None:
        raise InputError(
            f"{getattr(cls, '__name__', cls)} is not a strategy: it must be a class with fit and "
            "transform (an imputer), with fit and predict (an estimator), or a torch.nn.Module"
        )
    _check_annotations(cls)
    options = {"weights": kind != "strategy"} | options  # an async fit must opt in
    # Its files are read now, so that a later edit is not taken for the code that is loaded.
    return Declaration.of(cls, summary_of(cls), kind, code=source_fingerprint(cls), **options)


def declare_learner(cls: Any, name: str, **options: Any) -> Declaration:
    """Unless the options say otherwise, it accepts filled rows, and draws if it takes weights."""
    if kind_of(cls) not in ("estimator", "strategy"):
        raise InputError(f"{name} is not a learner: it must be a class with fit and predict")
    if "layer" in options.get("accepts", ()):
        raise InputError("only the built-in networks accept a strategy's trainable layer")
    _check_annotations(cls)
    weighs = "sample_weight" in inspect.signature(cls.fit).parameters
    accepts = ["filled", "draws"] if weighs else ["filled"]
    return declare(cls, **{"accepts": accepts, "cost": 0.2} | options)


def _check_annotations(cls: Any) -> None:
    """Python defers them, but reading a signature, as the harness does, evaluates them."""
    for function in filter(None, (cls, getattr(cls, "fit", None))):
        try:
            inspect.signature(function)
        except NameError as error:
            raise InputError(
                f"{function.__qualname__} has an annotation with {error.name}, which is not "
                "defined when it runs: import that, or put the annotation in quotes"
            ) from None


def check_label(label: str) -> str:
    """A learner's name follows a strategy's on the leaderboard, as in `mice+forest`."""
    if is_network(label) or label in (NO_LEARNER, "mask", "training", "") or "+" in label:
        raise InputError(f"a learner cannot be named {label!r}")
    return label


def with_fingerprint(declaration: Declaration) -> Declaration:
    """Complete `code`, so that it covers both the source and the data that it holds just now."""
    if isinstance(declaration.defined, str):
        return replace(declaration, code=built_in_fingerprint(*declaration.defined.split(":")))
    state = state_fingerprint(declaration.defined)
    return replace(declaration, code=fingerprint(declaration.code, state))


def declaration_of(name: str) -> Declaration:
    """Look up a strategy. A learner that takes rows with holes is also a strategy by itself."""
    if name in STRATEGIES.names() or name not in LEARNERS.names():
        return STRATEGIES.declaration(name)
    alone = LEARNERS.declaration(name)
    if "holes" not in alone.accepts:
        raise InputError(f"{name} is a learner that takes no holes; try an imputer: mice+{name}")
    return replace(alone, network=False)
