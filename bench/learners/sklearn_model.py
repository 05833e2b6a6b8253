"""A fitted scikit-learn model as a predictor."""

from typing import Any

import numpy as np

from missmark.core.problem import Predictor


class SklearnModel(Predictor):
    def __init__(self, model: Any, n_classes: int) -> None:
        self.model, self._n_classes = model, n_classes

    def predict(self, x: np.ndarray) -> np.ndarray:
        if not self._n_classes:
            mean = np.asarray(self.model.predict(x))
            return mean[:, 0] if mean.shape[1:] == (1,) else mean
        return self.over_all_classes(np.asarray(self.model.predict_proba(x)))

    def over_all_classes(self, probabilities: np.ndarray) -> np.ndarray:
        """A class with no training row gets no column from the model, and zero here."""
        seen = getattr(self.model, "classes_", None)
        if seen is None or probabilities.shape[1:] == (self._n_classes,):
            return probabilities
        full = np.zeros((len(probabilities), self._n_classes))
        full[:, np.asarray(seen, int)] = probabilities
        return full
