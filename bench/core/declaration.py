"""What the harness knows of a strategy or a learner before it runs one."""

import importlib.util
import inspect
import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from missmark.core.errors import unknown
from missmark.core.metrics import METRICS

Kind = Literal["imputer", "estimator", "layer", "strategy", "ensemble"]
"""Which interface a class has. An imputer has `transform`, an estimator `predict`, a strategy
`async def fit(problem)` and an ensemble `combine`; a layer is a torch module."""

Input = Literal["filled", "holes", "draws", "layer"]
"""What passes from a strategy to a learner: filled rows, rows with holes, weighted draws of each
row, or a first layer to be trained with the learner."""


@dataclass(frozen=True)
class Declaration:
    defined: type | str
    """The class or, for a built-in, where to import it from when it is needed."""
    summary: str
    kind: Kind
    tasks: Sequence[str] = tuple(METRICS)
    tune: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The values that validation chooses among, for settings that the user leaves open."""
    cost: float = 0.0
    """Rough seconds of its own work on 1,000 rows by 10 columns, used to size jobs."""
    code: str = ""
    """A fingerprint of the class's code. The registry fills it in."""

    # For strategies.
    network: bool = True
    """Whether it is run with each of the suite's learners, networks or not. If false it is run
    once a trial, and an imputer or a layer is then followed by `linear`."""
    gives: Input = "layer"
    indicator: bool | None = False
    """Whether the learner also gets the mask by default; None if the option does not apply."""
    training: Mapping[str, Any] = field(default_factory=dict)
    """Defaults for the `training` option."""
    group: str = ""
    """Strategies that `share` a fit must name the same group, so that they run in one job."""
    gpu: bool = False
    """Whether its networks may train on a GPU. Leave it off if its time goes to other work."""
    images: bool | str = False
    """True if it takes images. Otherwise they are skipped, and any text here is the reason."""
    weights: bool = True
    """Whether it honours rows' weights. An estimator does if its `fit` takes `sample_weight`."""
    members: Sequence[str] = ()
    """For an ensemble, the strategies that it combines by default."""
    reference: Literal[False, "masked", "unmasked", "bayes"] = False
    """A reference is shown but never ranked. "masked" gets the same rows as any strategy,
    "unmasked" the rows before masking, and "bayes" a simulation's Bayes predictor."""

    # For learners.
    accepts: Sequence[Input] = ()
    needs_images: bool = False
    extra: str = ""
    """The optional package that a built-in imports, which is also the name of Missmark's extra."""

    @classmethod
    def of(cls, defined: type | str, summary: str, kind: Kind, **options: Any) -> Self:
        """A declaration with checked options, and the defaults that its kind implies."""
        for option, valid in (("tasks", METRICS), ("accepts", get_args(Input))):
            for value in options.get(option, ()):
                if value not in valid:
                    raise unknown(f"value of {option}", value, valid)
        defaults: dict[str, Any] = {
            "network": kind not in ("estimator", "ensemble"),
            "gives": "filled" if kind == "imputer" else "layer",
            "group": defined if isinstance(defined, str) else repr(defined),
        }
        return cls(defined, summary, kind, **defaults | options)

    @property
    def cls(self) -> type:
        return pkgutil.resolve_name(self.defined) if isinstance(self.defined, str) else self.defined

    @property
    def install_command(self) -> str | None:
        """What installs its optional package, if that is absent. Nothing is imported."""
        absent = self.extra and importlib.util.find_spec(self.extra) is None
        return f'pip install ".[{self.extra}]"' if absent else None

    @property
    def traits(self) -> list[Any]:
        """The options that decide a cell's result."""
        return [self.kind, sorted(self.tasks), self.network, self.reference, self.images is True]


def kind_of(cls: object) -> Kind | None:
    if not isinstance(cls, type):
        return None
    if any(
        f"{base.__module__}.{base.__name__}" == "torch.nn.modules.module.Module"
        for base in cls.__mro__
    ):
        return "layer"
    if not hasattr(cls, "fit"):
        return "ensemble" if hasattr(cls, "combine") else None
    if hasattr(cls, "predict") or hasattr(cls, "predict_proba"):
        return "estimator"
    if hasattr(cls, "transform"):
        return "imputer"
    return "strategy" if inspect.iscoroutinefunction(cls.fit) else None
