"""Fetch from a server once, waiting out its passing failures."""

import os
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from missmark.core.errors import InputError, Unavailable
from missmark.data.remote import clients
from missmark.data.remote.cache import Entry, entry_path, read_entry
from missmark.data.remote.child import in_child
from missmark.data.remote.failures import Passing, Unreachable, unwritable
from missmark.data.sources import Loading

DOWNLOAD_SECONDS = 900
PATIENCE_SECONDS = 126
"""All the waits for one request together: 2, 4, 8, 16, 32 and 64 seconds."""
RETRIES = 6
RETRIES_UNREACHABLE = 3
"""Fewer, so that a user who is offline soon hears it."""
MOST_SILENCES = 2
"""After so many requests in a row with no answer, a server is not asked again in this run."""
SERVICES = {
    "OpenML": ("https://www.openml.org", "openml"),
    "UCI": ("https://archive.ics.uci.edu", "ucimlrepo"),
    "Rdatasets": ("https://vincentarelbundock.github.io/Rdatasets", "pooch"),
}
"""The address and the client of each."""


@dataclass
class Server:
    address: str
    say: Callable[[str], None]
    failures: Counter[tuple[str, str]]
    """As in `Loading`."""
    client: str = "pooch"
    """The package that speaks to it."""

    def get(self, fetcher: clients.Fetcher, id: int | str, what: str, large: bool = False) -> Entry:
        """The cached reply, fetched first if it is absent or damaged. `what` is shown to users."""
        path = entry_path(self.address, f"{fetcher.__name__}-{id}")
        if entry := read_entry(path):
            return entry
        self.download(path, what, large, clients.save_entry, fetcher, self.address, id)
        if entry := read_entry(path):
            return entry
        raise Unavailable(f"cannot read back {path}; delete it, or set MISSMARK_CACHE elsewhere")

    def download(
        self, path: Path, what: str, large: bool, save: Callable[..., None], *arguments: Any
    ) -> None:
        """Call `save(*arguments, scratch, path)` in the child process until it succeeds."""
        damaged = path.exists()
        try:
            if self.failures[self.address, "silent"] >= MOST_SILENCES:
                raise Passing(f"{self.address} has stopped answering")
            self.say(f"Fetching {what}" + (" again: the cached copy is damaged" if damaged else ""))
            self._persist(lambda: self._attempt(path, large, save, arguments))
        except Passing as failure:
            self.failures[self.address, "failed"] += 1
            state = "the cached copy is damaged" if damaged else "it is not in the cache"
            raise Unavailable(f"{failure}, and {state}; try again later") from None
        del self.failures[self.address, "failed"], self.failures[self.address, "silent"]

    def _persist(self, attempt: Callable[[], None]) -> None:
        """A server that has just outlasted the waits gets one try, so a suite waits only once."""
        patience = _seconds("MISSMARK_DOWNLOAD_PATIENCE", PATIENCE_SECONDS)
        retries = RETRIES if patience and not self.failures[self.address, "failed"] else 0
        for retry in range(retries):
            try:
                return attempt()
            except Passing as failure:
                offline = isinstance(failure, Unreachable) and retry >= RETRIES_UNREACHABLE
                if offline or isinstance(failure, _Late):
                    raise
                wait = patience * 2**retry / (2**RETRIES - 1)
                self.say(f"{failure}; trying again in {wait:.3g} s")
                time.sleep(wait)
        return attempt()

    def _attempt(
        self, path: Path, large: bool, save: Callable[..., None], arguments: tuple[Any, ...]
    ) -> None:
        limit = _seconds("MISSMARK_DOWNLOAD_TIMEOUT", DOWNLOAD_SECONDS) or DOWNLOAD_SECONDS
        seconds = limit if large else min(limit, clients.REPLY_SECONDS)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            scratch = TemporaryDirectory(dir=path.parent, ignore_cleanup_errors=True)
        except OSError as error:
            raise unwritable(error) from None
        with scratch as folder:
            try:
                in_child(None, clients.prepare, self.client, folder)
                in_child(seconds, clients.call, self.address, save, *arguments, Path(folder), path)
            except TimeoutError:
                self.failures[self.address, "silent"] += not large
                advice = " (MISSMARK_DOWNLOAD_TIMEOUT allows more)" if large else ""
                late = f"{self.address} did not answer in full within {seconds:g} s{advice}"
                raise _Late(late) from None


class _Late(Passing):
    """The request has had its wait already, so it is not repeated."""


def server_of(service: str, loading: Loading) -> Server:
    variable, (usual, client) = f"MISSMARK_{service.upper()}_SERVER", SERVICES[service]
    address = os.environ.get(variable) or usual
    if not address.startswith(("http://", "https://")):
        raise InputError(f"{variable} must start with http:// or https://, got {address!r}")
    address = address.rstrip("/").removesuffix("/api/v1/xml")
    return Server(address, loading.say, loading.failures, client)


def _seconds(variable: str, default: float) -> float:
    setting = os.environ.get(variable) or str(default)
    if not setting.replace(".", "", 1).isdecimal():
        raise InputError(f"{variable} must be a number of seconds, got {setting!r}")
    return float(setting)
