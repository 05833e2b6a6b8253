"""A learner with its settings: the model that follows a strategy's handling of the holes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from missmark.core.declaration import Declaration
from missmark.core.fingerprints.values import value_fingerprint


@dataclass(frozen=True, eq=False)
class Learner:
    """One entry of a suite's `capacities`."""

    label: str
    declaration: Declaration
    settings: Mapping[str, Any] = field(default_factory=dict)
    tune: Mapping[str, Sequence[Any]] = field(default_factory=dict)

    @cached_property
    def fingerprint(self) -> str:
        """Covers its code, settings and grid. Its label plays no part."""
        declaration = self.declaration
        return value_fingerprint([declaration.code, dict(self.settings), dict(self.tune)])

    @property
    def candidates(self) -> int:
        return math.prod(map(len, self.tune.values()))

    @property
    def is_network(self) -> bool:
        """Whether the shared trainer can train it, together with a strategy's own layer."""
        return "layer" in self.declaration.accepts

    def with_settings(self, **settings: Any) -> Self:
        return replace(self, settings={**self.settings, **settings})
