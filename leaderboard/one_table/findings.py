"""Gather what is known of a run's one table from its results, manifests and pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from missmark.core.metrics import METRICS
from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.cells import Manifest, datasets_of
from missmark.leaderboard.merging.shapes import Hole
from missmark.leaderboard.one_table.outages import Outages, outages_of

LEADERS = 5
BASELINE = "constant"
ROWS = ("complete", "incomplete")


@dataclass(frozen=True)
class Findings:
    dataset: dict[str, Any]
    """Its record in the manifest."""
    holes: list[dict[str, Any]]
    class_shares: dict[str, float]
    metric: str
    leaders: list[str]
    scores: pd.DataFrame
    """For the ranked entries and the baseline: each metric, and `metric` on each of `ROWS`."""
    mask: str
    """That of the calibration."""
    calibration: dict[str, dict[str, Any]]
    usage: dict[str, str]
    outages: Outages | None
    outage_failures: dict[str, str]

    @property
    def target(self) -> str:
        return str(self.dataset.get("target") or "the target")

    @property
    def column_count(self) -> int:
        """The features of one column of dates count as one."""
        columns = self.dataset.get("columns") or []
        return len({str(each.get("dates", each["name"])) for each in columns})

    def holes_table(self) -> pd.DataFrame:
        """`holes.csv`."""
        table = pd.DataFrame(self.holes, columns=list(Hole.model_fields))
        return table.astype(dict.fromkeys(["informative", "depends_on_others"], "boolean"))


def findings_of(
    board: Leaderboard,
    cells: pd.DataFrame,
    manifests: Sequence[Manifest],
    pictures: Sequence[dict[str, Any]],
) -> Findings | None:
    """None unless the results are of one real table. Of merged runs, the earlier has the say."""
    records = [d for each in manifests for d in each.get("datasets", []) if d.get("diagnosis")]
    if cells.empty or not records or len(datasets_of(manifests)) > 1:
        return None
    diagnoses = [record["diagnosis"] for record in records]
    first, task = diagnoses[0], cells["task"].iloc[0]
    metric = board.metric or cells["metric"].iloc[0]
    ranked = board.entries("ranked")
    sound = list(ranked.index[(ranked["failed"] == 0) & ranked["rank"].notna()])
    named = {name: name for name in (metric, *METRICS[task])}
    named |= {f"{metric}_{rows}": rows for rows in ROWS}
    means = cells[cells["headline"]].groupby("entry")[list(named)].mean().rename(columns=named)
    scores = means.reindex([*sound, BASELINE]).dropna(how="all").dropna(how="all", axis=1)
    alike = [each for each in diagnoses[::-1] if each["mask"] == first["mask"]]
    return Findings(
        records[0],
        [
            Hole(**hole).model_dump() if _tested(hole) else _untested(hole)
            for hole in first["holes"]
        ],
        first["class_shares"],
        metric,
        sound[:LEADERS],
        scores,
        first["mask"],
        {entry: found for each in alike for entry, found in each["calibration"].items()},
        {entry: line for each in diagnoses[::-1] for entry, line in each["usage"].items()},
        *outages_of(sound[:LEADERS], metric, cells, pictures),
    )


def _tested(hole: dict[str, Any]) -> bool:
    return hole.get("informative") is not None


def _untested(hole: dict[str, Any]) -> dict[str, Any]:
    known = {name: hole[name] for name in ("column", "share_missing")}
    return dict.fromkeys(Hole.model_fields) | known
