"""The leaderboard in a terminal."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.tables import TIE_MARK, text_table
from missmark.leaderboard.wording import HEADINGS

WIDTH = 80
SHORT_HEADINGS = {HEADINGS["partial"]: "Not on all trials", HEADINGS["reference"]: "References"}


def show(board: Leaderboard, console: Console) -> None:
    """Print the table and its notes. Everything is `Text`, so no name is read as markup."""
    text = text_table(board, narrow=True)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for title in text.header:
        if title == "Strategy":
            table.add_column(title, overflow="fold")
        else:
            table.add_column(title, justify="right", no_wrap=True)
    for heading, rows in text.sections.items():
        if heading:
            table.add_row()
            table.add_row("", Text(SHORT_HEADINGS[heading], style="italic"))
        for row in rows:
            table.add_row(*map(Text, row), style="bold" if row[0].startswith(TIE_MARK) else None)
    width = min(WIDTH, console.width)
    console.print(table, width=width)
    console.print()
    console.print(Text(" ".join(text.notes), style="dim"), width=width)
