"""Holes in images (Ipsen et al. 2022). A pixel is hidden in all its channels or in none."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from missmark.core.errors import InputError
from missmark.core.layout import ImageShape
from missmark.data.masks.contract import Rows, require_reachable


def _shape(rows: Rows) -> ImageShape:
    if rows.image is None:
        raise InputError("it needs images: name a data set such as mnist, or give {images: FILE}")
    if not rows.maskable.all():
        raise InputError("it covers whole images, so it takes no 'columns'")
    return rows.image


@dataclass
class PixelDropout:
    """For images: hide each pixel independently."""

    def check(self, rows: Rows, rate: float) -> None:
        _shape(rows)

    def fit(self, rows: Rows, rate: float, rng: np.random.Generator) -> None:
        self.rate_ = rate

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        image = _shape(rows)
        return np.tile(rng.random((len(rows.x), image.pixels)) < self.rate_, image.channels)


@dataclass
class _Square:
    """The square lies wholly inside the image, and every such place is equally likely."""

    side: Annotated[int, Field(ge=1, strict=True)] | None = None
    """The square's side in pixels, in place of a rate. With neither, the paper's size is used."""

    needs_rate: ClassVar[bool] = False
    hides_inside: ClassVar[bool]
    side_on_32_pixels: ClassVar[int]

    def check(self, rows: Rows, rate: float | None) -> None:
        image = _shape(rows)
        shortest = min(image.height, image.width)
        if self.side and rate is not None:
            raise InputError("give 'side' or 'rate', not both")
        if self.side and self.side > shortest:
            raise InputError(f"side {self.side} does not fit in {image.height} x {image.width}")
        largest = shortest**2 / image.pixels
        if rate is not None and self.hides_inside:
            require_reachable(rate, largest, "the square must fit in the image")
        elif rate and rate < 1 - largest - 1e-9:
            least = math.ceil(1000 * (1 - largest)) / 1000
            raise InputError(f"rate {rate:g} cannot be reached by a square; the least is {least:g}")

    def fit(self, rows: Rows, rate: float | None, rng: np.random.Generator) -> None:
        image = _shape(rows)
        shortest = min(image.height, image.width)
        usual = self.side_on_32_pixels if shortest == 32 else round(shortest * 12 / 28)
        share = rate if self.hides_inside or rate is None else 1 - rate
        area = (self.side or usual) ** 2 if share is None else share * image.pixels
        self.area_ = min(area, shortest**2)

    def hide(self, rows: Rows, rng: np.random.Generator) -> np.ndarray:
        image, count = _shape(rows), len(rows.x)
        # An area between two squares is met on average, by drawing one or the other.
        smaller = math.isqrt(int(self.area_))
        sides = smaller + (rng.random((count, 1)) < (self.area_ - smaller**2) / (2 * smaller + 1))

        def covered(length: int) -> np.ndarray:
            places = np.arange(length) - rng.integers(length - sides + 1)
            return (places >= 0) & (places < sides)

        inside = covered(image.height)[:, :, None] & covered(image.width)[:, None, :]
        return np.tile((inside == self.hides_inside).reshape(count, -1), image.channels)


class ObservedSquare(_Square):
    """For images: hide all but one square."""

    hides_inside, side_on_32_pixels = False, 20


class MissingSquare(_Square):
    """For images: hide one square."""

    hides_inside, side_on_32_pixels = True, 16
