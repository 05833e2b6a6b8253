"""Whether predictions mean what they say, as a summary that holds no single row."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from missmark.store.predictions import HeldOut, Predictions

MOST_BINS, FEWEST_ROWS_IN_A_BIN = 10, 20


def claims(held_out: HeldOut, predictions: Predictions) -> np.ndarray:
    """For each test row what was predicted, what happened, and its weight.

    Of two classes the second is followed, and of more the one that was predicted.
    """
    y, predicted = held_out.y("test"), held_out.predicted(predictions, "test")
    if held_out.n_classes == 2:
        predicted = predicted[:, 1]
    elif held_out.n_classes:
        y, predicted = predicted.argmax(axis=1) == y, predicted.max(axis=1)
    return np.column_stack([predicted, y, held_out.test["weight"]])


def calibration(parts: Sequence[np.ndarray]) -> dict[str, Any] | None:
    """The mean prediction and outcome in bins of equal size, and the mean gap between the two.

    Even perfect predictions leave a gap, whose expected size is `gap_by_chance`.
    """
    rows = np.concatenate(parts)
    if not (count := min(len(rows) // FEWEST_ROWS_IN_A_BIN, MOST_BINS)):
        return None
    edges = np.quantile(rows[:, 0], np.arange(1, count) / count)
    place = np.searchsorted(edges, rows[:, 0])  # equal predictions stay in one bin
    bins, gap, by_chance = [], 0.0, 0.0
    for each in np.unique(place):
        predicted, outcome, weights = rows[place == each].T
        shares, share = weights / weights.sum(), weights.sum() / rows[:, 2].sum()
        errors = outcome - predicted
        bins.append([float(shares @ predicted), float(shares @ outcome)])
        gap += share * abs(shares @ errors)
        by_chance += share * np.sqrt(
            2 / np.pi * np.square(shares * (errors - shares @ errors)).sum()
        )
    return {"bins": bins, "gap": float(gap), "gap_by_chance": float(by_chance)}
