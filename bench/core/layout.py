"""From a table's columns to a model's inputs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np


class ImageShape(NamedTuple):
    """A row holds one channel after another, each from the top left to the bottom right."""

    channels: int
    height: int
    width: int

    @property
    def pixels(self) -> int:
        return self.height * self.width


@dataclass(frozen=True)
class Layout:
    """A number is one input; a categorical column is a block of one-hot inputs, in its place."""

    levels: tuple[int, ...]
    """For each column its number of levels, or 0 if it holds numbers."""
    flagged: tuple[int, ...] = ()
    """The columns that get a missingness indicator (a flag), under the `indicator` option."""
    image: ImageShape | None = None

    @cached_property
    def owner(self) -> np.ndarray:
        """For each input, the column that it comes from."""
        return np.repeat(np.arange(len(self.levels)), np.maximum(self.levels, 1))

    @cached_property
    def level(self) -> np.ndarray:
        """For each input, the level that it stands for, or -1 for a number."""
        return np.concatenate([np.arange(count) if count else [-1] for count in self.levels])

    @cached_property
    def blocks(self) -> list[slice]:
        """The inputs of each column."""
        ends = np.cumsum(np.maximum(self.levels, 1)).tolist()
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    @property
    def width(self) -> int:
        return len(self.owner)

    def expand(self, x: np.ndarray) -> np.ndarray:
        """A new array with the last axis one-hot encoded. A hole covers its whole block."""
        wide = np.take(x, self.owner, axis=-1)
        for j, block in enumerate(self.blocks):
            if self.levels[j]:
                one_hot = np.eye(self.levels[j] + 1, self.levels[j], dtype=x.dtype)
                one_hot[-1] = np.nan
                wide[..., block] = one_hot[np.nan_to_num(x[..., j], nan=-1).astype(np.intp)]
        return wide

    def collapse(self, wide: np.ndarray) -> np.ndarray:
        """Undo `expand` on filled rows, taking each block's likeliest level."""
        x = wide[:, [block.start for block in self.blocks]]
        for j, block in enumerate(self.blocks):
            if self.levels[j]:
                x[:, j] = wide[:, block].argmax(axis=1)
        return x

    def flags(self, x: np.ndarray) -> np.ndarray:
        """1 where a flagged column is missing."""
        return np.isnan(x[:, list(self.flagged)]).astype(x.dtype)
