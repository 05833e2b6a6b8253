"""What the regressor, the classifier and the imputer have in common."""

from collections.abc import Callable, Iterator
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_consistent_length, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from missmark.core.errors import InputError
from missmark.data.splits import hold_out_validation
from missmark.data.table import Sample
from missmark.data.trials.trial import View
from missmark.engine.randomness import steady_environment
from missmark.estimators.columns import Coder

T = TypeVar("T")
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
        self, x: Any, y: np.ndarray | None, n_classes: int, metric: str, groups: Any, hold_out: bool
    ) -> View:
        """Split and encode the rows as a trial does."""
        self.coder_ = Coder(
            x,
            []
            if self.categorical is None
            else np.atleast_1d(np.array(self.categorical, object)).tolist(),
        )
        validate_data(self, x, skip_check_array=True)
        codes = self.coder_.encode(x)
        y = np.zeros(len(codes)) if y is None else y
        check_consistent_length(codes, y, groups)
        seed = int(check_random_state(self.random_state).randint(2**31 - 1000))
        rows = np.arange(len(codes))
        parts = rows, rows[:1], rows[:0]
        if hold_out:
            if len(codes) < 2:
                raise InputError("1 sample is too few: some rows must be kept for validation")
            if groups is not None and pd.isna(groups).any():
                raise InputError("groups has a missing value")
            units = None if groups is None else pd.factorize(np.asarray(groups))[0]
            parts = hold_out_validation(y if n_classes else np.zeros(len(y), int), units, seed)
        classes = tuple(map(str, range(n_classes)))
        view = View(Sample(codes, y, self.coder_.columns, classes, *parts), codes, metric, seed)
        self.encoder_ = view.encoder
        return view

    def _by_chunks(self, function: Callable[[np.ndarray], T], x: Any) -> Iterator[T]:
        check_is_fitted(self)
        if np.ndim(x) == 2 if hasattr(x, "ndim") else True:
            validate_data(self, x, reset=False, skip_check_array=True)
        codes = self.coder_.encode(x)
        size = max(CELLS_AT_ONCE // codes.shape[1], 1)
        with steady_environment():
            for start in range(0, len(codes), size):
                yield function(self.encoder_.encode(codes[start : start + size]))

    def _completions(self, x: Any, draws: np.ndarray) -> list[Any]:
        """From encoded rows by draws by columns to one table for each draw."""
        return [self.coder_.fill(x, self.encoder_.decode(draw)) for draw in draws.swapaxes(0, 1)]
