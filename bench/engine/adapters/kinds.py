"""Tell which kind of class a strategy is, and fit it accordingly."""

from collections.abc import Mapping
from typing import Any

from missmark.core.declaration import Kind
from missmark.core.problem import Predictor, Problem


async def fit_kind(
    kind: Kind, cls: type, settings: Mapping[str, Any], problem: Problem
) -> Predictor:
    # Imported here, so that planning a run need not wait for torch and scikit-learn.
    from missmark.engine.adapters.calling import construct
    from missmark.engine.adapters.estimator import fit_estimator
    from missmark.engine.adapters.imputer import impute_then_learn
    from missmark.nn.inputs import fit_layer

    match kind:
        case "imputer":
            return await impute_then_learn(problem, cls, settings)
        case "estimator":
            return await fit_estimator(problem, cls, settings)
        case "layer":
            return await fit_layer(problem, construct(cls, settings, problem))
        case "strategy":
            return await construct(cls, settings, problem).fit(problem)
