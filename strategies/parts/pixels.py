"""p(x | z) for pixels between 0 and 1. The last axis holds each output for all pixels in turn."""

import math

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import softplus

from missmark.nn.network import as_tensor

HALF_LEVEL = 0.5 / 255
FAR = 1e3


class Pixels:
    outputs: int
    """How many values the decoder gives for each pixel."""

    def prepare(self, x: np.ndarray, device: torch.device) -> tuple[Tensor, Tensor]:
        """Values with zeros in the holes, and the observed mask."""
        values = as_tensor(x, device)
        observed = 1 - values.isnan().float()
        return values.nan_to_num_(), observed

    def log_density(self, decoded: Tensor, values: Tensor, observed: Tensor) -> Tensor:
        """The log-likelihood of the observed pixels."""
        raise NotImplementedError

    def expectation(self, decoded: Tensor) -> Tensor:
        raise NotImplementedError

    def draw(self, decoded: Tensor, uniform: Tensor) -> Tensor:
        raise NotImplementedError


class ContinuousBernoulli(Pixels):
    """The density t exp(t x) / (exp(t) - 1), of Loaiza-Ganem and Cunningham (2019).

    Torch's own caps t near 16, which makes a black background grey.
    """

    outputs = 1
    GAIN = 10
    """A sharp pixel needs t in the hundreds, which unscaled outputs take long to reach."""

    def log_density(self, decoded: Tensor, values: Tensor, observed: Tensor) -> Tensor:
        tilt, size = self._tilt(decoded)
        log_normaliser = size / 2 + (-(-size).expm1() / size).log()
        return ((tilt * (values - 0.5) - log_normaliser) * observed).sum(-1)

    def expectation(self, decoded: Tensor) -> Tensor:
        tilt, size = self._tilt(decoded)
        return 0.5 + tilt.sign() * (-1 / (-size).expm1() - 1 / size - 0.5)

    def draw(self, decoded: Tensor, uniform: Tensor) -> Tensor:
        tilt, size = self._tilt(decoded)
        from_likelier_end = -(uniform * (-size).expm1()).log1p() / size
        return ((tilt > 0).float() - from_likelier_end).abs()

    def _tilt(self, decoded: Tensor) -> tuple[Tensor, Tensor]:
        """t and |t|. The latter is kept away from zero, where the formulas are 0 / 0."""
        tilt = self.GAIN * decoded
        return tilt, tilt.abs().clamp(min=1e-2)


class DiscretisedLogistic(Pixels):
    """A logistic distribution's mass on each of 256 levels. The end levels take the tails."""

    outputs = 2

    def __init__(self, smallest_sd: float) -> None:
        self.smallest_scale = smallest_sd * math.sqrt(3) / math.pi

    def log_density(self, decoded: Tensor, values: Tensor, observed: Tensor) -> Tensor:
        """sigmoid(a) - sigmoid(-b) is sigmoid(a) sigmoid(b) (1 - exp(-a - b)), which is stable.

        Logarithms are slow, so it takes one, using log sigmoid(a) = min(a, 0) + log sigmoid(|a|).
        """
        centre, scale = self._split(decoded)
        # A hole has both edges far away, and so all the mass.
        upper = torch.where(observed * (values < 1 - HALF_LEVEL) > 0, values + HALF_LEVEL, FAR)
        lower = torch.where(observed * (values > HALF_LEVEL) > 0, values - HALF_LEVEL, -FAR)
        a, b = (upper - centre) / scale, (centre - lower) / scale
        mass = a.abs().sigmoid() * b.abs().sigmoid() * -((lower - upper) / scale).expm1()
        return (mass.log() + torch.minimum(a, b).clamp(max=0)).sum(-1)  # a + b > 0

    def expectation(self, decoded: Tensor) -> Tensor:
        centre, scale = self._split(decoded)
        return scale * (softplus(centre / scale) - softplus((centre - 1) / scale))

    def draw(self, decoded: Tensor, uniform: Tensor) -> Tensor:
        centre, scale = self._split(decoded)
        return (centre + scale * uniform.logit()).clamp(0, 1)

    def _split(self, decoded: Tensor) -> tuple[Tensor, Tensor]:
        centre, raw_scale = decoded.chunk(2, -1)
        return centre, (raw_scale - 1).sigmoid() + self.smallest_scale
