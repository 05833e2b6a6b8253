"""`{images: ...}`: a well-known set by name or OpenML id, or the user's own files."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from missmark.core.errors import InputError, about, unknown
from missmark.core.layout import ImageShape
from missmark.data.images.files import Parts, read_images
from missmark.data.images.image_set import ImageSet, Labelled, build_images
from missmark.data.options import RowCap
from missmark.data.repositories import connect
from missmark.data.sources import Loading, data_folder

SYSTEM_FOLDER = Path("/usr/share/datasets")
"""Where Debian's `dataset-fashion-mnist` goes."""


@dataclass(frozen=True)
class Known:
    about: str
    openml: int
    image: ImageShape
    test_counts: tuple[int, ...]
    """The standard test set's class sizes, sorted, to check that OpenML's last rows are it."""
    credit: str


KNOWN = {
    "mnist": Known(
        "handwritten digits",
        554,
        ImageShape(1, 28, 28),
        (892, 958, 974, 980, 982, 1009, 1010, 1028, 1032, 1135),
        "Y. LeCun, C. Cortes, C. Burges",
    ),
    "fashion-mnist": Known(
        "articles of clothing",
        40996,
        ImageShape(1, 28, 28),
        (1000,) * 10,
        "H. Xiao, K. Rasul, R. Vollgraf; Zalando SE",
    ),
    "svhn": Known(
        "house numbers, in colour",
        41081,
        ImageShape(3, 32, 32),
        (1595, 1660, 1744, 1977, 2019, 2384, 2523, 2882, 4149, 5099),
        "Y. Netzer, T. Wang, A. Coates, A. Bissacco, B. Wu, A. Ng",
    ),
}


def summaries() -> dict[str, str]:
    return {
        name: f"{known.image.height} x {known.image.width} images, 10 classes: {known.about}"
        for name, known in KNOWN.items()
    }


@dataclass
class ImageSource:
    """Images: mnist, fashion-mnist, svhn, an NPZ file, or a folder of IDX files."""

    images: str
    name: str | None = None
    max_rows: RowCap = None
    """A cap on the images to learn from. A standard test set stays whole."""

    def load(self, loading: Loading) -> list[ImageSet]:
        by_id = {str(known.openml): name for name, known in KNOWN.items()}
        name, path = by_id.get(self.images, self.images), Path(self.images).expanduser()
        with about(self.images):
            if name in KNOWN:
                (parts, where), credit = _find(name, loading), KNOWN[name].credit
            elif name.isdigit():
                raise unknown("OpenML id of images", name, by_id)
            else:
                parts, where, credit = read_images(loading.folder / path), path.name, ""
                name = path.stem
            return [
                build_images(
                    *parts, self.max_rows, name=self.name or name, source=where, credit=credit
                )
            ]


def _find(name: str, loading: Loading) -> tuple[Parts, str]:
    for folder, called in (
        (data_folder(), "MISSMARK_DATA"),
        (SYSTEM_FOLDER, "the system's data sets"),
    ):
        for pattern in (f"{name}.npz", name, f"*/{name}.npz", f"*/{name}") if folder else ():
            for path in sorted(folder.glob(pattern)):  # type: ignore[union-attr]
                place = f"{path.name} in {called}"
                with about(place):
                    return read_images(path), place
    try:
        return _from_openml(KNOWN[name], loading), f"OpenML data set {KNOWN[name].openml}"
    except InputError as error:
        raise type(error)(f"{error}, or put {name}.npz in MISSMARK_DATA") from None


def _from_openml(known: Known, loading: Loading) -> Parts:
    from missmark.data.remote.tables import openml_table

    raw = openml_table(connect("OpenML", loading), known.openml)
    labels = raw.frame.pop(raw.targets[0]).to_numpy(str)
    cut = len(labels) - sum(known.test_counts)
    counts = sorted(np.unique(labels[cut:], return_counts=True)[1])
    if raw.frame.shape[1] != np.prod(known.image) or tuple(counts) != known.test_counts:
        raise InputError("OpenML's copy does not end with the standard test set; report this")
    images = _unflattened(raw.frame.to_numpy(np.uint8), known.image)
    return Labelled(images[:cut], labels[:cut]), Labelled(images[cut:], labels[cut:])


def _unflattened(rows: np.ndarray, image: ImageShape) -> np.ndarray:
    """OpenML does not say whether channels vary first or last. The true order is the smoother."""

    def roughness(images: np.ndarray) -> float:
        return sum(np.abs(np.diff(images[:100].astype(int), axis=a)).mean() for a in (2, 3))

    interleaved = np.moveaxis(rows.reshape(-1, *image[1:], image.channels), -1, 1)
    return min(rows.reshape(-1, *image), interleaved, key=roughness)
