"""`make_imputer`."""

import inspect
import itertools
from typing import Any, Self

import numpy as np
from sklearn.base import OneToOneFeatureMixin, TransformerMixin

from missmark.core.declaration import Declaration
from missmark.core.errors import InputError
from missmark.core.prediction import independent_draws
from missmark.core.settings import check_settings
from missmark.engine.imputing import fit_imputer
from missmark.engine.scheduler import complete
from missmark.estimators.base import StrategyEstimator
from missmark.learners.calling import SUPPLIED, asked_for
from missmark.suite.registry import declaration_of


class Imputer(OneToOneFeatureMixin, TransformerMixin, StrategyEstimator):
    def __init__(
        self,
        strategy: str = "mice",
        *,
        categorical: Any = None,
        random_state: Any = 0,
        **settings: Any,
    ) -> None:
        self.strategy = strategy
        self.categorical = categorical
        self.random_state = random_state
        self._settings = settings

    def fit(self, X: Any, y: Any = None) -> Self:
        """`y` is never looked at. An imputer that needs validation rows gets a tenth."""
        cls: Any = _imputer(self.strategy).cls
        settings = check_settings(cls, self._settings, SUPPLIED)
        hold_out = inspect.iscoroutinefunction(cls.fit) or bool(asked_for(cls.fit, validation=0))
        problem = self._view(X, None, 0, "rmse", None, hold_out).problem
        self.layout_ = problem.layout
        self.fill_ = complete(fit_imputer(problem, cls, settings), problem.seed)
        return self

    def transform(self, X: Any) -> Any:
        """The same table with its holes filled, in its own units and labels."""
        chunks = self._by_chunks(lambda rows: self.layout_.collapse(self.fill_(rows)), X)
        filled = np.concatenate(list(chunks))
        return self.filler_.complete(X, filled[:, None])[0]

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """A column of dates gives way to its features."""
        names = super().get_feature_names_out(input_features)
        dated = any(each.date for each in self.schema_.fields)
        return np.array(self.schema_.names, object) if dated else names

    def draw(self, X: Any, n_draws: int = 10) -> list[Any]:
        """Several completed tables, for multiple imputation."""

        seeds = itertools.count()

        def some_draws(rows: np.ndarray) -> np.ndarray:
            if not self.fill_.draw:
                raise InputError(f"{self.strategy} gives one fill and no draws; miwae gives both")
            draws = self.fill_.draw(rows)
            if not 0 < n_draws <= draws.shape[1]:
                raise InputError(f"n_draws must be from 1 to {draws.shape[1]}, got {n_draws}")
            return independent_draws(draws, n_draws, next(seeds))

        return self.filler_.complete(X, np.concatenate(list(self._by_chunks(some_draws, X))))


def make_imputer(name: str, **params: Any) -> Imputer:
    """Make a scikit-learn transformer that fills holes, from a strategy that imputes.

    The keywords are `categorical` and `random_state`, as for `make_regressor`, and the strategy's
    settings.

    >>> missmark.make_imputer("mean").fit([[1.0], [3.0]]).transform([[float("nan")]])
    array([[2.]])
    """
    _imputer(name)
    return Imputer(name, **params)


def _imputer(name: str) -> Declaration:
    declaration = declaration_of(name)
    if declaration.kind != "imputer":
        raise InputError(f"{name} is not an imputer; use make_regressor or make_classifier")
    return declaration
