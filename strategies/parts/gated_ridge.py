"""Ridge corrections to a prediction, where each row switches on some of many weight vectors."""

import numpy as np
from scipy import optimize, sparse, special

MOST_FLOATS = 2**24
MOST_ITERATIONS = 100
CLASS_CURVATURE = 0.1
"""A usual value of p (1 - p). It only preconditions L-BFGS, and does not move the optimum."""


def most_terms(width: int) -> int:
    return max(min(MOST_FLOATS // width**2, 5000), 1)


class GatedRidge:
    """Minimises the squared or logistic loss plus penalty / 2 times the squared weights.

    L-BFGS runs on weights whitened by each term's own Hessian. If no row has two terms, that
    solves least squares in a step or two.
    """

    def __init__(
        self,
        gates: sparse.csr_array,
        inputs: np.ndarray,
        base: np.ndarray,
        y: np.ndarray,
        penalty: float,
    ) -> None:
        classifies = base.ndim == 2
        targets = np.eye(base.shape[1])[y] if classifies else y[:, None]
        by_term, width = gates.tocsc(), inputs.shape[1]
        whiten = np.empty((gates.shape[1], width, width))
        for term, rows in enumerate(np.split(by_term.indices, by_term.indptr[1:-1])):
            hessian = inputs[rows].T @ inputs[rows] * (CLASS_CURVATURE if classifies else 1)
            whiten[term] = np.linalg.inv(np.linalg.cholesky(hessian + penalty * np.eye(width))).T
        shape = len(whiten), width, targets.shape[1]

        def objective(whitened: np.ndarray) -> tuple[float, np.ndarray]:
            self.weights = whiten @ whitened.reshape(shape)
            scores = self._scores(gates, inputs, base)
            if classifies:
                logs = special.log_softmax(scores, axis=1)
                loss, errors = -np.vdot(targets, logs), np.exp(logs) - targets
            else:
                errors = scores - targets
                loss = np.vdot(errors, errors) / 2
            gradient = np.stack([gates.T @ (inputs * error[:, None]) for error in errors.T], -1)
            gradient += penalty * self.weights
            return loss + penalty * np.vdot(self.weights, self.weights) / 2, (
                whiten.mT @ gradient
            ).ravel()

        options = {"maxiter": MOST_ITERATIONS, "ftol": 1e-6 if classifies else 1e-8}
        start = np.zeros(np.prod(shape))
        found = optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
        self.weights = whiten @ found.x.reshape(shape)

    def predict(self, gates: sparse.csr_array, inputs: np.ndarray, base: np.ndarray) -> np.ndarray:
        scores = self._scores(gates, inputs, base)
        return special.softmax(scores, axis=1) if base.ndim == 2 else scores[:, 0]

    def _scores(self, gates: sparse.csr_array, inputs: np.ndarray, base: np.ndarray) -> np.ndarray:
        offset = np.log(base.clip(1e-12)) if base.ndim == 2 else base[:, None]
        outputs = np.moveaxis(self.weights, -1, 0)
        return offset + np.column_stack([np.einsum("rf,rf->r", gates @ w, inputs) for w in outputs])
