"""What the harness knows of a strategy before it runs one."""

import inspect
import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from missmark.core.errors import unknown
from missmark.core.metrics import METRICS

Kind = Literal["imputer", "estimator", "layer", "strategy"]


@dataclass(frozen=True)
class Declaration:
    defined: type | str
    """The class or, for a built-in, where to import it from when it is needed."""
    summary: str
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
    """Defaults for the `training` option."""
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
    code: str = ""
    """A fingerprint of the class's code, as it was loaded. The registry fills it in."""

    @classmethod
    def of(cls, defined: type | str, summary: str, kind: Kind, **options: Any) -> Self:
        """With the defaults that depend on the class and its kind."""
        group = (
            defined if isinstance(defined, str) else f"{defined.__module__}:{defined.__qualname__}"
        )
        for task in options.get("tasks", ()):
            if task not in METRICS:
                raise unknown("task", task, METRICS)
        defaults: dict[str, Any] = {"network": kind != "estimator", "group": group}
        return cls(defined, summary, kind, **defaults | options)

    @property
    def cls(self) -> type:
        return pkgutil.resolve_name(self.defined) if isinstance(self.defined, str) else self.defined

    @property
    def traits(self) -> list[Any]:
        """The options that decide a cell's result."""
        on_images = ["images"] if self.images is True else []
        return [self.kind, sorted(self.tasks), self.network, self.reference, *on_images]


def kind_of(cls: object) -> Kind | None:
    if not isinstance(cls, type):
        return None
    if any(
        f"{base.__module__}.{base.__name__}" == "torch.nn.modules.module.Module"
        for base in cls.__mro__
    ):
        return "layer"
    if not hasattr(cls, "fit"):
        return None
    if hasattr(cls, "predict") or hasattr(cls, "predict_proba"):
        return "estimator"
    if hasattr(cls, "transform"):
        return "imputer"
    return "strategy" if inspect.iscoroutinefunction(cls.fit) else None
