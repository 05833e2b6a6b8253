"""The results table: one row a cell. The harness writes it and the leaderboard reads it."""

from missmark.core.metrics import METRICS, SCORES

FORMAT_VERSION = 3
"""Rises when the store, `results.csv` or `manifest.json` changes shape."""

PROTOCOL_VERSION = 3
"""Rises when shared code (splits, masks, encoding, the trainer, metrics) changes any score."""

UNMASKED_SCORES = [f"{score}_unmasked" for score in METRICS["classification"]]
"""Scores on the test images without their holes."""

IMPUTATION_SCORES = ["imputation_rmse", "imputation_r2", "imputation_error_rate"]

TRIAL = ["dataset", "split", "mask"]
CELL = [*TRIAL, "strategy", "capacity"]
"""The columns that identify a trial, and a cell."""

COLUMNS: dict[str, type] = {
    "dataset": str,
    "task": str,
    "split": int,
    "mask": str,  # the full label
    "mechanism": str,
    "rate": float,  # requested
    "strategy": str,
    "capacity": str,  # the learner's label, such as "linear", "50x50" or "forest"; or "none"
    "reference": bool,  # shown, but not ranked
    "status": str,  # "ok", "failed", "timeout" or "skipped"
    "message": str,
    "metric": str,  # the ranking metric
    "val_score": float,  # the ranking metric on the validation rows
    **dict.fromkeys(SCORES, float),
    **{f"{score}_{rows}": float for rows in ("incomplete", "complete") for score in SCORES},
    **dict.fromkeys(UNMASKED_SCORES, float),
    "jackknife": str,  # JSON: each score without each block of a fixed test set
    "excess_risk": float,  # mean squared error or log loss, minus the Bayes predictor's
    **dict.fromkeys(IMPUTATION_SCORES, float),
    "effective_samples": float,
    "missing_rate": float,  # the share of observed cells that the mask hid
    "native_missing_rate": float,  # the share of cells that the table itself lacks
    "n_train": int,
    "n_test": int,
    "n_features": int,
    "n_parameters": int,
    "steps": int,
    "hit_step_limit": bool,  # a network was still improving when its steps ran out
    "chosen": str,  # JSON: the settings that validation chose
    "fit_seconds": float,
    "predict_seconds": float,
    "protocol": int,
    "data_fingerprint": str,
    "split_fingerprint": str,
    "mask_fingerprint": str,
    "strategy_fingerprint": str,  # of its code and settings
    "learner_fingerprint": str,
}

ADDED_TOGETHER = (
    [f"{score}_unmasked" for score in ("nll", "accuracy", "auc")],
    [name for name in COLUMNS if name.startswith(("mae", "pr_auc", "brier"))]
    + ["imputation_r2", "imputation_error_rate", "learner_fingerprint"],
    ["jackknife"],
)
"""The sets of columns that earlier results may lack, which read as empty."""

OUTCOME = frozenset(
    {"val_score", "jackknife", "excess_risk", "pictures", *IMPUTATION_SCORES}
    | {name for name in COLUMNS if name.startswith(SCORES)}
)
"""The keys that only a result with status `ok` has."""


def timed_out(seconds: float | None) -> dict[str, object]:
    return {"status": "timeout", "message": f"took longer than the time-out of {seconds:g} s"}
