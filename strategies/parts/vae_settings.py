"""The settings of a MIWAE, and the defaults that suit a problem."""

from dataclasses import dataclass, fields
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np
from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from missmark.core.problem import Problem
from missmark.core.training import Activation

TABLES = {
    "latent": 10,
    "hidden": (80, 80),
    "smallest_sd": 0.1,
    "samples": 20,
    "rough_samples": 8,
    "rate": 1.2e-2,
    "proposals": 256,
}
NARROW_TABLES = TABLES | {"hidden": (64, 64)}
MOST_NARROW_INPUTS = 6
IMAGES = {
    "latent": 32,
    "hidden": (256,),
    "smallest_sd": 0.05,
    "samples": 5,
    "rough_samples": 5,  # with one, the fills were worse
    "rate": 2e-3,
    "proposals": 64,
}
MOST_GREY = 0.2
"""Images with a smaller share of grey pixels, such as digits, get the Bernoulli likelihood."""


@dataclass
class VaeSettings:
    """What is left as None depends on the data."""

    latent: PositiveInt | None = None
    hidden: tuple[PositiveInt, ...] | None = None
    activation: Activation = "relu"
    shortcuts: bool = True
    """For tables: whether each network also has a linear path from its input to its output."""
    smallest_sd: PositiveFloat | None = None
    samples: PositiveInt | None = None
    """Importance samples of each row while the model is fitted: the paper's K."""
    rough_samples: PositiveInt | None = None
    """Fewer of them, for the first 70% of the steps. If `samples` is given, it is the default."""
    backpropagated: NonNegativeInt = 1
    """This many of the samples, redrawn by weight, give an unbiased gradient. 0: use them all."""
    steps: PositiveInt | None = None
    batch: PositiveInt = 64
    rate: PositiveFloat | None = None
    """The peak of a schedule that rises and then falls."""
    proposals: PositiveInt | None = None
    """Importance samples of each row when its holes are filled."""
    channels: PositiveInt = 32
    """For images: the channels of the widest convolution."""
    pixels: Literal["bernoulli", "logistic"] | None = None
    """For images: the continuous Bernoulli or the discretised logistic likelihood."""
    groups: PositiveInt = 16
    """For images: the proposals are weighed within this many groups."""

    def with_defaults(self, defaults: dict[str, Any]) -> SimpleNamespace:
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        given["rough_samples"] = self.rough_samples or self.samples
        return SimpleNamespace(**defaults | {k: v for k, v in given.items() if v is not None})


def defaults_for(problem: Problem) -> dict[str, Any]:
    x = problem.train.x
    # Rounded, so that splits which differ by a row still train together in one stack.
    length = int(np.clip(round(6 * (len(x) / 1000) ** 0.4), 2, 80))
    if not problem.layout.image:
        narrow = problem.layout.width <= MOST_NARROW_INPUTS
        return (NARROW_TABLES if narrow else TABLES) | {"steps": 300 * length}
    inked = np.count_nonzero((x > 0.1) & (x < 0.9)) < MOST_GREY * np.count_nonzero(~np.isnan(x))
    return IMAGES | {"steps": 500 * length, "pixels": "bernoulli" if inked else "logistic"}
