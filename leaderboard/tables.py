"""The leaderboard as cells of plain text, which each output then escapes in its own way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from missmark.core.metrics import HIGHER_IS_BETTER
from missmark.leaderboard import wording
from missmark.leaderboard.board import ROLES, Leaderboard
from missmark.leaderboard.wording import counted, duration, listed, number, one_line, significant

TIE_MARK = "*"
NEW_TABLES = "New tables"


@dataclass(frozen=True)
class TextTable:
    header: list[str]
    sections: dict[str, list[list[str]]]  # by heading; the ranked entries have none
    notes: list[str]
    bold: frozenset[tuple[str, int]] = frozenset()  # cells, by their row's first text and column


def text_table(board: Leaderboard, *, narrow: bool = False) -> TextTable:
    """`narrow` keeps to what fits 80 characters."""
    columns = _columns(board, narrow)
    sections = {
        wording.HEADINGS.get(role, ""): [
            [cell(row) for cell in columns.values()] for row in entries.itertuples()
        ]
        for role in ROLES
        if len(entries := board.entries(role))
    }
    return TextTable(list(columns), sections, [one_line(note) for note in _notes(board)])


def _columns(board: Leaderboard, narrow: bool) -> dict[str, Callable[[Any], str]]:
    table = board.table
    columns: dict[str, Callable[[Any], str]] = {
        "#": lambda row: _place(row, board),
        "Strategy": lambda row: one_line(row.strategy) + wording.ENSEMBLE_MARK * row.ensemble,
    }
    if board.metric:
        columns[wording.METRIC_NAMES[board.metric]] = lambda row: significant(row.score)
    columns["Gap"] = lambda row: wording.percent(row.gap)
    if table["gap_low"].notna().any():
        columns["95% interval"] = lambda row: wording.interval(row.gap_low, row.gap_high)
    if board.tested_on_new_tables:
        columns[NEW_TABLES] = _on_new_tables
    columns["Elo"] = lambda row: number(row.elo, ".0f")
    if not narrow:
        columns["Mean rank"] = lambda row: number(row.mean_rank, ".1f")
    columns["Wins"] = lambda row: number(row.win_rate, ".0%")
    if table["excess_risk"].notna().any() and not narrow:
        columns["Excess risk"] = lambda row: significant(row.excess_risk, 3)
    columns["Time"] = lambda row: duration(row.seconds) + wording.HARDWARE_MARK * row.other_hardware
    if (table["trials"] < board.trials).any():
        columns["Trials"] = lambda row: str(row.trials)
    if table["failed"].any():
        columns["Failed"] = lambda row: str(row.failed)
    return columns


def _place(row: Any, board: Leaderboard) -> str:
    if pd.isna(row.rank):
        return ""
    return f"{TIE_MARK * (row.tied_with_best and board.tested)}{row.rank}"


def _on_new_tables(row: Any) -> str:
    if pd.isna(row.tied_on_new_tables):
        return ""
    return "first" if row.rank == 1 else "tied" if row.tied_on_new_tables else "worse"


def _notes(board: Leaderboard) -> list[str]:
    table = board.table
    notes = [f"{counted(board.trials, 'trial')} on {counted(board.datasets, 'data set')}."]
    if len(board.entries("ranked")) > 1 and table["rank"].notna().any():
        notes.append(wording.GAP)
        if board.metric in HIGHER_IS_BETTER:
            notes.append(f"The error is one minus the {wording.METRIC_NAMES[board.metric]}.")
        notes += [wording.NEAR_ZERO] if board.near_zero else []
        notes += [] if board.metric else [wording.BY_WINS]
        notes.append(
            f"A {TIE_MARK} marks those that may be the best on {board.scope}, with 95% confidence."
            if board.tested
            else wording.UNTESTED
        )
        if board.tested_on_new_tables:
            notes.append(f"{NEW_TABLES}: the same question, for other tables like these.")
        if not board.entries("ranked")["tied_with_best"].is_monotonic_decreasing:
            notes.append(wording.UNEVEN_TIES)
    if table["ensemble"].any():
        notes.append(wording.ENSEMBLES)
    if board.left_out:
        notes.append(f"{counted(board.left_out, 'trial')} {wording.LEFT_OUT}")
    if failed := int(table["failed"].sum()):
        notes.append(f"{counted(failed, 'cell')} failed or timed out; a failure ranks last.")
    if len(limited := table.loc[table["hit_step_limit"] > 0, "hit_step_limit"]):
        names = [f"{name} ({counted(count, 'cell')})" for name, count in limited.items()]
        notes.append(f"Still improving at the step limit: {listed(names, 6)}.")
    if board.networks and len(table) > 1:
        notes.append(wording.SHARED_TIME)
    if table["other_hardware"].any():
        notes.append(wording.MIXED_HARDWARE)
    return notes
