"""`missmark.load_results`."""

from pathlib import Path

import pandas as pd

from missmark.leaderboard.merging.folders import holds_several, read_runs
from missmark.store import folder as run_folder


def load_results(run: str | Path) -> pd.DataFrame:
    """One row for each cell of a run folder, a report, or a published suite (`published/native`).

    Files may be gzipped. For a run that is under way or was killed, it gives the cells finished so
    far. Several suites, as in `published`, come with a further column `suite`.
    """
    folder = Path(run).expanduser()
    if not holds_several(folder):
        return run_folder.load_results(folder)
    runs = read_runs(folder)
    if len(runs) == 1:
        return runs[0].results
    return pd.concat([each.results.assign(suite=each.name) for each in runs], ignore_index=True)
