"""Write every file of a leaderboard."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from missmark.leaderboard import markup
from missmark.leaderboard.board import Leaderboard, rank
from missmark.leaderboard.by_dataset import by_dataset
from missmark.leaderboard.cells import Manifest, prepare
from missmark.leaderboard.page import page
from missmark.leaderboard.plots import palette
from missmark.leaderboard.plots.charts import with_drawn_values
from missmark.leaderboard.plots.pictures import Picture
from missmark.store.files import to_csv, write_atomically


def write_report(
    results: pd.DataFrame,
    manifests: list[Manifest],
    out: Path,
    *,
    pictures: Sequence[Picture] = (),
    paper: bool = False,
    site_strategies: Sequence[str] | None = None,
) -> Leaderboard:
    """Write `leaderboard.csv`, `leaderboard.md` and `index.html`.

    `paper` adds `leaderboard.tex`, `by-dataset.csv`, `by-dataset.tex` and `plots/`. A page that is
    one of a site's is given all the site's strategies, so that each keeps its colour from page to
    page unless two would clash.
    """
    cells = with_drawn_values(prepare(results, manifests))
    board = rank(cells, manifests)
    styles = palette.styles(cells, site_strategies or ())
    title = manifests[0]["name"] if manifests else "Leaderboard"
    in_site = site_strategies is not None
    html = page(board, cells, results, manifests, pictures, styles, title=title, in_site=in_site)

    out.mkdir(parents=True, exist_ok=True)
    write_atomically(out / "leaderboard.csv", to_csv(board.table))
    write_atomically(out / "leaderboard.md", markup.markdown(board, title))
    write_atomically(out / "index.html", html)
    if paper:
        from missmark.leaderboard.plots.paper import write_plots

        write_atomically(out / "leaderboard.tex", markup.latex(board, title))
        means = by_dataset(cells, board)
        write_atomically(out / "by-dataset.csv", to_csv(means))
        write_atomically(out / "by-dataset.tex", markup.latex_by_dataset(means, board, title))
        write_plots(board, cells, pictures, styles, out / "plots")
    return board
