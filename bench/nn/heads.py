"""The last step of a network: from K weighted outputs a row to a likelihood and a prediction.

Outputs are features by draws by rows; weights are draws by rows, and sum to one over the draws.
"""

import math
from typing import Any

import torch
from torch import Tensor, nn

from missmark.core.prediction import Mixture, Prediction
from missmark.core.problem import Problem

SMALLEST_SD = 0.01
"""In sds of the target. Tied targets would otherwise drive the likelihood to infinity."""


def normal_log_density(x: Tensor, mean: Tensor, sd: Tensor) -> Tensor:
    return _NormalLogDensity.apply(x, mean, sd)


class _NormalLogDensity(torch.autograd.Function):
    """Its gradient in closed form takes a third of the operations that autograd would use."""

    @staticmethod
    def forward(context: Any, x: Tensor, mean: Tensor, sd: Tensor) -> Tensor:
        z = (x - mean).div_(sd)
        context.save_for_backward(z, sd)
        at_mean = -math.log(2 * math.pi) / 2 - sd.log()
        return torch.addcmul(at_mean, z, z, value=-0.5)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        z, sd = context.saved_tensors
        scaled = gradient / sd
        of_mean = scaled * z
        return -of_mean if context.needs_input_grad[0] else None, of_mean, of_mean * z - scaled


class GaussianHead(nn.Module):
    """The first output is the mean. The sd is a second output, or one number for all rows."""

    def __init__(self, predicts_sd: bool) -> None:
        super().__init__()
        self.width = 1 + predicts_sd
        self.raw_sd = None if predicts_sd else nn.Parameter(torch.zeros(1, 1))

    def log_likelihood(self, outputs: Tensor, y: Tensor) -> Tensor:
        mean, sd = self._moments(outputs)
        return normal_log_density(y.unsqueeze(-2), mean, sd)

    def point(self, outputs: Tensor, weights: Tensor) -> Tensor:
        return (weights * self._moments(outputs)[0]).sum(-2)

    def prediction(self, outputs: Tensor, weights: Tensor) -> Prediction:
        parts = torch.broadcast_tensors(weights, *self._moments(outputs))
        return Mixture(*(part.T.cpu().numpy() for part in parts))

    def set_sd(self, sd: float) -> None:
        """Of a head with one sd for all rows, as nearly as `SMALLEST_SD` allows."""
        assert self.raw_sd is not None
        self.raw_sd.data.fill_(math.log(max(sd - SMALLEST_SD, 1e-6)))

    def _moments(self, outputs: Tensor) -> tuple[Tensor, Tensor]:
        if self.raw_sd is not None:
            return outputs.squeeze(-3), self.raw_sd.exp() + SMALLEST_SD
        mean, raw_sd = outputs.unbind(-3)
        return mean, raw_sd.clamp(max=10).exp() + SMALLEST_SD


class SoftmaxHead(nn.Module):
    """The outputs are logits. With `learns_scale`, one learned number multiplies them all.

    That number does for classes what the Gaussian head's sd does for numbers. Without it, only
    large weights make a confident prediction, so a prior strong enough for a noisy table leaves
    the network timid on a clean one.
    """

    def __init__(self, n_classes: int, learns_scale: bool = False) -> None:
        super().__init__()
        self.width = n_classes
        self.log_scale = nn.Parameter(torch.zeros(1, 1, 1)) if learns_scale else None

    def log_likelihood(self, outputs: Tensor, y: Tensor) -> Tensor:
        labels = y[..., None, None, :].expand(*y.shape[:-1], 1, outputs.shape[-2], -1)
        return self._logits(outputs).log_softmax(-3).gather(-3, labels).squeeze(-3)

    def point(self, outputs: Tensor, weights: Tensor) -> Tensor:
        return (weights.unsqueeze(-3) * self._logits(outputs).softmax(-3)).sum(-2)

    def prediction(self, outputs: Tensor, weights: Tensor) -> Prediction:
        return self.point(outputs.double(), weights.double()).T.cpu().numpy()

    def _logits(self, outputs: Tensor) -> Tensor:
        return outputs if self.log_scale is None else outputs * self.log_scale.exp()


Head = GaussianHead | SoftmaxHead


def head_for(problem: Problem, learns_scale: bool = False) -> Head:
    if problem.n_classes:
        return SoftmaxHead(problem.n_classes, learns_scale)
    return GaussianHead(problem.training.noise == "predicted")
