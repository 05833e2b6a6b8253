"""Ridge regressions for held-out rows, each without the terms of some columns."""

import numpy as np

from missmark.data.diagnosis.terms import Terms

FOLDS = 5
PENALTY_PER_TERM = 0.25


class HeldOutRidge:
    """One inverse for each fold serves all columns, since leaving terms out only corrects it."""

    def __init__(self, terms: Terms, weights: np.ndarray, folds: np.ndarray) -> None:
        self._terms, self._weights = terms, weights
        self._rows = [np.flatnonzero(folds == fold) for fold in range(FOLDS)]
        self._x = [np.column_stack([terms.values[r], np.ones(len(r))]) for r in self._rows]
        rooted = (x * weights[r, None] ** 0.5 for x, r in zip(self._x, self._rows, strict=True))
        self._grams = [each.T @ each for each in rooted]
        count = len(terms.sources)
        self._penalty = np.diag([PENALTY_PER_TERM * count] * count + [1e-6])

    def predict(
        self, y: np.ndarray, hidden: list[tuple[int, ...]], earlier_only: bool = False
    ) -> tuple[np.ndarray, float]:
        """Each column of `y` without the terms of its `hidden` columns, and the degrees of freedom.

        A fold is predicted from all others, or from those before it, which leaves the first at 0.
        """
        products = [
            x.T @ (self._weights[rows, None] * y[rows])
            for x, rows in zip(self._x, self._rows, strict=True)
        ]
        predicted, freedom = np.zeros(y.shape), 0.0
        for fold in range(earlier_only, FOLDS):
            others = [k for k in range(fold if earlier_only else FOLDS) if k != fold]
            inverse = np.linalg.inv(sum((self._grams[k] for k in others), self._penalty))
            slopes = inverse @ np.sum([products[k] for k in others], axis=0)
            for columns in set(hidden):
                own, which = self._terms.of(columns), np.array([each == columns for each in hidden])
                pull = np.linalg.solve(inverse[np.ix_(own, own)], slopes[np.ix_(own, which)])
                slopes[:, which] -= inverse[:, own] @ pull
            predicted[self._rows[fold]] = self._x[fold] @ slopes
            freedom = len(inverse) - float(np.sum(inverse * self._penalty))
        return predicted, freedom
