"""Score fitted strategies on test rows whose holes have changed. Nothing is fitted again."""

import math
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from missmark.core.hashing import derive_rng
from missmark.core.metrics import METRICS, SCORERS
from missmark.core.prediction import checked_point
from missmark.core.problem import Predictor
from missmark.core.requests import Transform
from missmark.data.diagnosis.relevance import by_relevance
from missmark.data.table import Sample, by_source
from missmark.data.trials.encoding import frozen
from missmark.data.trials.trial import Trial

MOST_COLUMNS = 40
FEWEST_ROWS, MOST_ROWS = 100, 2_000
MOST_CELLS = 2_000_000
"""How many table cells one strategy and learner may be given, over all scenarios and splits."""
CELLS_AT_ONCE = 2**16
"""Table cells in one call to `predict`. A strategy may hold hundreds of completions of each."""
LEAST_EFFECTIVE_SHARE = 0.2
"""A reweighting that keeps less than this share of the effective sample size is too noisy."""


@dataclass(frozen=True, eq=False)
class OutagePlan:
    """The trials, test rows and columns that the scenarios use, the same for every strategy."""

    mask: str
    splits: int
    rows: int
    """How many test rows to take from each split."""
    columns: dict[str, list[int]]
    """The columns to lose, each with the places of its features."""


def plan_outages(sample: Sample, mask: str, most_splits: int) -> OutagePlan:
    """Take the first splits that hold enough test rows, and a wide table's most useful columns."""
    columns = by_source(sample.columns)
    if len(columns) > MOST_COLUMNS:
        ranks = np.argsort(by_relevance(sample, sample.train))
        useful = sorted(columns, key=lambda name: ranks[columns[name]].min())[:MOST_COLUMNS]
        columns = {name: places for name, places in columns.items() if name in useful}
    affordable = MOST_CELLS // ((len(columns) + 3) * len(sample.columns))
    rows = min(max(affordable, FEWEST_ROWS), MOST_ROWS)
    splits = min(math.ceil(rows / len(sample.test)), most_splits)
    return OutagePlan(mask, splits, math.ceil(rows / splits), columns)


class Scenarios:
    """One trial's test rows: as they are, with more holes, with fewer, and without each column."""

    def __init__(self, trial: Trial, plan: OutagePlan) -> None:
        self._trial, sample, rng = trial, trial.sample, derive_rng("outages", trial.seed)
        places = np.sort(rng.permutation(len(sample.test))[: plan.rows])
        rows, x = sample.test[places], trial.masked.test_x[places]
        self._y, holes = sample.y[rows], np.isnan(x)
        weights = np.ones(len(rows)) if sample.weights is None else sample.weights[rows]

        # Another row's holes are laid over each row's own, so columns still go missing together.
        more = np.where(holes[rng.permutation(len(x))], np.nan, x)
        fewer_weights: np.ndarray | None
        if restores := bool(trial.holes.hidden.any()):
            restored = trial.holes.hidden[rows] & (rng.random(x.shape) < 0.5)
            fewer = np.where(restored, trial.masked.encoder.encode(sample.x[rows]), x)
            fewer_weights = weights
        else:
            fewer, fewer_weights = x, halving_weights(holes.sum(axis=1), weights)
        features = np.arange(x.shape[1])
        lost = [np.where(np.isin(features, own), np.nan, x) for own in plan.columns.values()]
        self._weights = [weights, weights, fewer_weights, *[weights] * len(lost)]
        stacked, size = np.vstack([x, more, fewer, *lost]), max(CELLS_AT_ONCE // x.shape[1], 1)
        # A row that already lacks the lost column, or has no hole to restore, is predicted once.
        cases, each_row = stacked.reshape(-1, *x.shape), np.arange(len(stacked))
        repeated = ((cases == x) | (np.isnan(cases) & holes)).all(axis=2).ravel()
        repeated[: len(x)] = False
        self._predicted_at = np.where(repeated, each_row % len(x), np.cumsum(~repeated) - 1)
        stacked = stacked[~repeated]
        self._chunks = [frozen(stacked[i : i + size]) for i in range(0, len(stacked), size)]
        self._about = {
            "rows": len(rows),
            "columns": list(plan.columns),
            "fewer_by": "restoring" if restores else "reweighting",
            "shares": [
                None if w is None else _short(np.average(np.isnan(each).mean(axis=1), weights=w))
                for each, w in zip((x, more, fewer), self._weights, strict=False)
            ],
        }

    def scores(
        self,
        predictors: Sequence[Predictor],
        fills: Sequence[Transform[Any]],
        samplers: Sequence[Transform[Any]],
    ) -> list[dict[str, Any]]:
        """For each predictor, its scores; or why it could not predict.

        The `fills` remember the scenarios for good, and the `samplers` one chunk at a time.
        """
        n_classes = len(self._trial.sample.classes)
        parts: list[list[np.ndarray]] = [[] for _ in predictors]
        failures: dict[int, dict[str, Any]] = {}
        for x in self._chunks:
            with ExitStack() as stack:
                for sampler in samplers:
                    stack.enter_context(sampler.reusing(x))
                for fill in fills:
                    with suppress(Exception, SystemExit):  # its predictors will report it
                        fill.remember(x)
                for n, predictor in enumerate(predictors):
                    try:
                        if n not in failures:
                            parts[n].append(checked_point(predictor.predict(x), len(x), n_classes))
                    except (Exception, SystemExit) as error:
                        failures[n] = {"failure": f"{type(error).__name__}: {error!s:.200}"}
        return [self._about | (failures.get(n) or self._scored(own)) for n, own in enumerate(parts)]

    def _scored(self, parts: list[np.ndarray]) -> dict[str, Any]:
        """For each metric, a score in each scenario."""
        n_classes = len(self._trial.sample.classes)
        predicted = self._trial.masked.target.decode(np.concatenate(parts))
        points = np.split(predicted[self._predicted_at], len(self._weights))
        familiar = {0: "r2", 2: "auc"}.get(n_classes, "accuracy")
        default = METRICS[self._trial.masked.problem.task][0]
        scores = {
            metric: [
                None if weights is None else _short(SCORERS[metric](self._y, point, weights))
                for point, weights in zip(points, self._weights, strict=True)
            ]
            for metric in dict.fromkeys([self._trial.metric, default, familiar])
        }
        return {"scores": scores}


def halving_weights(holes: np.ndarray, weights: np.ndarray) -> np.ndarray | None:
    """Row weights that halve the mean count of holes; None if they would have to be too uneven.

    Each hole multiplies its row's weight by the same factor: the least change in relative entropy.
    """
    from scipy.optimize import brentq  # slow to import, and the driver only plans

    half = np.average(holes, weights=weights) / 2
    if holes.min() >= half:
        return None

    def tilted(factor: float) -> np.ndarray:
        return weights * factor ** (holes - holes.min())

    halving = tilted(brentq(lambda factor: np.average(holes, weights=tilted(factor)) - half, 0, 1))
    enough = _effective_rows(halving) >= LEAST_EFFECTIVE_SHARE * _effective_rows(weights)
    return halving.clip(1e-12 * halving.max()) if enough else None


def _effective_rows(weights: np.ndarray) -> float:
    return float(weights.sum() ** 2 / np.square(weights).sum())


def _short(value: float) -> float | None:
    """To six digits, which keeps the file small."""
    return float(f"{value:.6g}") if math.isfinite(value) else None
