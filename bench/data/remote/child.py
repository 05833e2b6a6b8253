"""The process in which downloads run.

The clients set no time-outs and keep their settings in globals. A child process can be ended, and
leaves the user's own `openml` settings alone.
"""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import cache
from typing import Any

from joblib.externals.loky import ProcessPoolExecutor

from missmark.core.errors import Unavailable

IDLE_SECONDS = 20


def in_child(seconds: float | None, function: Callable[..., None], *arguments: Any) -> None:
    """Raises `TimeoutError` once it has ended a call that took too long."""
    try:
        _child().submit(function, *arguments).result(seconds)
    except (TimeoutError, BrokenExecutor, KeyboardInterrupt) as error:
        _child().shutdown(kill_workers=True)
        _child.cache_clear()
        if isinstance(error, BrokenExecutor):
            raise Unavailable("the download was killed, perhaps for lack of memory") from None
        raise


@cache
def _child() -> ProcessPoolExecutor:
    """Kept between downloads, as importing the OpenML client takes seconds."""
    return ProcessPoolExecutor(max_workers=1, timeout=IDLE_SECONDS)
