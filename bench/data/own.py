"""The user's own table."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from missmark.core.errors import InputError, about
from missmark.data.options import Options
from missmark.data.raw import Raw
from missmark.data.sources import Loading
from missmark.data.table import Table


@dataclass(kw_only=True)
class FileSource(Options):
    """A CSV, TSV, Parquet, xlsx or ARFF file."""

    path: Path
    sheet: str | None = None

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.build import build_table
        from missmark.data.formats.files import read_file

        with about(str(self.path)):
            raw = read_file(loading.folder / self.path.expanduser(), self.target, self.sheet)
            return [build_table(raw, self)]


@dataclass(kw_only=True)
class FrameSource(Options):
    """A pandas or polars DataFrame, from Python."""

    frame: Any

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.build import build_table
        from missmark.data.formats.files import with_named_index
        from missmark.data.inputs import as_frame

        if (frame := as_frame(self.frame)) is None:
            raise InputError(f"frame: expected a DataFrame, got {type(self.frame).__name__}")
        with about(self.name or "the DataFrame"):
            return [build_table(Raw(with_named_index(frame), source="a DataFrame"), self)]
