"""Tell a failure that may pass from one that will not, whichever client met it."""

from missmark.core.errors import InputError, Unavailable

OVERLOADED = 107
"""OpenML's code for a database that it cannot reach, as happens under load."""
BUSY = {408, 425, 429}
"""The HTTP statuses below 500 that ask for another try."""


class Passing(Exception):
    """The same request may succeed after a wait."""


class Unreachable(Passing):
    """No connection was made, so perhaps this machine is offline."""


def explained(error: Exception, address: str) -> Exception:
    """The clients wrap and hide errors, so the whole chain is read, by the names of its classes."""
    chain = _chain(error)
    kinds = {kind.__name__ for link in chain for kind in type(link).__mro__}
    if status := next(filter(None, map(_status, chain)), None):
        answer = f"{address} answered with HTTP error {status}"
        return Passing(answer) if status >= 500 or status in BUSY else InputError(answer)
    if "SSLCertVerificationError" in kinds:
        return Unreachable(f"cannot verify the certificate of {address}")
    # A connection that breaks under HTTPS gives an SSLError, which has an errno like a full disk.
    if kinds & {"ConnectionResetError", "IncompleteRead", "ChunkedEncodingError", "SSLError"}:
        return Passing(f"{address} dropped the connection")
    if kinds & {"ConnectionError", "TimeoutError", "URLError"}:
        return Unreachable(f"cannot reach {address}")
    if getattr(error, "code", None) == OVERLOADED:
        return Passing(f"{address} is overloaded (error {OVERLOADED})")
    if "Error reading data csv file" in str(error):  # ucimlrepo's words for a file with no rows
        return Passing(f"{address} sent an error page in place of the table")
    if kinds & {"OpenMLServerException", "OpenMLPrivateDatasetError", "DatasetNotFoundError"}:
        reason = str(getattr(error, "message", error)).removesuffix(" - None")
        return InputError(f"{address} says: {reason:.160}; check the id")
    if isinstance(error, OSError) and error.errno:
        return unwritable(error)
    return Passing(
        f"{address} sent an error page or a reply that cannot be read ({type(error).__name__})"
    )


def unwritable(error: OSError) -> Unavailable:
    """No fault of the table's, so an OpenML suite must not skip it as one that cannot be used."""
    return Unavailable(f"cannot write the cache ({error}); set MISSMARK_CACHE")


def _chain(error: BaseException) -> set[BaseException]:
    """The error and all behind it. One that was raised again may keep its cause only in `args`."""
    chain, waiting = set(), [error]
    while waiting:
        chain.add(link := waiting.pop())
        causes = [link.__context__, getattr(link, "reason", None), *link.args]
        waiting += [c for c in causes if isinstance(c, BaseException) and c not in chain]
    return chain


def _status(error: BaseException) -> int | None:
    """Of an HTTP error from `urllib` or from `requests`."""
    response = getattr(error, "response", None)
    return getattr(error, "status", None) or getattr(response, "status_code", None)
