"""Neural networks as learners: on filled rows, behind a strategy's layer, or on its draws."""

from dataclasses import dataclass

from torch import nn

from missmark.core.problem import Predictor, Problem
from missmark.learners.linear import solve_output_layer
from missmark.nn.fitting import fit_network
from missmark.nn.inputs import OneInput, as_they_are, layer_inputs
from missmark.nn.network import Inputs, NetworkPredictor


class _Network:
    async def fit(self, problem: Problem) -> Predictor:
        inputs = OneInput(as_they_are, problem.layout.width, problem.device)
        return await fit_network(problem, inputs)


@dataclass
class Mlp(_Network):
    """A multilayer perceptron."""

    hidden_units: tuple[int, ...]


class Cnn4(_Network):
    """For images: three convolutions."""


class Cnn8(_Network):
    """For images: cnn4 with four gated blocks."""


async def fit_on_inputs(
    problem: Problem, inputs: Inputs, front: nn.Module | None = None
) -> NetworkPredictor:
    """Train the problem's network on the batches of `inputs`, with any module in `front` of it."""
    fitted = await fit_network(problem, inputs, front)
    if problem.capacity == "linear":
        solve_output_layer(fitted, problem)
    return fitted


async def fit_layer(problem: Problem, layer: nn.Module) -> NetworkPredictor:
    """Train `layer(values, observed)` together with the problem's network."""
    return await fit_on_inputs(problem, *layer_inputs(problem, layer))
