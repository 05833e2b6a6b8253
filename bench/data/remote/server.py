"""Fetch from a server once, within a time limit.

The clients set no time-outs and keep their settings in globals. So they run in a child process,
which can be ended, and which leaves the user's own `openml` settings alone.
"""

import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from joblib.externals.loky import ProcessPoolExecutor

from missmark.core.errors import InputError
from missmark.data.remote import clients
from missmark.data.remote.cache import Entry, entry_path, read_entry
from missmark.data.remote.clients import Request, Unreachable

DOWNLOAD_SECONDS = 900
IDLE_SECONDS = 20
ADDRESSES = {"OpenML": "https://www.openml.org", "UCI": "https://archive.ics.uci.edu"}


@dataclass
class Server:
    name: str
    say: Callable[[str], None]
    down: Unreachable | None = None
    """Set at the first failure to connect, so that a suite waits for a dead server only once."""

    @property
    def address(self) -> str:
        variable = f"MISSMARK_{self.name.upper()}_SERVER"
        address = os.environ.get(variable) or ADDRESSES[self.name]
        if not address.startswith(("http://", "https://")):
            raise InputError(f"{variable} must start with http:// or https://, got {address!r}")
        return address.rstrip("/").removesuffix("/api/v1/xml")

    def get(self, request: Request, id: int | str, what: str, large: bool = False) -> Entry:
        """The cached reply, fetched first if it is absent or damaged. `what` is shown to users."""
        path = entry_path(self.address, f"{request.__name__}-{id}")
        if entry := read_entry(path):
            return entry
        damaged = path.exists()
        try:
            if self.down:
                raise self.down
            self.say(f"Fetching {what}" + (" again: the cached copy is damaged" if damaged else ""))
            self._download(request, id, path, large)
        except Unreachable as error:
            self.down = error
            state = "the cached copy is damaged" if damaged else "it is not in the cache"
            raise InputError(f"{error}, and {state}; try again when online") from None
        if entry := read_entry(path):
            return entry
        raise InputError(f"cannot read back {path}; delete it, or set MISSMARK_CACHE elsewhere")

    def _download(self, request: Request, id: int | str, path: Path, large: bool) -> None:
        seconds = _time_limit() if large else min(_time_limit(), clients.REPLY_SECONDS)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            scratch = TemporaryDirectory(dir=path.parent, ignore_cleanup_errors=True)
        except OSError as error:
            raise InputError(f"cannot write the cache ({error}); set MISSMARK_CACHE") from None
        with scratch as folder:
            try:
                _in_child(None, clients.prepare, self.name, folder)
                _in_child(seconds, clients.download, request, self.address, id, Path(folder), path)
            except TimeoutError:
                late = f"{self.address} did not answer in full within {seconds:g} s"
                if not large:
                    raise Unreachable(late) from None
                raise InputError(f"{late}; MISSMARK_DOWNLOAD_TIMEOUT allows more") from None
            except BrokenExecutor:
                raise InputError("the download was killed, perhaps for lack of memory") from None


def _time_limit() -> float:
    setting = os.environ.get("MISSMARK_DOWNLOAD_TIMEOUT") or str(DOWNLOAD_SECONDS)
    if not setting.replace(".", "", 1).isdecimal() or not float(setting):
        raise InputError(f"MISSMARK_DOWNLOAD_TIMEOUT must be a number of seconds, got {setting!r}")
    return float(setting)


@cache
def _child() -> ProcessPoolExecutor:
    """Kept between downloads, as importing the OpenML client takes seconds."""
    return ProcessPoolExecutor(max_workers=1, timeout=IDLE_SECONDS)


def _in_child(seconds: float | None, function: Callable[..., None], *arguments: Any) -> None:
    try:
        _child().submit(function, *arguments).result(seconds)
    except (TimeoutError, BrokenExecutor, KeyboardInterrupt):
        _child().shutdown(kill_workers=True)
        _child.cache_clear()
        raise
