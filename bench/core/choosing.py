"""Choose among fitted candidates on the validation rows."""

from collections.abc import Sequence
from typing import Any

from missmark.core.prediction import checked_point
from missmark.core.problem import Predictor, Problem


def choose(problem: Problem, candidates: Sequence[tuple[dict[str, Any], Predictor]]) -> Predictor:
    """The best by the ranking metric, the first among equals, noting its settings."""
    x = problem.validation.x

    def loss(candidate: tuple[dict[str, Any], Predictor]) -> float:
        return problem.validation_loss(
            checked_point(candidate[1].predict(x), len(x), problem.n_classes)
        )

    settings, best = min(candidates, key=loss)
    best.chosen = {**(best.chosen or {}), **settings}
    return best
