"""`missmark.load_results`."""

from pathlib import Path

import pandas as pd

from missmark.leaderboard.merging.folders import holds_several, read_runs
from missmark.store import folder as run_folder


def load_results(run: str | Path) -> pd.DataFrame:
    """Load the `results.csv` of a run folder, a report or a published suite as a DataFrame.

    The file may be gzipped. An unfinished run gives the cells that it has so far. Several suites,
    as in `published`, come with a further column `suite`.

    >>> sorted(missmark.load_results("published/toy2d")["mechanism"].unique())
    ['mcar']
    """
    folder = Path(run).expanduser()
    if not holds_several(folder):
        return run_folder.load_results(folder)
    runs = read_runs(folder)
    if len(runs) == 1:
        return runs[0].results
    return pd.concat([each.results.assign(suite=each.name) for each in runs], ignore_index=True)
