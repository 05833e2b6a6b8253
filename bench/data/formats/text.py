"""From a text file, which may be compressed, to UTF-8."""

import gzip
from io import BufferedReader, BytesIO, TextIOWrapper
from pathlib import Path

import numpy as np
from bs4.dammit import UnicodeDammit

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
    with _open(path) as stream:
        # A byte order mark decides; without one, the first of these that fits every byte.
        decoded = UnicodeDammit(stream.read(), user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding
    del decoded
    if "\0" in text:
        raise InputError("the file is not text as Missmark knows it; save it again as UTF-8")
    return text.encode(), [] if encoding == "utf-8" else [f"the text is read as {encoding}"]


def lines_of(text: bytes) -> TextIOWrapper:
    return TextIOWrapper(BytesIO(text), encoding="utf-8")


def _open(path: Path) -> gzip.GzipFile | BufferedReader:
    return gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")


def _checked_size(path: Path) -> int:
    """Each cell ends in a delimiter or a line end, and those can be counted in little memory."""
    marks = f"\n{DELIMITERS}".encode()
    size = cells = 0
    with _open(path) as stream:
        while len(chunk := np.frombuffer(stream.read(CHUNK_BYTES), np.uint8)):
            size += len(chunk)
            lines, *delimiters = (int(np.count_nonzero(chunk == mark)) for mark in marks)
            if not any(delimiters):  # runs of spaces may part the cells
                delimiters = [int(np.count_nonzero((chunk[:-1] > SPACE) & (chunk[1:] == SPACE)))]
            cells += lines + max(delimiters)
            check_bytes(size)
            check_cells(cells)
    return size
