"""Write every file of a leaderboard."""

import html
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from missmark.leaderboard import markup
from missmark.leaderboard.board import Leaderboard, rank
from missmark.leaderboard.cells import Manifest, prepare
from missmark.results.files import to_csv, write_atomically


def write_report(
    results: pd.DataFrame,
    manifests: list[Manifest],
    out: Path,
    *,
    pictures: Sequence[dict[str, Any]] = (),
    paper: bool = False,
) -> Leaderboard:
    """Write `leaderboard.csv`, `leaderboard.md` and `index.html`; for a paper, LaTeX and plots."""
    cells = prepare(results, manifests)
    board = rank(cells)
    title = manifests[0]["name"] if manifests else "Leaderboard"
    out.mkdir(parents=True, exist_ok=True)
    write_atomically(out / "leaderboard.csv", to_csv(board.table))
    write_atomically(out / "leaderboard.md", markup.markdown(board, title))
    write_atomically(
        out / "index.html", "<!doctype html><pre>" + html.escape(markup.markdown(board, title))
    )
    if paper:
        write_atomically(out / "leaderboard.tex", markup.latex(board, title))
    return board
