"""The leading entries' scores when the holes change, averaged over the splits that were tried."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from missmark.leaderboard.cells import as_error
from missmark.store.columns import CELL

SCENARIOS = USUAL, MORE, FEWER = 0, 1, 2
"""The first places among a cell's scores. The loss of each column follows."""


@dataclass(frozen=True)
class Outages:
    metric: str
    scores: dict[str, pd.DataFrame]
    """For each metric, scenarios by entries. The entries are in the leaderboard's order."""
    columns: list[str]
    shares: list[float]
    fewer_by: str
    mask: str
    rows: int

    @property
    def entries(self) -> list[str]:
        return list(self.scores[self.metric].columns)

    @property
    def errors(self) -> pd.DataFrame:
        """Without each column, by the scenario's number."""
        return as_error(self.scores[self.metric], self.metric).iloc[len(SCENARIOS) :]

    def column(self, scenario: int) -> str:
        return self.columns[scenario - len(SCENARIOS)]

    def worst(self, entry: str) -> int:
        return int(self.errors[entry].idxmax())

    @property
    def steadiest(self) -> str:
        """The entry with the least error after its own worst outage."""
        return str(self.errors.max().idxmin())


def outages_of(
    leaders: Sequence[str], metric: str, cells: pd.DataFrame, pictures: Sequence[dict[str, Any]]
) -> tuple[Outages | None, dict[str, str]]:
    """On the trials that all of them have; and the entries that could not predict, with why."""
    stored = {tuple(p[name] for name in CELL): p["outages"] for p in pictures if p.get("outages")}
    tried: dict[str, dict[tuple[Any, ...], Any]] = {entry: {} for entry in leaders}
    failures = {}
    for *cell, entry in cells.loc[cells["headline"], [*CELL, "entry"]].to_numpy().tolist():
        if entry in tried and (found := stored.get(tuple(cell))):
            tried[entry][cell[2], cell[1], found["rows"], *found["columns"]] = found
            if not found.get("scores"):
                failures[entry] = found.get("failure", "")
    tried = {entry: own for entry, own in tried.items() if own and entry not in failures}
    first = next(iter(tried.values()), {})
    common = [key for key in first if all(key in own for own in tried.values())]
    # Cells that were stored under another mask or plan cannot be averaged with these.
    common = [key for key in common if (key[0], key[3:]) == (common[0][0], common[0][3:])]
    if not common:
        return None, failures
    records = {entry: [own[key] for key in common] for entry, own in tried.items()}
    example = first[common[0]]
    scores = {
        name: pd.DataFrame(
            {e: _mean([r["scores"][name] for r in own]) for e, own in records.items()}
        )
        for name in example["scores"]
        if all(name in record["scores"] for own in records.values() for record in own)
    }
    scores = {
        name: table for name, table in scores.items() if table.drop(FEWER).notna().all(axis=None)
    }
    if not scores:
        return None, failures
    outages = Outages(
        metric if metric in scores else next(iter(scores)),
        scores,
        example["columns"],
        _mean([first[key]["shares"] for key in common]).tolist(),
        example["fewer_by"],
        common[0][0],
        sum(first[key]["rows"] for key in common),
    )
    return outages, failures


def _mean(splits: list[list[float | None]]) -> np.ndarray:
    """Of the changes from the usual, since a scenario may have no score on some splits."""
    values = pd.DataFrame(splits, dtype=float)
    return (values.sub(values[USUAL], axis=0).mean() + values[USUAL].mean()).to_numpy()
