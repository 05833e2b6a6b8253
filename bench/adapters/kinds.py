"""Tell which kind of class a strategy is, and fit it accordingly."""

import inspect
from collections.abc import Mapping
from typing import Any, Literal

from missmark.contract.problem import Predictor, Problem

Kind = Literal["imputer", "estimator", "layer", "strategy"]


def kind_of(cls: object) -> Kind | None:
    if not isinstance(cls, type):
        return None
    if any(
        f"{base.__module__}.{base.__name__}" == "torch.nn.modules.module.Module"
        for base in cls.__mro__
    ):
        return "layer"
    if not hasattr(cls, "fit"):
        return None
    if hasattr(cls, "predict") or hasattr(cls, "predict_proba"):
        return "estimator"
    if hasattr(cls, "transform"):
        return "imputer"
    return "strategy" if inspect.iscoroutinefunction(cls.fit) else None


async def fit_kind(
    kind: Kind, cls: type, settings: Mapping[str, Any], problem: Problem
) -> Predictor:
    # Imported here, so that planning a run need not wait for torch and scikit-learn.
    from missmark.adapters.calling import construct
    from missmark.adapters.estimator import fit_estimator
    from missmark.adapters.imputer import impute_then_learn
    from missmark.training.inputs import fit_layer

    match kind:
        case "imputer":
            return await impute_then_learn(problem, cls, settings)
        case "estimator":
            return await fit_estimator(problem, cls, settings)
        case "layer":
            return await fit_layer(problem, construct(cls, settings, problem))
        case "strategy":
            return await construct(cls, settings, problem).fit(problem)
