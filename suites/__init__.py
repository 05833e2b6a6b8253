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
"""For a suite that names no strategies, whether it has one data set or many."""
LONG_TABLE_ROWS, LONG_TABLE_STRATEGY = 10_000, "supmiwae+mask"
"""On shorter tables it seldom beats `remask`, and a race needs many splits to stop it."""
TABLE_STRATEGIES = [
    "gradient-boosting",
    "zero",
    "zero+mask",
    "learnable",
    "mice",
    "mice+mask",
    "mice+mask+boosting",
    "remask",
    LONG_TABLE_STRATEGY,
]
"""For a table with no suite file: quick ones of each kind, and the strongest."""
REFERENCES = ("constant", "complete-data", "bayes")
CAPACITIES = ("linear", 50)
MASK_FOR_COMPLETE_TABLES = {"mechanism": "mcar", "rate": 0.3}


def built_in_suites() -> dict[str, Path]:
    files = sorted(Path(__file__).parent.glob("*.yaml"))
    return {path.stem: path for path in files if path.stem != "catalogue"}
