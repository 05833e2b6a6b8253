"""Score one cell's predictions against what its trial kept back."""

import numpy as np

from missmark.core.metrics import METRICS, SCORERS, nll, rmse
from missmark.core.prediction import Mixture, Prediction, checked_point
from missmark.core.problem import Predictor
from missmark.data.trials.trial import Trial, View


def scores(
    trial: Trial, view: View, validation: Prediction, test: Prediction, imputed: np.ndarray | None
) -> dict[str, float]:
    """In the target's own units."""
    sample = trial.sample

    def point(prediction: Prediction, rows: np.ndarray) -> np.ndarray:
        return view.target.decode(checked_point(prediction, len(rows), len(sample.classes)))

    y, predicted = sample.y[sample.test], point(test, sample.test)
    checked = point(validation, sample.validation)
    row = {"val_score": SCORERS[trial.metric](sample.y[sample.validation], checked)}
    surprise = None
    if isinstance(test, Mixture):
        surprise = np.log(view.target.scale) - test.log_density(view.target.encode(y))
    incomplete = np.isnan(trial.raw_test_x).any(axis=1)
    everything = np.ones_like(incomplete)
    for suffix, rows in (("", everything), ("_incomplete", incomplete), ("_complete", ~incomplete)):
        if rows.any():
            for name in METRICS["classification" if sample.classes else "regression"]:
                row[name + suffix] = SCORERS[name](y[rows], predicted[rows])
            if surprise is not None:
                row["nll" + suffix] = float(surprise[rows].mean())
    if (best := trial.bayes_prediction) is not None:
        row["excess_risk"] = _risk(y, predicted) - _risk(y, best)
    if imputed is not None:
        row["imputation_rmse"] = imputation_rmse(trial, view, imputed)
    return row


def unmasked_scores(trial: Trial, predictor: Predictor) -> dict[str, float]:
    """On the test images without their holes, once the masked ones have been predicted."""
    sample = trial.sample
    if not sample.image:
        return {}
    prediction = predictor.predict(sample.x[sample.test])
    point = checked_point(prediction, len(sample.test), len(sample.classes))
    y = sample.y[sample.test]
    return {f"{name}_unmasked": SCORERS[name](y, point) for name in METRICS["classification"]}


def _risk(y: np.ndarray, predicted: np.ndarray) -> float:
    return rmse(y, predicted) ** 2 if predicted.ndim == 1 else nll(y, predicted)


def imputation_rmse(trial: Trial, view: View, imputed: np.ndarray) -> float:
    """Over the test rows' hidden numbers, in training sds, or for pixels in their range."""
    truth = view.encoder.encode(trial.truth[trial.sample.test])
    hidden = np.isnan(view.test_x) & ~np.isnan(truth) & (np.array(view.encoder.levels) == 0)
    return rmse(truth[hidden], imputed[hidden]) if hidden.any() else np.nan
