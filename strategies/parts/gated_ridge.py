"""Ridge corrections to a prediction, where each row switches on some of many weight vectors."""

import numpy as np
from scipy import optimize, sparse, special

MOST_FLOATS = 2**24
MOST_ITERATIONS = 100
LEAST_GAIN = 1e-5
"""L-BFGS stops when a step gains less than about this share of the base prediction's loss."""
DENSE_SHARE = 0.1
"""With more of the gates open than this, a dense product is faster than a sparse one."""
CLASS_CURVATURE = 0.1
"""A usual value of p (1 - p). It only preconditions L-BFGS, and does not move the optimum."""


def most_terms(width: int) -> int:
    return max(min(MOST_FLOATS // width**2, 5000), 1)


class GatedRidge:
    """Minimises the squared or logistic loss plus penalty / 2 times the squared weights.

    The weights are outputs by terms by inputs. L-BFGS runs on a whitened form of them.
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
        curvature = CLASS_CURVATURE if classifies else 1
        overlaps = gates.nnz > 0 and gates.sum(axis=1).max() > 1
        whiten = (_SharedInputs if overlaps else _OwnInputs)(gates, inputs, curvature, penalty)
        shape, gates = (targets.shape[1], gates.shape[1], inputs.shape[1]), _fastest(gates)

        def objective(whitened: np.ndarray) -> tuple[float, np.ndarray]:
            self.weights = whiten.weights(whitened.reshape(shape))
            scores = self._scores(gates, inputs, base)
            if classifies:
                logs = special.log_softmax(scores, axis=1)
                loss, errors = -np.vdot(targets, logs), np.exp(logs) - targets
            else:
                errors = scores - targets
                loss = np.vdot(errors, errors) / 2
            gradient = np.stack([gates.T @ (inputs * error[:, None]) for error in errors.T])
            gradient += penalty * self.weights
            loss += penalty * np.vdot(self.weights, self.weights) / 2
            return loss, whiten.gradient(gradient).ravel()

        start = np.zeros(np.prod(shape))
        base_loss, _ = objective(start)

        def raised(whitened: np.ndarray) -> tuple[float, np.ndarray]:
            """L-BFGS measures a gain against the loss, which a small penalty takes to zero."""
            loss, gradient = objective(whitened)
            return base_loss + loss, gradient

        options = {"maxiter": MOST_ITERATIONS, "ftol": LEAST_GAIN}
        found = optimize.minimize(raised, start, jac=True, method="L-BFGS-B", options=options)
        self.weights = whiten.weights(found.x.reshape(shape))

    def predict(self, gates: sparse.csr_array, inputs: np.ndarray, base: np.ndarray) -> np.ndarray:
        scores = self._scores(gates, inputs, base)
        return special.softmax(scores, axis=1) if base.ndim == 2 else scores[:, 0]

    def _scores(self, gates: sparse.csr_array, inputs: np.ndarray, base: np.ndarray) -> np.ndarray:
        offset = np.log(base.clip(1e-12)) if base.ndim == 2 else base[:, None]
        corrections = [np.einsum("rf,rf->r", gates @ each, inputs) for each in self.weights]
        return offset + np.column_stack(corrections)


class _OwnInputs:
    """Whitens each term by its own Hessian. If no row has two terms, least squares takes a step."""

    def __init__(
        self, gates: sparse.csr_array, inputs: np.ndarray, curvature: float, penalty: float
    ) -> None:
        by_term, width = gates.tocsc(), inputs.shape[1]
        self._roots = np.empty((gates.shape[1], width, width))
        for term, rows in enumerate(np.split(by_term.indices, by_term.indptr[1:-1])):
            hessian = curvature * inputs[rows].T @ inputs[rows] + penalty * np.eye(width)
            self._roots[term] = np.linalg.inv(np.linalg.cholesky(hessian))

    def weights(self, whitened: np.ndarray) -> np.ndarray:
        return (whitened.swapaxes(0, 1) @ self._roots).swapaxes(0, 1)

    def gradient(self, of_weights: np.ndarray) -> np.ndarray:
        return (of_weights.swapaxes(0, 1) @ self._roots.mT).swapaxes(0, 1)


class _SharedInputs:
    """Whitens as if gates and inputs were independent, when the Hessian is the Kronecker product
    of their second moments. Unlike `_OwnInputs`, that allows for terms that share their rows."""

    def __init__(
        self, gates: sparse.csr_array, inputs: np.ndarray, curvature: float, penalty: float
    ) -> None:
        gates = _fastest(gates)
        together = gates.T @ gates
        of_terms, self._terms = np.linalg.eigh(sparse.csr_array(together).toarray())
        of_inputs, self._inputs = np.linalg.eigh(inputs.T @ inputs / len(inputs))
        self._scales = (curvature * np.abs(np.outer(of_terms, of_inputs)) + penalty) ** -0.5

    def weights(self, whitened: np.ndarray) -> np.ndarray:
        return self._terms @ (whitened * self._scales) @ self._inputs.T

    def gradient(self, of_weights: np.ndarray) -> np.ndarray:
        return self._terms.T @ of_weights @ self._inputs * self._scales


def _fastest(gates: sparse.csr_array) -> sparse.csr_array | np.ndarray:
    return gates.toarray() if gates.nnz > DENSE_SHARE * np.prod(gates.shape) else gates
