"""`make_regressor` and `make_classifier`."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d

from missmark.core.errors import InputError, about, unknown
from missmark.core.metrics import METRICS
from missmark.core.prediction import checked_point
from missmark.data.frames import WEIGHT_LEVEL, carried
from missmark.data.weights import checked_weights
from missmark.estimators.base import StrategyEstimator
from missmark.estimators.strategy import estimator_parameters, strategy_fitter


class Supervised(StrategyEstimator):
    def __init__(
        self,
        strategy: str = "zero",
        *,
        capacity: Any = 50,
        indicator: bool | None = None,
        tune: dict[str, list[Any]] | None = None,
        training: dict[str, Any] | None = None,
        metric: str | None = None,
        categorical: Any = None,
        random_state: Any = 0,
        **settings: Any,
    ) -> None:
        self.strategy = strategy
        self.capacity = capacity
        self.indicator = indicator
        self.tune = tune
        self.training = training
        self.metric = metric
        self.categorical = categorical
        self.random_state = random_state
        self._settings = settings

    def draw_given_labels(self, x: Any, y: Any, n_draws: int = 10) -> list[Any]:
        """supMIWAE's completions of labelled rows, redrawn by how well they explain the label.

        These leak the label by design: use them to study rows, never to score a prediction.
        """
        check_is_fitted(self)
        if not hasattr(self.predictor_, "label_guided_weights"):
            raise InputError(f"{self.strategy} has no label-guided draws; supmiwae has")
        labels, rng = self._encoded_labels(column_or_1d(y)), np.random.default_rng(0)
        chunks = list(self._by_chunks(lambda rows: rows, x))
        if len(labels) != sum(map(len, chunks)):
            raise InputError("x and y must have the same number of rows")
        drawn = []
        for rows, own in zip(
            chunks, np.split(labels, np.cumsum(list(map(len, chunks)))), strict=False
        ):
            below = self.predictor_.label_guided_weights(rows, own).cumsum(axis=1)[:, None, :-1]
            chosen = (below < rng.random((len(rows), n_draws, 1))).sum(axis=2, keepdims=True)
            drawn.append(np.take_along_axis(self.predictor_.draw(rows), chosen, axis=1))
        return self.filler_.complete(x, np.concatenate(drawn))

    def _fit(
        self, x: Any, y: np.ndarray, n_classes: int, groups: Any, weights: np.ndarray | None
    ) -> Self:
        options = self._settings, self.tune, self.indicator, self.training
        fit = strategy_fitter(self.strategy, self.capacity, *options)
        metrics = METRICS["classification" if n_classes else "regression"]
        if self.metric not in (None, *metrics):
            raise unknown("metric", self.metric, metrics)
        view = self._view(
            x, y, n_classes, self.metric or metrics[0], groups, hold_out=True, weights=weights
        )
        self.predictor_: Any = fit(view.problem)
        self.target_, self.chosen_ = view.target, self.predictor_.chosen or {}
        return self

    def _point(self, x: Any, n_classes: int) -> np.ndarray:
        def predict(rows: np.ndarray) -> np.ndarray:
            return checked_point(self.predictor_.predict(rows), len(rows), n_classes)

        points = np.concatenate(list(self._by_chunks(predict, x)))
        return self.target_.decode(points)

    def _encoded_labels(self, y: np.ndarray) -> np.ndarray:
        return self.target_.encode(y.astype(float))

    def _checked(self, y: Any, kind: Any) -> np.ndarray:
        if y is None:
            raise InputError(
                f"{type(self).__name__} requires y to be passed, but the target y is None; "
                "read_table gives none if the table lacks the target column"
            )
        if isinstance(y, pd.Series):
            y = y.astype(object).infer_objects()  # or a nullable 1 or True would become 1.0
        if pd.isna(np.asarray(y)).any():
            raise InputError("y contains NaN: drop the rows that have no target")
        return column_or_1d(check_array(y, ensure_2d=False, dtype=kind, input_name="y"), warn=True)


def _row_weights(x: Any, y: np.ndarray, given: Any) -> np.ndarray | None:
    """Those that were given, or else those that `read_table` left in the rows' index."""
    if given is None and isinstance(x, pd.DataFrame):
        given = carried(x, WEIGHT_LEVEL)
    if given is None:
        return None
    with about("sample_weight"):
        weights = np.asarray(given, np.float64)
        if weights.shape not in ((), y.shape):
            raise InputError(f"expected {len(y):,} numbers, got the shape {weights.shape}")
        return checked_weights(np.broadcast_to(weights, y.shape))


