"""The capacity `linear`: least squares, or logistic regression with scikit-learn's penalty.

It is solved in the same way whatever comes before it. A strategy's own layer is first trained by
Adam together with a linear output, which is then solved afresh on what the layer gives.
"""

from typing import Any

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression, Ridge

from missmark.core.problem import Predictor, Problem
from missmark.learners.estimator import SklearnModel
from missmark.nn.heads import GaussianHead
from missmark.nn.network import NetworkPredictor, as_tensor

TIE_BREAKING_PENALTY = 1e-6
"""Picks the least-norm solution among collinear columns, and changes nothing else."""
MOST_EM_STEPS = 10
LEAST_EM_GAIN = 1e-3
"""EM stops when the mean log-likelihood of a row gains less than this."""
MOST_DESIGN_FLOATS = 2**23
FEWEST_DRAWS = 8


class Linear:
    """Least squares, or logistic regression."""

    async def fit(self, problem: Problem) -> Predictor:
        train = problem.train
        return fit_linear(train.x, train.y, problem.n_classes, train.weights)


def fit_linear(
    x: np.ndarray, y: np.ndarray, n_classes: int, weights: np.ndarray | None = None
) -> SklearnModel:
    model = _solver(n_classes).fit(x, y, sample_weight=weights)
    predictor = SklearnModel(model, n_classes)
    predictor.n_parameters = model.coef_.size + np.size(model.intercept_)
    return predictor


def _solver(n_classes: int) -> Any:
    if n_classes:
        return LogisticRegression(max_iter=1000, warm_start=True)
    return Ridge(TIE_BREAKING_PENALTY)


@torch.no_grad()
def solve_output_layer(fitted: NetworkPredictor, problem: Problem) -> None:
    """Replace the linear output that Adam left with the exact one.

    With K draws of a row, EM maximises log sum_k r_k p(y | x_k): each step weighs a draw by its
    share of that sum. With one input a row, or on complete rows, the first step is `fit_linear`.
    """
    network, y = fitted.network, problem.train.y
    if isinstance(network.head, GaussianHead) and network.head.raw_sd is None:
        return  # with an sd predicted for each row, least squares is not the optimum
    draws = max(MOST_DESIGN_FLOATS // (len(y) * fitted.inputs.width), FEWEST_DRAWS)
    x, log_weights = fitted.body_inputs(problem.train.x, draws)
    labels = as_tensor(y, x.device)
    # A row whose draws are all equal enters once.
    varies = (x != x[0]).any(-1).any(0).cpu().numpy()
    draw, row = np.nonzero(varies | (np.arange(len(x)) == 0)[:, None])
    design, model = x.cpu().numpy()[draw, row].astype(float), _solver(problem.n_classes)
    weights = np.ones(len(y)) if problem.train.weights is None else problem.train.weights
    reached = -np.inf
    for _ in range(MOST_EM_STEPS if varies.any() else 1):
        joint = network.head.log_likelihood(network.outputs(x), labels) + log_weights
        before, reached = reached, np.average(joint.logsumexp(0).cpu().numpy(), weights=weights)
        if reached - before < LEAST_EM_GAIN:
            break
        shares = weights[row] * np.where(
            varies[row], joint.softmax(0).cpu().numpy()[draw, row], 1.0
        )
        model.fit(design, y[row], sample_weight=shares)
        _install(model, fitted, problem.n_classes)
        if isinstance(network.head, GaussianHead):
            errors = np.square(y[row] - model.predict(design))
            network.head.set_sd(float(np.sqrt(np.average(errors, weights=shares))))


def _install(model: Any, fitted: NetworkPredictor, n_classes: int) -> None:
    """Copy the solver's coefficients into the network."""
    weight, bias = fitted.network.body.parameters()
    outputs = [0]
    if n_classes:
        # A class with no training row gets no probability. Of two, the first has the logit 0.
        weight.zero_()
        bias.fill_(-1e4)
        bias[model.classes_.tolist()] = 0
        outputs = model.classes_[-len(model.coef_) :].tolist()
    weight[outputs] = as_tensor(np.atleast_2d(model.coef_), weight.device)
    bias[outputs, 0] = as_tensor(np.atleast_1d(model.intercept_), bias.device)
