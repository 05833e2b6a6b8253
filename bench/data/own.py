"""The user's own table."""

from dataclasses import dataclass
from pathlib import Path

from missmark.data.options import Options
from missmark.data.sources import Loading, source
from missmark.data.table import Table


@source("path")
@dataclass(kw_only=True)
class FileSource(Options):
    """A CSV file."""

    path: Path

    def load(self, loading: Loading) -> list[Table]:
        import pandas as pd

        from missmark.data.build import build_table

        path = loading.folder / self.path.expanduser()
        markers = ["", "?", "NA", "n/a", *self.na]
        frame = pd.read_csv(path, keep_default_na=False, na_values=markers)
        return [build_table(frame, self, path.name.partition(".")[0])]
