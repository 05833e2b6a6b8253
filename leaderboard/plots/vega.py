"""The JavaScript of Vega and Vega-Lite, which every page carries so that it makes no request."""

import base64
import gzip
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import vl_convert

from missmark.store.files import write_atomically


@cache
def packed_script() -> str:
    """Gzipped, in base 64.

    vl-convert takes over a second to bundle it, so it is kept like compiled Python: beside this
    file or, where that cannot be written, in the user's cache.
    """
    name = f"vega-{version('vl-convert-python')}.txt"
    for folder in _folders():
        with suppress(OSError):
            return (folder / name).read_text(encoding="ascii")
    script = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    packed = base64.b64encode(gzip.compress(script.encode(), mtime=0)).decode()
    for folder in _folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / name, packed)
            break
    return packed


def _folders() -> Iterator[Path]:
    yield Path(__file__).parent / "__pycache__"
    from missmark.data.remote.cache import cache_folder

    yield cache_folder()
