"""One Gaussian, fitted to incomplete rows by EM (Dempster et al. 1977).

E: complete each row with its conditional mean. M: take the mean and covariance of those rows, and
add each row's conditional covariance. One pseudo-row of unit variance keeps the estimate sound for
wide tables and one-hot blocks. Under MAR and Gaussian features the predictor is Bayes optimal.
"""

from dataclasses import dataclass

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from scipy.special import softmax

from missmark.core.gaussian import IncompleteRows, condition


@dataclass
class GaussianFit:
    iterations: PositiveInt = 300
    tolerance: PositiveFloat = 1e-5
    """EM stops when the log-likelihood of an observed cell changes by less than this."""
    prior_rows: NonNegativeFloat = 1.0

    def estimate(self, x: np.ndarray) -> None:
        rows, (n, d) = IncompleteRows(x), x.shape
        self.mean_, self.covariance_ = np.zeros(d), np.eye(d)
        self.log_likelihoods_: list[float] = []
        enough = self.tolerance * np.count_nonzero(~np.isnan(x))
        for _ in range(self.iterations):
            expected = rows.condition(self.mean_, self.covariance_)
            self.mean_ = expected.completed.mean(axis=0)
            centred = expected.completed - self.mean_
            scatter = centred.T @ centred + expected.covariance_sum + self.prior_rows * np.eye(d)
            self.covariance_ = scatter / (n + self.prior_rows)
            self.log_likelihoods_.append(expected.log_likelihood)
            if len(self.log_likelihoods_) > 1 and np.ptp(self.log_likelihoods_[-2:]) < enough:
                break


class GaussianImputer(GaussianFit):
    """Conditional means under a Gaussian fitted by EM."""

    def fit(self, x: np.ndarray) -> None:
        self.estimate(x)

    def transform(self, x: np.ndarray) -> np.ndarray:
        return condition(x, self.mean_, self.covariance_).completed


class GaussianEm(GaussianFit):
    """E[y | observed] under a joint Gaussian; linear discriminant analysis for classes."""

    def fit(self, x: np.ndarray, y: np.ndarray, n_classes: int) -> None:
        if not n_classes:
            self.estimate(np.column_stack([x, y]))
            return
        self.classes_, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
        self.log_priors_ = np.log(counts / len(y))
        self.estimate(np.column_stack([x, np.eye(len(counts))[codes]]))

    def predict(self, x: np.ndarray) -> np.ndarray:
        joint = np.column_stack([x, np.full(len(x), np.nan)])
        return condition(joint, self.mean_, self.covariance_).completed[:, -1]

    def predict_proba(self, x: np.ndarray) -> np.ndarray:
        d, count = x.shape[1], len(self.classes_)
        labels = np.column_stack([np.full((count, d), np.nan), np.eye(count)])
        by_class = condition(labels, self.mean_, self.covariance_)
        within, rows = by_class.covariance_sum[:d, :d] / count, IncompleteRows(x)
        fits = [rows.condition(mean, within).log_likelihoods for mean in by_class.completed[:, :d]]
        return softmax(np.column_stack(fits) + self.log_priors_, axis=1)
