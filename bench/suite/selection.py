"""`--only`: which cells to compute now, and the entries that the suite must gain for them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from missmark.suite.entries import read_entry, split_name
from missmark.suite.schema import SuiteFile


@dataclass(frozen=True)
class Selection:
    pairs: frozenset[tuple[str, str | None]] = frozenset()
    """Each is a strategy and a capacity, or None for all of them. With no pairs, every cell."""

    def names(self, strategy: str) -> bool:
        return not self.pairs or any(name == strategy for name, _ in self.pairs)

    def includes(self, strategy: str, capacity: str) -> bool:
        return not self.pairs or not self.pairs.isdisjoint({(strategy, None), (strategy, capacity)})


def select(file: SuiteFile, only: Collection[str]) -> tuple[SuiteFile, Selection]:
    """`only` may name what the suite lacks: that is how a new strategy joins a suite."""
    if not only:
        return file, Selection()
    strategies = list(file.strategies)
    chosen: set[tuple[str, str | None]] = {(name, None) for name in file.references}
    for name in only:
        listed: dict[str, Any] = {str(read_entry(given).name): given for given in strategies}
        wanted = split_name(name, listed)
        chosen.add((wanted.strategy, wanted.learner))
        entries = [read_entry(given) for given in strategies]
        offered = [e.capacities for e in entries if e.name == wanted.strategy]
        if not wanted.learner and (offered or name in file.references):
            continue
        if wanted.learner and [wanted.learner] in offered:
            continue
        like = listed.get(wanted.strategy, listed.get(wanted.base))
        if not isinstance(like, Mapping):
            strategies.append(name)
            continue
        # A variant of one of the suite's own entries keeps that entry's settings.
        variant = read_entry(like).model_dump(exclude_defaults=True) | {"name": wanted.strategy}
        variant |= {"indicator": True} if wanted.indicator else {}
        strategies.append(variant | ({"capacities": [wanted.learner]} if wanted.learner else {}))
    return file.model_copy(update={"strategies": strategies}), Selection(frozenset(chosen))
