"""What the regressor, the classifier and the imputer have in common."""

from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_consistent_length, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from missmark.core.errors import InputError, unknown
from missmark.data.columns.applying import read_found
from missmark.data.columns.finding import find_columns
from missmark.data.columns.learning import learn_schema
from missmark.data.copies import group_copies
from missmark.data.frames import TIME_LEVEL, carried
from missmark.data.inputs import as_raw
from missmark.data.splits import Parts, hold_out_validation
from missmark.data.table import Column, Sample
from missmark.data.trials.trial import View
from missmark.data.weights import unless_equal
from missmark.data.windows import Timeline
from missmark.engine.randomness import steady_environment
from missmark.estimators.filling import Filler

CELLS_AT_ONCE = 2**16
"""A strategy may hold hundreds of completions of each."""


class StrategyEstimator(BaseEstimator):
    """The strategy's own settings are keywords too, so that a grid search can set them."""

    strategy: str
    categorical: Any
    random_state: Any
    _settings: dict[str, Any]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return super().get_params(deep) | self._settings

    def set_params(self, **params: Any) -> Self:
        """A name that the strategy does not know is refused by `fit`."""
        own = set(self._get_param_names())
        self._settings = self._settings | {k: v for k, v in params.items() if k not in own}
        for name in own & params.keys():
            setattr(self, name, params[name])
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _view(
        self,
        x: Any,
        y: np.ndarray | None,
        n_classes: int,
        metric: str,
        groups: Any,
        hold_out: bool,
        weights: np.ndarray | None = None,
    ) -> View:
        """Split and encode the rows as a trial does."""
        raw = as_raw(x)
        if not raw.frame.size:
            raise InputError(f"X needs rows and columns, but has the shape {raw.frame.shape}")
        self.schema_ = learn_schema(raw, self._categorical_places(raw.frame))
        validate_data(self, raw.frame, skip_check_array=True)
        if self.schema_.names != self.schema_.columns:  # dates give features of their own
            raw = find_columns(self.schema_, raw)
        codes = read_found(self.schema_, raw)
        y = np.zeros(len(codes)) if y is None else y
        check_consistent_length(codes, y, groups, weights)
        seed = int(check_random_state(self.random_state).randint(2**31 - 1000))
        rows = np.arange(len(codes)) if weights is None else np.flatnonzero(weights)
        parts = rows, rows[:1], rows[:0]
        if hold_out:
            units = (
                group_copies(codes[rows], y[rows]) if groups is None else _numbered(groups)[rows]
            )
            strata = y[rows] if n_classes else np.zeros(len(rows), int)
            times = carried(raw.frame, TIME_LEVEL)
            train, validation, _ = _held_out(
                strata, units, None if times is None else times[rows], seed
            )
            parts = rows[train], rows[validation], rows[:0]
        classes = tuple(map(str, range(n_classes)))
        columns = tuple(Column(field.name, field.levels) for field in self.schema_.fields)
        sample = Sample(codes, y, columns, classes, *parts, weights=unless_equal(weights))
        view = View(sample, codes, metric, seed)
        self.encoder_ = view.encoder
        self.filler_ = Filler(self.schema_, raw.frame, codes, view.encoder)
        return view

    def _categorical_places(self, frame: pd.DataFrame) -> list[int]:
        given = [] if self.categorical is None else self.categorical
        names, places = list(frame.columns), []
        for column in np.atleast_1d(np.array(given, object)).tolist():
            if column not in names and column not in range(len(names)):
                raise unknown("categorical column", column, names)
            places.append(names.index(column) if column in names else column)
        return places

    def _by_chunks[T](self, function: Callable[[np.ndarray], T], x: Any) -> Iterator[T]:
        check_is_fitted(self)
        codes = self.schema_.read(x)
        if not len(codes):
            raise InputError("X has no rows")
        size = max(CELLS_AT_ONCE // codes.shape[1], 1)
        with steady_environment():
            for start in range(0, len(codes), size):
                yield function(self.encoder_.encode(codes[start : start + size]))


def _held_out(
    strata: np.ndarray, groups: np.ndarray | None, times: np.ndarray | None, seed: int
) -> Parts:
    if len(strata) < 2:
        raise InputError("1 sample is too few: some rows must be kept for validation")
    if times is None:
        return hold_out_validation(strata, groups, seed)
    return Timeline(times, groups).hold_out_latest()


def _numbered(groups: Any) -> np.ndarray:
    codes = pd.factorize(np.asarray(groups))[0]
    if codes.min() < 0:
        raise InputError("groups has a missing value")
    return codes
