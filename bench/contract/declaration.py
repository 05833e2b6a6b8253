"""The `@strategy` decorator, and what it records."""

import ast
import inspect
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from missmark.adapters.kinds import Kind, kind_of
from missmark.code.classes import built_in_fingerprint, code_fingerprint, has_own_file
from missmark.errors import InputError, unknown
from missmark.registry import Registry
from missmark.results.columns import METRICS

T = TypeVar("T")

STRATEGIES = Registry("strategy", "strategy", ["missmark.strategies"], "missmark.strategies")
_DECLARED: dict[str, "Declaration"] = {}


@dataclass(frozen=True)
class Declaration:
    defined: type | str
    """The class or, for a built-in, where to import it from when it is needed."""
    summary: str
    code: str
    """A fingerprint of the class's code, as it was loaded."""
    kind: Kind
    """By default, told from the class's methods."""
    tasks: Sequence[str] = tuple(METRICS)
    """Any other task is recorded as skipped."""
    tune: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The values that validation chooses among, for settings that the user leaves open."""
    network: bool = True
    """False: run once a trial, whatever the capacities. An imputer is then followed by `linear`."""
    indicator: bool | None = False
    """The default of that option, or None if it does not apply."""
    training: Mapping[str, Any] = field(default_factory=dict)
    """Likewise."""
    group: str = ""
    """Strategies that `share` a fit name one group, which keeps them in one job."""
    cost: float = 0.0
    """Rough seconds a trial of 1,000 rows by 10 columns, apart from networks. It sizes jobs."""
    gpu: bool = False
    """Whether its networks may train on a GPU. Leave it off if its time goes to other work."""
    images: bool | str = False
    """True if it takes images. Otherwise those are skipped, for the reason given here."""
    reference: Literal[False, "masked", "unmasked", "bayes"] = False
    """A reference is never ranked, which is why it alone may see behind the mask."""

    @property
    def cls(self) -> type:
        return pkgutil.resolve_name(self.defined) if isinstance(self.defined, str) else self.defined

    @property
    def traits(self) -> list[Any]:
        """The options that decide a cell's result."""
        on_images = ["images"] if self.images is True else []
        return [self.kind, sorted(self.tasks), self.network, self.reference, *on_images]


def declare(cls: Any, kind: Any = None, **options: Any) -> Declaration:
    kind = kind or kind_of(cls)
    if kind is None:
        raise InputError(
            f"{getattr(cls, '__name__', cls)} is not a strategy: it must be a class with fit and "
            "transform (an imputer), with fit and predict (an estimator), or a torch.nn.Module"
        )
    where = f"{cls.__module__}:{cls.__qualname__}"
    return _declaration(cls, where, cls.__doc__, code_fingerprint(cls), kind=kind, **options)


def _declaration(
    defined: Any, where: str, doc: str | None, code: str, **options: Any
) -> Declaration:
    options = {"network": options["kind"] != "estimator", "group": where} | options
    declaration = Declaration(
        defined, inspect.cleandoc(doc or "").partition("\n")[0], code, **options
    )
    for task in declaration.tasks:
        if task not in METRICS:
            raise unknown("task", task, METRICS)
    return declaration


def strategy(name: str, **options: Any) -> Callable[[type[T]], type[T]]:
    """Register an imputer, an estimator, a torch input layer or a `Strategy` under a name.

    The options are the fields of `Declaration` from `kind` on.
    """
    if not isinstance(name, str):
        raise InputError('give the strategy a name, as in @missmark.strategy("my-method")')

    def register(cls: type[T]) -> type[T]:
        declaration = declare(cls, **options)
        STRATEGIES.add(name, cls)
        _DECLARED[name] = declaration
        return cls

    return register


def declaration_of(name: str) -> Declaration:
    if built_in := STRATEGIES.built_in.get(name):
        # From its source, so that planning a run imports neither torch nor scikit-learn.
        module, node, decorator = built_in
        options = {str(each.arg): ast.literal_eval(each.value) for each in decorator.keywords}
        where, code = f"{module}:{node.name}", built_in_fingerprint(module, node.name)
        return _declaration(where, where, ast.get_docstring(node), code, **options)
    STRATEGIES.get(name)
    declared = _DECLARED[name]
    if has_own_file(declared.cls):
        return declared
    return replace(declared, code=code_fingerprint(declared.cls))
