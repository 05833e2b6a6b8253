"""The built-in suites, the catalogue of data sets, and what a suite leaves unsaid."""

from pathlib import Path

CORE_STRATEGIES = (
    "supmiwae",
    "miwae",
    "mice",
    "missforest",
    "ppca",
    "zero",
    "learnable",
    "permutation-invariant",
    "gradient-boosting",
    "neumiss",
    "pattern-ols",
)
TABLE_STRATEGIES = [
    "gradient-boosting",
    "zero",
    "zero+mask",
    "learnable",
    "mice",
    "mice+mask",
    "mice+mask+boosting",
]
"""For one table with no suite file: quick ones of each kind, with and without the mask."""
REFERENCES = ("constant", "complete-data", "bayes")
CAPACITIES = ("linear", 50)
MASK_FOR_COMPLETE_TABLES = {"mechanism": "mcar", "rate": 0.3}


def built_in_suites() -> dict[str, Path]:
    files = sorted(Path(__file__).parent.glob("*.yaml"))
    return {path.stem: path for path in files if path.stem != "catalogue"}
