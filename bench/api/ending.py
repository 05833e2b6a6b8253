"""What a run says last: its failures, the answer in words, and how to use it."""

from collections import Counter
from pathlib import Path

import pandas as pd
from rich.console import Console

from missmark.api.choice import fit_command
from missmark.api.computing import only_table
from missmark.api.rebuild import rebuilding_line
from missmark.leaderboard import published
from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.verdict import verdict
from missmark.store import folder as run_folder
from missmark.suite.suite import Suite

MOST_CAUSES_SHOWN = 5


def show_failures(results: pd.DataFrame, folder: Path, console: Console) -> None:
    skipped = results[(results["status"] == "skipped") & ~results["reference"]]
    skipped = skipped.drop_duplicates(["strategy", "message"])
    for strategy, message in skipped[["strategy", "message"]].to_numpy()[:MOST_CAUSES_SHOWN]:
        console.print(f"Skipped by {strategy}: {message}")
    failed = results[results["status"].isin(["failed", "timeout"])]
    if failed.empty:
        return
    causes = Counter(zip(failed["strategy"], failed["message"], strict=True))
    console.print(f"\n{len(failed):,} of {len(results):,} cells failed:", style="red")
    for (strategy, message), count in causes.most_common(MOST_CAUSES_SHOWN):
        console.print(f"  {strategy} ({count:,}): {message}")
    log = folder / run_folder.FAILURES
    console.print(f"Tracebacks are in {log}; running again retries these.", soft_wrap=True)


def advise(
    board: Leaderboard, results: pd.DataFrame, suite: Suite, run: Path, console: Console
) -> None:
    answer = verdict(board)
    console.print("\n" + "\n".join(map(" ".join, answer.paragraphs)), style="bold")
    if suite.file.name in published.suites() and len(board.entries("ranked")) == 1:
        console.print("To rank it among the published results, add --against published.")
    if only_table(suite) and answer.best:
        folder, here = suite.loading.folder, Path.cwd()
        folder = folder.relative_to(here) if folder.is_relative_to(here) else folder
        line = rebuilding_line(suite, results, answer.best, folder)
        command = fit_command(suite, results, answer.best, run)
        console.print(f"To save it as a model:\n  {command}", soft_wrap=True)
        console.print(f"To use it:\n  {line}", soft_wrap=True)