class Regressor(RegressorMixin, Supervised):
    def fit(self, X: Any, y: Any, groups: Any = None, sample_weight: Any = None) -> Self:
        """A tenth of the rows, or of the `groups`, is kept to stop and to choose."""
        values = self._checked(y, np.float64)
        return self._fit(X, values, 0, groups, _row_weights(X, values, sample_weight))

    def predict(self, X: Any) -> np.ndarray:
        return self._point(X, 0)


class Classifier(ClassifierMixin, Supervised):
    def __init__(
        self,
        strategy: str = "zero",
        *,
        capacity: Any = 50,
        indicator: bool | None = None,
        tune: dict[str, list[Any]] | None = None,
        training: dict[str, Any] | None = None,
        metric: str | None = None,
        categorical: Any = None,
        class_weight: Any = None,
        random_state: Any = 0,
        **settings: Any,
    ) -> None:
        # scikit-learn reads an estimator's parameters from this signature.
        options: dict[str, Any] = {"capacity": capacity, "indicator": indicator, "tune": tune}
        options |= {"training": training, "metric": metric, "categorical": categorical}
        super().__init__(strategy, random_state=random_state, **options, **settings)
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, groups: Any = None, sample_weight: Any = None) -> Self:
        """A tenth of the rows, or of the `groups`, is kept to stop and to choose."""
        labels = self._checked(y, None)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        weights = self._with_class_weights(labels, _row_weights(X, labels, sample_weight))
        if np.count_nonzero(np.bincount(codes, weights)) < 2:
            raise InputError("y holds only one class" + " of any weight" * (weights is not None))
        return self._fit(X, codes, len(self.classes_), groups, weights)

    def _with_class_weights(
        self, labels: np.ndarray, weights: np.ndarray | None
    ) -> np.ndarray | None:
        if self.class_weight is None:
            return weights
        weights = np.ones(len(labels)) if weights is None else weights.copy()
        used = weights > 0
        classes, codes = np.unique(labels[used], return_inverse=True)
        with about("class_weight"):
            try:
                by_class = compute_class_weight(
                    self.class_weight, classes=classes, y=labels[used], sample_weight=weights[used]
                )
            except ValueError as error:
                raise InputError(str(error)) from None
            weights[used] *= by_class[codes]
            return checked_weights(weights)

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        probabilities = self._point(X, len(self.classes_)).clip(0)
        return probabilities / probabilities.sum(axis=1, keepdims=True)

    def predict(self, X: Any) -> np.ndarray:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def _encoded_labels(self, y: np.ndarray) -> np.ndarray:
        for label in np.setdiff1d(y, self.classes_):
            raise unknown("class", label, self.classes_)
        return np.searchsorted(self.classes_, y)


def make_regressor(name: str, **params: Any) -> Regressor:
    """Make a scikit-learn regressor from a strategy, for rows with holes and categories.

    name          a strategy, or a leaderboard's entry such as `mice+mask+boosting`
    capacity      the learner that follows it; by default a network of 50 hidden units
    categorical   columns of codes, by name or position. Text, booleans and `category` columns are
                  categorical anyway
    random_state  the seed, 0 by default

    `indicator`, `tune`, `training` and `metric` are as in a suite file, and any other keyword is a
    setting of the strategy. After `fit`, `chosen_` holds the settings that validation chose.
    """
    return Regressor(**estimator_parameters(name, params))


def make_classifier(name: str, **params: Any) -> Classifier:
    """Make a scikit-learn classifier from a strategy. It has the keywords of `make_regressor`.

    It also takes `class_weight`: `"balanced"`, or a weight for each label. This multiplies the
    rows' weights, and so shifts the predicted probabilities.
    """
    return Classifier(**estimator_parameters(name, params))
