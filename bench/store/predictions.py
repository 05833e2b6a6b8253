"""Each cell's predictions for its validation and test rows, as the store keeps them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from missmark.core.metrics import SCORERS, task_scores

PARTS = ("validation", "test")
NUMBER = np.dtype("<f4")
"""Predictions are kept in single precision, and a regression's on the standardised scale."""
HELD_OUT_ROW = np.dtype([("row", "<u4"), ("y", "<f8"), ("weight", "<f8"), ("incomplete", "?")])


class RowNames(NamedTuple):
    """How a data set's rows and classes are known to the user."""

    row_numbers: np.ndarray | None
    classes: tuple[object, ...]


class Predictions(NamedTuple):
    """One cell's predictions, as `NUMBER`s: for each row a mean, or each class's probability."""

    validation: bytes
    test: bytes


@dataclass(frozen=True)
class HeldOut:
    """A trial's validation and test rows, which is all it takes to score its cells."""

    validation: np.ndarray
    test: np.ndarray
    """Both arrays hold `HELD_OUT_ROW` records."""
    n_classes: int
    centre: float
    scale: float

    def predicted(self, predictions: Predictions, part: str) -> np.ndarray:
        """Unpack the predictions for the "validation" or "test" rows, in the target's own units."""
        values = np.frombuffer(getattr(predictions, part), NUMBER).astype(float)
        if self.n_classes:
            return values.reshape(-1, self.n_classes)
        return values * self.scale + self.centre

    def y(self, part: str) -> np.ndarray:
        values = getattr(self, part)["y"]
        return values.astype(np.int64 if self.n_classes else float)

    def subsets(self) -> dict[str, np.ndarray]:
        """The test rows for each suffix of a score's name, such as `_complete`, if it has any."""
        incomplete = self.test["incomplete"]
        rows = {"": np.ones_like(incomplete), "_incomplete": incomplete, "_complete": ~incomplete}
        return {ending: chosen for ending, chosen in rows.items() if chosen.any()}

    def validation_score(self, predictions: Predictions, metric: str) -> float:
        predicted = self.predicted(predictions, "validation")
        return SCORERS[metric](self.y("validation"), predicted, self.validation["weight"])

    def scores(self, predictions: Predictions, metric: str) -> dict[str, float]:
        """Every score of point predictions, and the ranking metric on the validation rows."""
        row = {"val_score": self.validation_score(predictions, metric)}
        y, predicted = self.y("test"), self.predicted(predictions, "test")
        for ending, rows in self.subsets().items():
            scores = task_scores(y[rows], predicted[rows], self.test["weight"][rows])
            row |= {name + ending: value for name, value in scores.items()}
        return row


def packed(validation: np.ndarray, test: np.ndarray) -> Predictions:
    largest = np.finfo(NUMBER).max
    parts = (part.clip(-largest, largest).astype(NUMBER).tobytes() for part in (validation, test))
    return Predictions(*parts)
