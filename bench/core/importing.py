"""Import large libraries sooner, by keeping the garbage collector away from them.

They make about a million objects that live as long as the process. Searching those for garbage
takes a quarter of the time of the imports, and as long again at each full collection and at exit.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lasting_imports() -> Iterator[None]:
    """Only for a process that is Missmark's own: garbage that exists at the end is never freed."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
