"""A strategy with its settings and options."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from missmark.core.declaration import Declaration
from missmark.core.errors import InputError, about, unknown
from missmark.core.fingerprints.values import value_fingerprint
from missmark.core.hashing import fingerprint
from missmark.core.learner import Learner
from missmark.core.settings import check_settings, configure
from missmark.core.training import Training
from missmark.suite.capacities import read_capacity
from missmark.suite.settings import Grid, check_grid_size, checked_settings, flat_grid

TRAINING = "training"
"""In `tune`, this or a learner's label may come before a setting's name, with a dot."""

IN_WORDS = {
    "filled": "filled rows",
    "holes": "rows with holes",
    "draws": "weighted draws",
    "layer": "a layer to train",
}


@dataclass(frozen=True, eq=False)
class StrategyConfig:
    name: str
    declaration: Declaration
    settings: Mapping[str, Any]
    tune: Grid
    indicator: bool
    training: Training
    learners: Sequence[Learner]
    """The learners that can follow it. Empty for a strategy that takes no capacities."""
    members: Mapping[str, Mapping[str, "Pair"]] = field(default_factory=dict)
    """What an ensemble combines, by task and name."""
    ensembles_use: frozenset[str] = frozenset()
    """The `identity` of each pair that is a member of an ensemble in the same suite."""

    @cached_property
    def fingerprint(self) -> str:
        """Covers all that decides its scores, apart from its learner. Its name plays no part."""
        # `PROTOCOL_VERSION` covers the defaults, so that a new option changes no fingerprint.
        training = dict(asdict(self.training).items() - asdict(Training()).items())
        options = dict(self.settings), dict(self.tune), self.indicator, training
        code = [self.declaration.code, self.fixed_learner and self.fixed_learner.fingerprint]
        code += [config.identity(learner) for config, learner in self.all_members()]
        return value_fingerprint([code, self.declaration.traits, *options])

    def identity(self, learner: Learner | None) -> str:
        """Equal for two pairs of a strategy and a learner only if they give the same results."""
        # `tune` reaches a learner by its label.
        tuned = [key for key in self.tune if learner and key.startswith(f"{learner.label}.")]
        return fingerprint(self.fingerprint, learner and learner.fingerprint, *tuned)

    def all_members(self) -> list["Pair"]:
        return [pair for members in self.members.values() for pair in members.values()]

    @cached_property
    def fixed_learner(self) -> Learner | None:
        """`linear`, for an imputer or a layer that takes no capacities but needs a learner."""
        if self.declaration.network or self.declaration.kind not in ("imputer", "layer"):
            return None
        return read_capacity("linear")[0]

    def learners_for(self, task: str, images: bool) -> list[Learner | None]:
        """The learner of each of its cells in a trial; `[None]` if it takes no capacities."""
        if not self.declaration.network:
            return [None]
        return [
            learner
            for learner in self.learners
            if task in learner.declaration.tasks
            and (images or not learner.declaration.needs_images)
        ]

    def grid(self, learner: Learner | None) -> dict[str, Sequence[Any]]:
        """What validation chooses among when this learner follows."""
        grid, owners = {}, [""]
        if learner:
            grid = {f"{learner.label}.{key}": values for key, values in learner.tune.items()}
            owners += [learner.label, TRAINING] if learner.is_network else [learner.label]
        return grid | {k: v for k, v in self.tune.items() if k.rpartition(".")[0] in owners}

    def candidates(self, learner: Learner | None) -> int:
        return math.prod(map(len, self.grid(learner).values()))

    def unfit_for(self, images: bool) -> str | None:
        declared = self.declaration.images
        if not images or declared is True:
            return None
        return f"{self.name} is not run on images: {declared or 'it is made for tables'}"


Pair = tuple[StrategyConfig, Learner | None]


def configure_strategy(
    name: str,
    declaration: Declaration,
    settings: Mapping[str, Any] | None = None,
    tune: Mapping[str, Any] | None = None,
    indicator: bool | None = None,
    training: Mapping[str, Any] | None = None,
    offered: Sequence[Learner] = (),
    required: Sequence[Learner] = (),
) -> StrategyConfig:
    """Configure a strategy, checking every option that a user may have given.

    It keeps those `offered` learners that can follow it; each `required` one must be able to.
    """
    grid = flat_grid(tune or {})
    others = {key: grid.pop(key) for key in sorted(grid) if "." in key}
    if indicator and declaration.indicator is None:
        raise InputError("it already uses the mask, so `indicator` would change nothing")
    if (training or required or others) and not declaration.network:
        raise InputError("it is a whole model, so it takes neither training nor capacities")
    for learner in required:
        if declaration.gives not in learner.declaration.accepts:
            given = IN_WORDS[declaration.gives]
            raise InputError(f"it gives {given}, which {learner.label} cannot take")
    usable = [each for each in offered if declaration.gives in each.declaration.accepts]
    labels = {each.label for each in usable}
    learners = [*usable, *(each for each in required if each.label not in labels)]
    settings, own_grid = checked_settings(declaration, settings or {}, grid)
    config = StrategyConfig(
        name,
        declaration,
        settings,
        own_grid | {k: _checked(k, v, learners, training or {}) for k, v in others.items()},
        bool(declaration.indicator if indicator is None else indicator),
        configure(Training, {**declaration.training, **(training or {})}),
        learners if declaration.network else (),
    )
    for learner in learners:
        check_grid_size(config.grid(learner))
    return config


def _checked(
    key: str, values: Sequence[Any], learners: Sequence[Learner], training: Mapping[str, Any]
) -> list[Any]:
    """The values of a tuned setting of `training` or of a learner."""
    owner, _, name = key.rpartition(".")
    with about(f"tune: {key}"):
        if owner == TRAINING:
            if name in training:
                raise InputError("it is both set and tuned; keep one")
            return [check_settings(Training, {name: value})[name] for value in values]
        for learner in learners:
            if learner.label == owner:
                kept = {k: v for k, v in learner.settings.items() if k != name}
                return checked_settings(learner.declaration, kept, {name: values})[1][name]
        raise unknown("learner", owner, [TRAINING, *(learner.label for learner in learners)])
