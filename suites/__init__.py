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
REFERENCES = ("constant", "complete-data", "bayes")
CAPACITIES = ("linear", 50)
MASK_FOR_COMPLETE_TABLES = {"mechanism": "mcar", "rate": 0.3}


def built_in_suites() -> dict[str, Path]:
    files = sorted(Path(__file__).parent.glob("*.yaml"))
    return {path.stem: path for path in files if path.stem != "catalogue"}
