"""Images in an NPZ file, or in a folder of IDX files."""

import gzip
import math
import struct
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import numpy as np

from missmark.core.errors import InputError, about
from missmark.data.images.image_set import Labelled
from missmark.data.limits import MOST_CELLS, MOST_FILE_BYTES

Parts = tuple[Labelled, Labelled | None]
"""The images to learn from, and the test set if there is one."""

UNSIGNED_BYTES = b"\0\0\x08"


def read_images(path: Path) -> Parts:
    if not path.exists():
        raise InputError("no such file or folder")
    try:
        return _idx_folder(path) if path.is_dir() else _npz(path)
    except InputError:
        raise
    except (OSError, ValueError, EOFError, BadZipFile, zlib.error, struct.error) as error:
        raise InputError(f"it cannot be read as NPZ or as a folder of IDX: {error}") from None


def _npz(path: Path) -> Parts:
    with ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_FILE_BYTES:
            raise InputError(f"it unpacks to over {MOST_FILE_BYTES / 1e9:g} GB, the limit")
    with np.load(path, allow_pickle=False) as arrays:
        names = {name.lower(): name for name in arrays.files}

        def part(ending: str) -> Labelled:
            return Labelled(arrays[names["x" + ending]], arrays[names["y" + ending]])

        if names.keys() >= {"x_train", "y_train", "x_test", "y_test"}:
            return part("_train"), part("_test")
        if names.keys() == {"x", "y"}:
            return part(""), None
    raise InputError(
        f"it holds the arrays {', '.join(names.values()):.200}; it needs x_train, y_train, "
        "x_test and y_test, or only x and y"
    )


def _idx_folder(folder: Path) -> Parts:
    def array(*patterns: str) -> np.ndarray:
        files = {p for each in patterns for p in folder.glob(f"*{each}[-.]idx*") if p.is_file()}
        found = sorted(path for path in files if not path.name.startswith("."))
        if len({path.name.removesuffix(".gz").replace(".", "-") for path in found}) != 1:
            names = ", ".join(path.name for path in found) or "none"
            raise InputError(f"it needs one file named like {patterns[0]}-idx*, and has {names}")
        with about(found[0].name):
            return _idx(found[0])

    return (
        Labelled(array("train-images"), array("train-labels")),
        Labelled(array("t10k-images", "test-images"), array("t10k-labels", "test-labels")),
    )


def _idx(path: Path) -> np.ndarray:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        kind, rank = struct.unpack(">3sB", file.read(4))
        if kind != UNSIGNED_BYTES:
            raise InputError("it is not an IDX file of unsigned bytes")
        shape = struct.unpack(f">{rank}I", file.read(4 * rank))
        if (size := math.prod(shape)) > MOST_CELLS:
            raise InputError(f"{size:,} pixels pass the limit of {MOST_CELLS:,}")
        if len(content := file.read(size + 1)) != size:
            raise InputError(f"its length does not fit its shape, {shape}: it may be cut short")
    return np.frombuffer(content, np.uint8).reshape(shape)
