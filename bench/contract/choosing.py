"""Choose among fitted candidates on the validation rows."""

from collections.abc import Sequence
from typing import Any

from missmark.contract.problem import Predictor, Problem


def choose(problem: Problem, candidates: Sequence[tuple[dict[str, Any], Predictor]]) -> Predictor:
    """The best by the ranking metric, the first among equals, noting its settings."""
    settings, best = min(
        candidates, key=lambda pair: problem.validation_loss(pair[1].predict(problem.validation.x))
    )
    best.chosen = {**(best.chosen or {}), **settings}
    return best
