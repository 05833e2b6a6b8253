"""A first layer that takes its expectation under a Gaussian mixture (Smieja et al. 2018).

For a ReLU unit (w, b) and a diagonal component (p_i, m_i, v_i), learned by the supervised loss:

    r_i ~ p_i prod_o N(x_j; m_ij, v_ij + gamma)     A_i = b + w . (x filled with m_i)
    B_i = sqrt(sum_m w_j^2 v_ij)        activation = sum_i r_i (B_i phi(A_i/B_i) + A_i Phi(A_i/B_i))

Differences: the shared trainer and its standardised inputs. At capacity `linear` there is no unit,
and the expectation is that of the row itself.
"""

import math
import warnings
from dataclasses import dataclass, replace

import numpy as np
import torch
from pydantic import PositiveInt
from sklearn.mixture import GaussianMixture
from torch import Tensor, nn

from missmark.core.problem import Predictor, Problem
from missmark.learners.network import fit_layer
from missmark.nn.network import as_tensor

MOST_STARTING_ROWS = 5000


@dataclass
class GmmLayer:
    """The first layer's expected activation, under a learned Gaussian mixture."""

    components: PositiveInt = 3

    async def fit(self, problem: Problem) -> Predictor:
        rows = np.nan_to_num(problem.layout.expand(problem.train.x[:MOST_STARTING_ROWS]))
        start = GaussianMixture(
            self.components, covariance_type="diag", reg_covar=0.01, random_state=problem.seed
        )
        with warnings.catch_warnings(action="ignore"):  # a rough start is enough
            start.fit(rows)
        units, later = problem.hidden_units[:1], problem.hidden_units[1:]
        layer = ExpectedLayer(start.weights_, start.means_, start.covariances_, *units)
        learner = problem.learner and problem.learner.with_settings(hidden_units=later)
        return await fit_layer(replace(problem, learner=learner), layer)


class ExpectedLayer(nn.Module):
    def __init__(
        self, weights: np.ndarray, means: np.ndarray, variances: np.ndarray, units: int = 0
    ) -> None:
        super().__init__()
        self.log_weights = nn.Parameter(as_tensor(np.log(weights))[:, None])
        self.means = nn.Parameter(as_tensor(means)[:, None])
        self.log_variances = nn.Parameter(as_tensor(np.log(variances))[:, None])
        self.log_gamma = nn.Parameter(torch.full((1,), -1.0))
        self.linear = nn.Linear(means.shape[1], units) if units else None
        self.floats_per_row = 3 * len(weights) * (means.shape[1] + units)

    def forward(self, values: Tensor, observed: Tensor) -> Tensor:
        variances, holes = self.log_variances.exp(), 1 - observed
        widened = variances + self.log_gamma.exp()
        surprise = ((values - self.means).square() / widened + widened.log()) * observed / 2
        responsibilities = (self.log_weights - surprise.sum(-1)).softmax(0)[..., None]
        expected = values + holes * self.means
        if self.linear:
            spread = (holes * variances) @ self.linear.weight.square().T
            expected = expected_relu(self.linear(expected), (spread + 1e-12).sqrt())
        return (responsibilities * expected).sum(0)


def expected_relu(mean: Tensor, sd: Tensor) -> Tensor:
    ratio = (mean / sd).clamp(-8, 8)
    density = (-ratio.square() / 2).exp() / math.sqrt(2 * math.pi)
    return sd * density + mean * torch.special.ndtr(ratio)
