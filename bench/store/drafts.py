"""Write a file under another name, so that a reader sees the old one or the new, never a part."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from missmark.core.errors import InputError

DRAFT = ".part"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the path's place only if the block ends without an error."""
    draft = path.with_name(f".{uuid.uuid4().hex}{DRAFT}")
    stream = draft.open("xb")
    try:
        with stream:
            yield stream
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def draft_of(path: Path) -> Iterator[BinaryIO]:
    """`replacing`, for a path that the user gave as --out. It follows a link and makes folders."""
    whole = path.resolve()
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file; choose another --out")
    try:
        whole.parent.mkdir(parents=True, exist_ok=True)
        with replacing(whole) as stream:
            yield stream
    except OSError as error:
        failed = Path(error.filename or whole.parent)
        if failed.suffix != DRAFT and failed not in whole.parents:
            raise  # about some other file, such as one that a plugin reads
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0
