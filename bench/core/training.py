"""The `training` option of a strategy: how its predicting network is built and trained."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

JOBS_PER_GPU = 4
"""One job cannot launch small kernels fast enough to keep a card busy."""

Activation = Literal["relu", "elu", "silu", "sigmoid"]
Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class Training:
    activation: Activation = "relu"
    rate: PositiveFloat = 1e-2
    penalty: NonNegativeFloat | None = None
    """The precision of a Gaussian prior on the weights. The default weakens as a table grows."""
    batch: PositiveInt = 256
    max_steps: PositiveInt | None = None
    """By default 10,000, and more for long tables."""
    patience: PositiveInt = 12
    """Checks on the validation rows without a new best, before training stops."""
    noise: Literal["constant", "predicted"] = "constant"
    """Whether the Gaussian head learns one sd for all rows, or predicts one for each."""
    flag_scale: PositiveFloat = 0.2
    """What a missingness indicator counts for in a hidden layer. At 1, networks overfit to it."""
    hiding: Share = 0.0
    """For input layers: in training, a row loses a further share of its cells, from 0 to this."""
