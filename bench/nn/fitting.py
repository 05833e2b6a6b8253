"""Build the predicting network for a problem, and have it trained."""

import copy
import math
from dataclasses import replace

import torch
from torch import Tensor, nn

from missmark.core.errors import InputError, Unsupported
from missmark.core.problem import Problem
from missmark.nn.cnn import GATED_BLOCKS, Cnn
from missmark.nn.heads import head_for
from missmark.nn.inputs import LayerFront
from missmark.nn.modules import Mlp, Plain
from missmark.nn.network import Inputs, Network, NetworkPredictor, as_tensor, take
from missmark.nn.spec import BatchSource, Schedule, TrainingSpec, train

MOST_ATTEMPTS = 3
LEAST_SKILL = 0.01
"""A network that does not beat a constant by this share starts again from other weights."""
MOST_ROWS_OF_A_SMALL_TABLE = 2048


async def fit_network(
    problem: Problem, inputs: Inputs, front: nn.Module | None = None, body: Plain | None = None
) -> NetworkPredictor:
    """Train `front` and the problem's network, or `body` in that network's place."""
    if problem.training.hiding and not isinstance(front, LayerFront):
        raise Unsupported("`hiding` is for strategies that are an input layer, such as learnable")
    constant_loss = problem.validation_loss(problem.constant_prediction())
    attempts = []
    for attempt in range(MOST_ATTEMPTS):
        fresh = copy.deepcopy((front, body))
        predictor = await _attempt(
            replace(problem, seed=problem.seed + 1000 * attempt), inputs, *fresh
        )
        assert predictor.history
        attempts.append((min(predictor.history.validation), predictor))
        # A narrow network can settle on ignoring its input, which says nothing of the strategy.
        if predictor.history.hit_step_limit or attempts[-1][0] < (1 - LEAST_SKILL) * constant_loss:
            break
    return min(attempts, key=lambda pair: pair[0])[1]


async def _attempt(
    problem: Problem, inputs: Inputs, front: nn.Module | None, body: Plain | None
) -> NetworkPredictor:
    # Strategies start from the same weights, which takes that luck out of their differences.
    torch.default_generator.manual_seed(problem.seed)
    head = head_for(problem, _learns_scale(problem))
    if body and body.width != head.width:
        wanted = (
            "one logit a class"
            if problem.n_classes
            else "the mean"
            if head.width == 1
            else "mean and log sd"
        )
        raise InputError(f"the network has {body.width} outputs and needs {head.width}: {wanted}")
    own_body, floats = _body(problem, inputs.width, head.width)
    weighs_rows = problem.train.weights is not None
    network = Network(front, body or own_body, head, weighs_rows).to(problem.device)
    floats_per_draw = floats + getattr(front, "floats_per_draw", 0)
    spec = TrainingSpec(
        network,
        train=_labelled(inputs, problem),
        validation=BatchSource(
            len(problem.validation.y), inputs.batches(problem.validation.x, "check")
        ),
        score=problem.validation_loss,
        schedule=_schedule(problem),
        seed=problem.seed,
        floats_per_row=floats_per_draw * inputs.draws("train"),
    )
    predictor = NetworkPredictor(network, inputs, floats_per_draw, problem.seed)
    predictor.history = await train(spec)
    return predictor


def _body(problem: Problem, inputs: int, outputs: int) -> tuple[Mlp | Plain, int]:
    """The capacity's network, and roughly how many activations it has."""
    capacity, image, activation = (
        problem.capacity,
        problem.layout.image,
        problem.training.activation,
    )
    if capacity not in GATED_BLOCKS:
        widths = [inputs, *problem.hidden_units, outputs]
        return Mlp(widths, activation, _input_scales(problem, inputs)), sum(widths)
    assert image
    if inputs % image.pixels:
        raise Unsupported(f"{capacity} takes whole channels of {image.pixels} pixels, not {inputs}")
    cnn = Cnn(capacity, image._replace(channels=inputs // image.pixels), outputs, activation)
    return Plain(cnn, torch.zeros(1, inputs)), inputs + cnn.floats_per_row


def _input_scales(problem: Problem, inputs: int) -> Tensor | None:
    """A row's pattern of holes nearly identifies it, so a network can learn its label by heart."""
    if not (problem.n_flags and problem.hidden_units):
        return None
    is_flag = torch.arange(inputs) >= inputs - problem.n_flags
    return torch.where(is_flag, problem.training.flag_scale, 1.0)


def _labelled(inputs: Inputs, problem: Problem) -> BatchSource:
    rows, batches = problem.train, inputs.batches(problem.train.x, "train")
    y = as_tensor(rows.y, problem.device)
    weights = [] if rows.weights is None else [as_tensor(rows.weights, problem.device)]

    def labelled(taken: Tensor, generator: torch.Generator) -> tuple[Tensor, ...]:
        return take(y, taken), *batches(taken, generator), *(take(each, taken) for each in weights)

    return BatchSource(len(y), labelled)


def rounded_rows(problem: Problem) -> int:
    """To the nearest power of two, so that splits that differ by a row still stack."""
    return 2 ** round(math.log2(len(problem.train.y)))


def _learns_scale(problem: Problem) -> bool:
    """Only small tables feel the prior, and `linear` must remain logistic regression."""
    small_table = rounded_rows(problem) <= MOST_ROWS_OF_A_SMALL_TABLE and not problem.layout.image
    return small_table and problem.n_classes > 0 and problem.capacity != "linear"


def _schedule(problem: Problem) -> Schedule:
    """Long tables are checked less often, so that patience spans several passes over them."""
    training, rows = problem.training, rounded_rows(problem)
    stretch = max(rows // (64 * training.batch), 1)
    usual = (9 if _learns_scale(problem) else 3) * min(512 / rows, 1)
    penalty = usual if training.penalty is None else training.penalty
    return Schedule(
        rate=training.rate,
        batch=training.batch,
        max_steps=training.max_steps or 10_000 * stretch,
        check_every=25 if rows <= 4 * training.batch else 50 * stretch,
        patience=training.patience,
        decay=penalty / rows,
    )
