"""A table at a web address, checked against its SHA-256."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import unquote, urlsplit

from pydantic import StringConstraints

from missmark.core.errors import InputError, about
from missmark.data.options import Options
from missmark.data.sources import Loading
from missmark.data.table import Table

LONGEST_NAME = 120


@dataclass(kw_only=True)
class URLSource(Options):
    """A file of any supported format, downloaded once."""

    url: str
    sha256: Annotated[str, StringConstraints(to_lower=True, strip_whitespace=True)]
    format: str | None = None
    """The file's ending, such as `csv`, if its address has none."""
    sheet: str | None = None

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.build import build_table
        from missmark.data.formats.files import read_file
        from missmark.data.remote.server import Server
        from missmark.data.remote.tables import checked_file

        host, path = self._parts()
        # Without the query and any password, since the source is published with the results.
        place = f"{host}{path}"
        with about(place):
            if not re.fullmatch("[0-9a-f]{64}", self.sha256):
                raise InputError("sha256 must be 64 hexadecimal digits, as `sha256sum FILE` prints")
            server = Server(host, loading.say, loading.failures)
            file = checked_file(server, self.url, self.sha256, self._file_name(path))
            raw = read_file(file, self.target, self.sheet)
            raw.source = place
            return [build_table(raw, self)]

    def _parts(self) -> tuple[str, str]:
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InputError(f"url: expected an http:// or https:// address, got {self.url!r:.80}")
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}", parts.path

    def _file_name(self, path: str) -> str:
        from missmark.data.formats.files import SUFFIXES

        name = PurePosixPath(unquote(path)).name or "table"
        name += f".{self.format.lstrip('.')}" if self.format else ""
        if not name.lower().endswith(SUFFIXES):
            endings = ", ".join(suffix[1:] for suffix in SUFFIXES)
            raise InputError(f"the kind of file is unknown; give `format` as one of {endings}")
        return re.sub(r"[^\w.-]+", "_", name)[-LONGEST_NAME:]
