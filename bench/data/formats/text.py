"""From a text file, which may be compressed, to UTF-8."""

import codecs
import gzip
from functools import partial
from io import BufferedReader, BytesIO, TextIOWrapper
from pathlib import Path

import numpy as np

from missmark.core.errors import InputError
from missmark.data.limits import check_bytes, check_cells

DELIMITERS = "\t;|,"
"""The comma comes last, since it is also a decimal mark."""
SPACE = ord(" ")
CHUNK_BYTES = 2**18


def read_text(path: Path) -> tuple[bytes, list[str]]:
    """The text as UTF-8, and a note if it was saved otherwise."""
    if not _checked_size(path):
        raise InputError("the file is empty")
    with open_bytes(path) as stream:
        text, encoding = _as_utf8(stream.read())
    if b"\0" in text:
        raise InputError("the file is not text as Missmark knows it; save it again as UTF-8")
    return text, [] if encoding == "utf-8" else [f"the text is read as {encoding}"]


def _as_utf8(data: bytes) -> tuple[bytes, str | None]:
    """With the encoding that it had."""
    if data.isascii():
        return data, "utf-8"
    from bs4.dammit import UnicodeDammit

    # A byte order mark decides; without one, the first of these that fits every byte.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding
    del data, decoded
    return text.encode(), encoding


def encoding_of(path: Path) -> str:
    """The one that `read_text` would take, found without holding the file."""
    from bs4.dammit import EncodingDetector

    with open_bytes(path) as stream:
        if marked := EncodingDetector.strip_byte_order_mark(stream.read(4))[1]:
            return marked
        stream.seek(0)
        try:
            for _ in codecs.iterdecode(iter(partial(stream.read, CHUNK_BYTES), b""), "utf-8"):
                pass
        except UnicodeDecodeError:
            return "windows-1252"
    return "utf-8"


def lines_of(text: bytes) -> TextIOWrapper:
    return TextIOWrapper(BytesIO(text), encoding="utf-8")


def open_bytes(path: Path) -> gzip.GzipFile | BufferedReader:
    return gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")


def _checked_size(path: Path) -> int:
    """Each cell ends in a delimiter or a line end, and those can be counted in little memory."""
    marks = f"\n{DELIMITERS}".encode()
    size = cells = 0
    with open_bytes(path) as stream:
        while len(chunk := np.frombuffer(stream.read(CHUNK_BYTES), np.uint8)):
            size += len(chunk)
            lines, *delimiters = (int(np.count_nonzero(chunk == mark)) for mark in marks)
            if not any(delimiters):  # runs of spaces may part the cells
                delimiters = [int(np.count_nonzero((chunk[:-1] > SPACE) & (chunk[1:] == SPACE)))]
            cells += lines + max(delimiters)
            check_bytes(size)
            check_cells(cells)
    return size
