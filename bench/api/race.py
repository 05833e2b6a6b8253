"""Race one table's entries: give further splits only to those that may still be best.

A race keeps nothing of its own. Run again, it takes the same decisions from the stored cells.
"""

from collections.abc import Callable, Collection, Iterator
from typing import Any

import numpy as np
import pandas as pd

from missmark.api.evidence import evidence_of
from missmark.api.schedule import Schedule, entries_of, entry_of
from missmark.data.table import Table
from missmark.engine.plan import Cell
from missmark.leaderboard.cells import Manifest, as_error, prepare
from missmark.leaderboard.stats.stopping import gaps_at_a_look
from missmark.leaderboard.wording import METRIC_NAMES, counted, listed, one_line, significant
from missmark.store.database import Store
from missmark.store.files import to_frame


def leader_of(cells: pd.DataFrame) -> str | None:
    """The entry with the least error among prepared cells, with its score, in words."""
    ranked = cells[cells["headline"] & ~cells["reference"]]
    errors = ranked.groupby("entry")["error"].mean()
    if (errors := errors[np.isfinite(errors)]).empty:
        return None
    metric = ranked["metric"].iloc[0]
    score = significant(as_error(errors.min(), metric))
    return one_line(f"{errors.idxmin()} ({METRIC_NAMES[metric]} {score})")


class Race:
    def __init__(
        self,
        cells: list[Cell],
        to_do: Collection[str],
        table: Table,
        plan: Schedule,
        manifest: Manifest,
        store: Store,
    ) -> None:
        """`to_do` has the keys of the cells without a result, and loses each as that arrives."""
        self._cells, self._to_do, self._table, self._plan = cells, to_do, table, plan
        self._manifest, self._store = manifest, store
        self._entries = entries_of(cells)
        self._stopped: dict[str, dict[str, Any]] = {}
        self._unsound: set[str] = set()  # an entry that fails neither leads nor is stopped
        self._splits, self._metric = 0, ""

    def rounds(self, say: Callable[[str], None]) -> Iterator[list[Cell]]:
        """The cells of each round, which must be in the store before the next is asked for."""
        for end in self._plan.rounds:
            yield self._cells_before(end)
            self._splits, cells = end, self._results_before(end)
            scored = cells[cells["headline"] & np.isfinite(cells["error"])]
            complete = scored["entry"].value_counts() == scored["trial"].nunique()
            unsound = set(self._running) - set(complete.index[complete])
            leaders = {stop["leader"] for stop in self._stopped.values()}
            self._unsound |= unsound
            if failed := sorted(leaders & unsound):
                say(f"{listed(failed)} failed, so the entries that were stopped run again.")
                self._stopped.clear()
                yield from self.rounds(say)
                return
            stopped = self._look(scored) if end in self._plan.looks else []
            if end == self._plan.rounds[-1] or self._is_won:
                return
            if leader := leader_of(cells):
                news = f" Stopped: {listed(stopped)}." if stopped else ""
                say(one_line(f"After {counted(end, 'split')}, {leader} leads.{news}"))

    def counted_cells(self) -> list[Cell]:
        """Those of whole rounds, so that all who still run have the same trials."""
        waiting = self._waiting()
        cells = self._cells_before(max(self._splits, 1), with_stopped=True)
        return [cell for cell in cells if entry_of(cell) not in waiting]

    def has_an_answer(self) -> bool:
        return len(self._waiting()) < len(self._entries)

    def record(self) -> dict[str, Any] | None:
        """For the manifest; None if every cell was run."""
        last = self._plan.rounds[-1]
        if self._splits == last and not self._stopped:
            return None
        return {
            "metric": self._metric,
            "splits": self._splits,
            "most_splits": last,
            "finished": self._splits == last or self._is_won,
            "stopped": self._stopped,
            "waiting": self._waiting(),
        }

    @property
    def _running(self) -> list[str]:
        return [entry for entry in self._entries if entry not in self._stopped]

    @property
    def _sound(self) -> list[str]:
        return [entry for entry in self._running if entry not in self._unsound]

    @property
    def _is_won(self) -> bool:
        return bool(self._stopped) and len(self._sound) == 1

    def _waiting(self) -> list[str]:
        """The entries that have not finished their first split."""
        unfinished = {entry_of(c) for c in self._cells if c.split == 0 and c.key in self._to_do}
        return [entry for entry in self._entries if entry in unfinished]

    def _cells_before(self, end: int, with_stopped: bool = False) -> list[Cell]:
        ends = {entry: stop["splits"] * with_stopped for entry, stop in self._stopped.items()}
        return [cell for cell in self._cells if cell.split < ends.get(entry_of(cell) or "", end)]

    def _results_before(self, end: int) -> pd.DataFrame:
        """The store may hold more, from other runs, which must not sway a decision."""
        wanted = {(cell.split, cell.config.name, cell.capacity) for cell in self._cells_before(end)}
        rows = self._store.current_rows()
        kept = (row for row in rows if (row["split"], row["strategy"], row["capacity"]) in wanted)
        return prepare(to_frame(kept), [self._manifest])

    def _look(self, scored: pd.DataFrame) -> list[str]:
        if len(sound := self._sound) < 2:
            return []
        self._metric = scored["metric"].iloc[0]
        evidence = evidence_of(scored, sound, self._table, self._store)
        gaps = gaps_at_a_look(evidence, len(self._entries), len(self._plan.looks))
        stopped = {
            sound[place]: {
                "splits": self._splits,
                "leader": sound[gaps.leader],
                "gaps": dict(zip(sound, np.array(gaps)[:, place].T.tolist(), strict=True)),
            }
            for place in gaps.stopped()
        }
        self._stopped |= stopped
        return list(stopped)
