"""Write a file under another name, so that a reader sees the old one or the new, never a part."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from missmark.core.errors import InputError


@contextmanager
def draft_of(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the path's place only if the block ends without an error."""
    whole = path.resolve()
    draft = whole.with_name(f".{uuid.uuid4().hex}.part")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file; choose another --out")
    try:
        whole.parent.mkdir(parents=True, exist_ok=True)
        stream = draft.open("xb")
        try:
            with stream:
                yield stream
            draft.replace(whole)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        if error.filename and Path(error.filename) not in (draft, *whole.parents):
            raise  # about some other file, such as one that a plugin reads
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0
