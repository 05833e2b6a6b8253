"""A table whose rows are images, with its publisher's test set if it has one."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from missmark.core.errors import InputError
from missmark.core.hashing import fingerprint
from missmark.core.layout import ImageShape
from missmark.data.limits import MOST_CLASSES, check_size
from missmark.data.splits import Parts, Role, cap_rows, check_splittable, given_split
from missmark.data.table import Column, Sample, Table

SHORTEST_SIDE = 8
CHANNELS = (1, 3)
LEAST_WHITE = 32
"""Images with nothing brighter than this, out of 255, are on some other scale."""


class Labelled(NamedTuple):
    images: np.ndarray
    labels: np.ndarray


@dataclass(frozen=True, eq=False, kw_only=True)
class ImageSet(Table):
    image: ImageShape
    n_test: int
    """How many of the last rows are every split's test set. With 0, it splits like any table."""

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.x, self.y, self.image, self.n_test)

    def _parts(self, strata: np.ndarray, seed: int, split: int) -> Parts:
        if not self.n_test:
            return super()._parts(strata, seed, split)
        roles = np.repeat([Role.TRAIN, Role.TEST], [len(strata) - self.n_test, self.n_test])
        return given_split(strata, np.broadcast_to(roles, (split + 1, len(roles))), seed, split)

    def sample(self, seed: int, split: int) -> Sample:
        return replace(super().sample(seed, split), image=self.image)

    def describe(self) -> dict[str, Any]:
        size = f"{self.image.height} x {self.image.width} images"
        tested = [f"a fixed test set of {self.n_test:,}"] if self.n_test else []
        return {
            "credit": self.credit,
            "source": self.source,
            "classes": list(self.classes),
            "notes": [size + " in colour" * (self.image.channels > 1), *tested, *self.notes],
            "missing_rate": 0.0,
        }


def build_images(
    train: Labelled, test: Labelled | None, max_rows: int | None, **about: Any
) -> ImageSet:
    parts = [_checked(part) for part in (train, test) if part]
    if len({part.images.shape[1:] for part in parts}) > 1:
        raise InputError("the training and test images differ in size")
    image, n_test = ImageShape(*parts[0].images.shape[1:]), len(parts[1].labels) if test else 0
    check_size(sum(len(part.labels) for part in parts), image.channels * image.pixels)
    classes, y = np.unique(np.concatenate([part.labels for part in parts]), return_inverse=True)
    if not 2 <= len(classes) <= MOST_CLASSES:
        raise InputError(f"the labels must name 2 to {MOST_CLASSES} classes, not {len(classes)}")
    learning = y[: len(y) - n_test]
    check_splittable(learning, None)
    kept, notes = np.arange(len(learning)), []
    if max_rows and max_rows < len(learning):
        kept = cap_rows(learning, max_rows)
        notes.append(f"a sample of {max_rows:,} of its {len(learning):,} images to learn from")
    kept = np.concatenate([kept, np.arange(len(learning), len(y))])
    if len(whites := {_white(part.images) for part in parts}) > 1:
        raise InputError("one of the training and test sets runs to 1 and the other to 255")
    levels = np.concatenate([part.images for part in parts])[kept].astype(np.float32)
    levels *= 255 / whites.pop()
    pixels = np.divide(np.rint(levels, out=levels), 255, out=levels)
    return ImageSet(
        x=pixels.reshape(len(kept), -1),
        y=y[kept].astype(np.int64),
        columns=tuple(Column("c{}y{}x{}".format(*at)) for at in product(*map(range, image))),
        classes=tuple(map(str, classes)),
        notes=tuple(notes),
        image=image,
        n_test=n_test,
        **about,
    )


def _checked(part: Labelled) -> Labelled:
    """As images by channels by height by width, with one label each."""
    images, labels = part.images, part.labels
    given = images.shape
    if images.ndim == 3:
        images = images[:, None]
    elif images.ndim == 4 and images.shape[-1] in CHANNELS:
        images = np.moveaxis(images, -1, 1)
    if images.ndim != 4 or images.shape[1] not in CHANNELS or images.dtype.kind not in "buif":
        raise InputError(
            f"the images are {images.dtype} of shape {given}; they must be numbers of shape "
            "(images, height, width), with any 1 or 3 channels second or last"
        )
    if not len(images) or min(images.shape[2:]) < SHORTEST_SIDE:
        raise InputError(f"images must be at least {SHORTEST_SIDE} pixels a side, got {given}")
    if labels.shape not in ((len(images),), (len(images), 1)):
        raise InputError(f"{len(images):,} images need one label each, got shape {labels.shape}")
    if labels.dtype.kind == "f":
        if not np.isfinite(labels).all() or (labels % 1).any():
            raise InputError("the labels must be classes: whole numbers or text")
        labels = labels.astype(np.int64)
    return Labelled(images, labels.ravel())


def _white(pixels: np.ndarray) -> int:
    low, high = pixels.min(), pixels.max()
    if np.isnan(low):
        raise InputError("the images have NaN pixels; give whole images, and let a mask add holes")
    if low < 0 or high > 255 or 1 < high < LEAST_WHITE:
        raise InputError(f"pixels run from {low:g} to {high:g}; they must be 0 to 255, or 0 to 1")
    return 1 if high <= 1 else 255
