"""Score one cell against what its trial kept back."""

import json

import numpy as np

from missmark.core.metrics import nll, rmse, task_scores
from missmark.core.prediction import Mixture, Prediction, checked_point, point_of
from missmark.core.problem import Predictor
from missmark.data.trials.trial import Trial, View
from missmark.store.predictions import HELD_OUT_ROW, HeldOut, Predictions


def held_out_rows(trial: Trial) -> HeldOut:
    sample, target = trial.sample, trial.masked.target

    def records(rows: np.ndarray) -> np.ndarray:
        incomplete = (trial.holes.hidden[rows] | np.isnan(sample.x[rows])).any(axis=1)
        weights = np.ones(len(rows)) if sample.weights is None else sample.weights[rows]
        columns = [rows, sample.y[rows], weights, incomplete]
        return np.rec.fromarrays(columns, HELD_OUT_ROW).view(np.ndarray)

    parts = records(sample.validation), records(sample.test)
    return HeldOut(*parts, len(sample.classes), target.centre, target.scale)


def jackknife_scores(trial: Trial, held_out: HeldOut, predictions: Predictions) -> dict[str, str]:
    """The scores with each block of a fixed test set left out, from which its intervals come."""
    if (blocks := trial.sample.test_blocks) is None:
        return {}
    rows = held_out.y("test"), held_out.predicted(predictions, "test"), held_out.test["weight"]
    scores = [task_scores(*(each[blocks != block] for each in rows)) for block in np.unique(blocks)]
    lists = {
        name: [each[name] if np.isfinite(each[name]) else None for each in scores]
        for name in scores[0]
    }
    return {"jackknife": json.dumps(lists)}


def density_scores(held_out: HeldOut, view: View, test: Prediction) -> dict[str, float]:
    """The log loss of a regression, where the strategy predicts a density."""
    if not isinstance(test, Mixture):
        return {}
    surprise = np.log(view.target.scale) - test.log_density(view.target.encode(held_out.y("test")))
    return {
        f"nll{ending}": float(np.average(surprise[rows], weights=held_out.test["weight"][rows]))
        for ending, rows in held_out.subsets().items()
    }


def excess_risk(trial: Trial, view: View, test: Prediction) -> dict[str, float]:
    if (best := trial.bayes_prediction) is None:
        return {}
    y = trial.sample.y[trial.sample.test]
    return {"excess_risk": _risk(y, view.target.decode(point_of(test))) - _risk(y, best)}


def _risk(y: np.ndarray, predicted: np.ndarray) -> float:
    return rmse(y, predicted) ** 2 if predicted.ndim == 1 else nll(y, predicted)


def unmasked_scores(trial: Trial, predictor: Predictor) -> dict[str, float]:
    """Scores on the whole test images. Call it only after the masked ones have been predicted."""
    sample = trial.sample
    if not sample.image:
        return {}
    prediction = predictor.predict(sample.x[sample.test])
    point = checked_point(prediction, len(sample.test), len(sample.classes))
    scores = task_scores(sample.y[sample.test], point)
    return {f"{name}_unmasked": value for name, value in scores.items()}


def imputation_scores(trial: Trial, view: View, imputed: np.ndarray | None) -> dict[str, float]:
    """Errors on the hidden test cells: in training sds for numbers, and from 0 to 1 for pixels."""
    if imputed is None:
        return {}
    truth = view.encoder.encode(trial.truth[trial.sample.test])
    hidden, categorical = (
        np.isnan(view.test_x) & ~np.isnan(truth),
        np.array(view.encoder.levels) > 0,
    )
    numbers, labels, row = hidden & ~categorical, hidden & categorical, {}
    if numbers.any():
        row["imputation_rmse"] = error = rmse(truth[numbers], imputed[numbers])
        train = view.problem.train.x
        means = np.nansum(train, axis=0) / np.maximum((~np.isnan(train)).sum(axis=0), 1)
        if spread := rmse(truth[numbers], means[np.nonzero(numbers)[1]]):
            row["imputation_r2"] = 1 - (error / spread) ** 2
    if labels.any():
        row["imputation_error_rate"] = float(np.mean(truth[labels] != imputed[labels]))
    return row
