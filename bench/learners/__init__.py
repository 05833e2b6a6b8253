"""The models that follow a strategy: what a suite's `capacities` name.

This table says what a run needs to know of each in order to plan, without importing it.
"""

from typing import Any

from missmark.core.declaration import Declaration


def _built_in(path: str, summary: str, **options: Any) -> Declaration:
    return Declaration.of(f"{__name__}.{path}", summary, "strategy", **options)


def _network(path: str, summary: str, **options: Any) -> Declaration:
    return _built_in(path, summary, accepts=["filled", "draws", "layer"], cost=0.05, **options)


def _optional(path: str, summary: str, **options: Any) -> Declaration:
    """Its module, its extra and its makers' package have one name."""
    accepts = ["filled", "holes", "draws"] if options.get("weights", True) else ["filled", "holes"]
    return _built_in(path, summary, extra=path.partition(":")[0], accepts=accepts, **options)


MLP = _network("network:Mlp", "A multilayer perceptron.")
"""A suite asks for it by its hidden units, not by a name."""

BUILT_IN = {
    "linear": _network("linear:Linear", "Least squares, or logistic regression."),
    "cnn4": _network("network:Cnn4", "For images: three convolutions.", needs_images=True),
    "cnn8": _network("network:Cnn8", "For images: cnn4 with four gated blocks.", needs_images=True),
    "boosting": _built_in(
        "boosting:Boosting",
        "Histogram gradient boosting.",
        accepts=["filled", "holes", "draws"],
        cost=0.35,
    ),
    "forest": _built_in(
        "forest:Forest",
        "A random forest.",
        accepts=["filled", "holes", "draws"],
        tune={"leaf_rows": [1, 5]},
        cost=0.4,
    ),
    "lightgbm": _optional(
        "lightgbm:LightGbm",
        "LightGBM's boosted trees.",
        tune={"leaves": [6, 24, 96]},
        cost=0.2,
    ),
    "xgboost": _optional(
        "xgboost:XgBoost", "XGBoost's boosted trees.", tune={"depth": [2, 4, 7]}, cost=0.2
    ),
    "catboost": _optional(
        "catboost:CatBoost", "CatBoost's symmetric trees.", tune={"depth": [4, 6]}, cost=0.3
    ),
    "tabm": _optional(
        "tabm:TabM",
        "TabM: an ensemble of perceptrons that share most of their weights.",
        tune={"bins": [0, 16]},
        cost=1.0,
    ),
    "tabicl": _optional(
        "tabicl:TabIcl", "TabICL, a pretrained transformer.", weights=False, cost=30.0
    ),
    "tabpfn": _optional(
        "tabpfn:TabPfn", "TabPFN, a pretrained transformer.", weights=False, cost=30.0
    ),
}
