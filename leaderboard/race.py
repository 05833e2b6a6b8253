"""How a race on one table went: which entries were stopped, and on what grounds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from missmark.leaderboard.cells import Manifest, datasets_of
from missmark.leaderboard.merging.shapes import Race, Stop
from missmark.leaderboard.stats.stopping import MARGIN
from missmark.leaderboard.wording import METRIC_NAMES, counted, interval, listed, more_error

MOST_NAMES = 8
STOPPED = (
    "An entry is stopped against the leader of its last round, and its gap is on the trials that "
    "it has. --every-cell stops none."
)


@dataclass(frozen=True)
class Outcome:
    race: Race
    stopped: dict[str, Stop]
    """Those of the race's that the cells hold, and hold no more of than the race saw."""
    applies: bool
    """Whether the cells are ranked as the race judged them: all together, by its metric."""

    @property
    def finished(self) -> bool:
        return self.race.finished

    @property
    def is_won(self) -> bool:
        return self.applies and self.finished and bool(self.stopped)

    @property
    def verb(self) -> str:
        if not self.finished:
            return "leads so far"
        return "ranks first" if self.applies else "ranks first of those that were not stopped"

    def written_into(self, table: pd.DataFrame) -> pd.DataFrame:
        """A leaderboard's table with the race's intervals, which allow for the early stop."""
        first, table = table.index[0], table.copy()
        if not self.finished:  # the leaderboard's own test holds only at a race's end
            table.loc[(table["role"] == "ranked") & (table["failed"] == 0), "tied_with_best"] = True
            table["p_vs_best"] = np.nan
        for entry, stop in self.stopped.items():
            table.loc[entry, ["gap_low", "gap_high"]] = np.nan
            table.loc[entry, "tied_with_best"] = self.applies and not _is_worse(stop)
            if self.applies and first in stop.gaps:
                table.loc[entry, ["gap", "gap_low", "gap_high"]] = stop.gaps[first]
        places, order = table["role"] == "stopped", table.index.to_numpy(copy=True)
        order[places] = table["gap"][places].sort_values(kind="stable").index
        return table.loc[order]

    def sentences(self) -> list[str]:
        metric = METRIC_NAMES.get(self.race.metric, self.race.metric)
        label = "Stopped early" if self.applies else f"Stopped by the whole run's {metric},"
        ordered = sorted(self.stopped, key=lambda entry: _to_leader(self.stopped[entry]))
        worse = [entry for entry in ordered if _is_worse(self.stopped[entry])]
        close = [entry for entry in ordered if entry not in worse]
        grounds = {
            "measurably worse than the leader": worse,
            f"unable to beat the leader by {MARGIN:.0%}": close,
        }
        return [
            f"{label} as {ground}: {listed(entries, MOST_NAMES)}."
            for ground, entries in grounds.items()
            if entries
        ]

    def unfinished(self, rivals: list[str]) -> list[str]:
        if self.finished:
            return []
        splits, most = self.race.splits, self.race.most_splits
        when = f"after {splits} of {counted(most, 'split')}" if splits else "in the first split"
        left = {"Still in the race": rivals, "No result yet": self.race.waiting}
        return [
            f"The budget ended the run {when}.",
            *(f"{label}: {listed(names, MOST_NAMES)}." for label, names in left.items() if names),
            "Run it again to go on.",
        ]

    def notes(self) -> list[str]:
        return [STOPPED] if self.stopped else []


def outcome_of(cells: pd.DataFrame, manifests: Sequence[Manifest], whole: bool) -> Outcome | None:
    """None unless the cells are of a race that left some out."""
    if not (race := _race_of(manifests)) or cells.empty:
        return None
    stopped = _stopped_among(cells, race)
    if cells["entry"][~cells["reference"]].isin(list(stopped)).all():
        stopped = {}  # with nothing else to rank, they are ranked among themselves
    alike = len(manifests) == 1 and race.metric in ("", cells["metric"].iloc[0])
    return Outcome(race, stopped, whole and alike)


def notes_on_a_pair(
    cells: pd.DataFrame, manifests: Sequence[Manifest], a: str, b: str
) -> list[str]:
    """For a comparison, whose own interval takes the number of splits to be fixed."""
    race = _race_of(manifests)
    stops = _stopped_among(cells[cells["entry"].isin([a, b])], race) if race else {}
    if not race or not stops:
        return []
    entry = min(stops, key=lambda entry: stops[entry].splits)
    stop, other = stops[entry], b if entry == a else a
    notes = [
        f"A race stopped {entry} after {counted(stop.splits, 'split')}, which these intervals do "
        "not allow for. For a planned comparison, run again with --every-cell."
    ]
    if other in stop.gaps and race.metric == cells["metric"].iloc[0]:
        gap, low, high = stop.gaps[other]
        notes.append(
            f"Row by row, the race found that {entry} has {more_error(gap)} than {other} "
            f"(95% interval {interval(low, high)})."
        )
    return notes


def _race_of(manifests: Sequence[Manifest]) -> Race | None:
    records = (d.get("race") for manifest in manifests for d in manifest.get("datasets", []))
    record = next(filter(None, records), None)
    return Race.model_validate(record) if record and len(datasets_of(manifests)) == 1 else None


def _stopped_among(cells: pd.DataFrame, race: Race) -> dict[str, Stop]:
    """A merged report may have an entry's further splits from another run."""
    splits = cells.groupby("entry")["split"].nunique()
    return {e: stop for e, stop in race.stopped.items() if 0 < splits.get(e, 0) <= stop.splits}


def _to_leader(stop: Stop) -> list[float]:
    return stop.gaps[stop.leader]


def _is_worse(stop: Stop) -> bool:
    _, low, _ = _to_leader(stop)
    return low > 0
