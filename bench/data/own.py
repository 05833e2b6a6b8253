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
    """A text, Excel, Stata, SPSS, SAS, Parquet or ARFF file."""

    path: Path
    sheet: str | None = None
    test: Any = None
    """A file or a DataFrame of rows that every split is scored on."""

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.build import build_table
        from missmark.data.formats.files import read_file

        test = _test_set(self.test, self.target, loading)
        with about(str(self.path)):
            raw = read_file(loading.folder / self.path.expanduser(), self.target, self.sheet)
            return [build_table(raw, self, test)]


@dataclass(kw_only=True)
class FrameSource(Options):
    """A pandas or polars DataFrame, from Python."""

    frame: Any
    test: Any = None
    """As for a file."""

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.build import build_table
        from missmark.data.formats.files import with_named_index
        from missmark.data.inputs import as_frame

        if (frame := as_frame(self.frame)) is None:
            raise InputError(f"frame: expected a DataFrame, got {type(self.frame).__name__}")
        test = _test_set(self.test, self.target, loading)
        with about(self.name or "the DataFrame"):
            return [build_table(Raw(with_named_index(frame), source="a DataFrame"), self, test)]


def _test_set(given: Any, target: str | None, loading: Loading) -> Raw | None:
    from missmark.data.formats.files import read_file, with_named_index
    from missmark.data.inputs import as_frame

    if given is None:
        return None
    if isinstance(given, str | Path):
        with about(f"the test set {given}"):
            return read_file(loading.folder / Path(given).expanduser(), target)
    if (frame := as_frame(given)) is None:
        raise InputError(f"test: expected a file or a DataFrame, got {type(given).__name__}")
    return Raw(with_named_index(frame))
