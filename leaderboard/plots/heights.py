"""How high each cell is drawn."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from missmark.leaderboard.cells import as_error
from missmark.leaderboard.plots.palette import REFERENCES
from missmark.leaderboard.stats.gaps import log_error
from missmark.leaderboard.wording import METRIC_NAMES

RELATIVE = "relative error"


def with_heights(cells: pd.DataFrame) -> pd.DataFrame:
    """Add what the figures draw. A failure counts as in the ranking, so no mean drops it.

    place         of the entry in `palette.styles`
    log_ratio     the logarithm of the error over the data set's mean best error
    drawn_excess  the excess risk; for a failure, its trial's worst
    fill_gain     imputation R² (or 1 - RMSE², in results that lack it), minus its mean over the
                  trial's imputers that have the same learner and the same use of the mask
    score_gain    the same for the prediction's R² or accuracy
    """
    error, baseline = cells["counted_error"], cells["baseline"]
    best = error.where(cells["headline"] & ~cells["reference"]).groupby(cells["trial"])
    scale = best.transform("min").groupby(cells["source"]).transform("mean")
    excess = cells["excess_risk"].where(np.isfinite(cells["excess_risk"]))
    excess = excess.mask(cells["failed"], excess.groupby(cells["trial"]).transform("max"))
    own, usual = (log_error(e.to_numpy(), baseline.to_numpy()) for e in (error, scale))
    return cells.astype({"n_parameters": float, "n_train": float}).assign(
        place=pd.factorize(cells["entry"], sort=True)[0],
        log_ratio=own - usual,
        drawn_excess=excess.mask(cells["entry"].isin(REFERENCES)),
        **_imputation_gains(cells),
    )


def _imputation_gains(cells: pd.DataFrame) -> dict[str, pd.Series | bool]:
    measured = cells["imputation_rmse"].notna()
    exact = bool(cells["imputation_r2"].notna().any())
    quality = cells["imputation_r2"] if exact else 1 - cells["imputation_rmse"] ** 2
    score = cells["r2"].where(cells["task"] == "regression", cells["accuracy"])
    known = measured & np.isfinite(quality) & np.isfinite(score) & ~cells["reference"]
    known &= cells["imputer"]
    both = pd.DataFrame({"fill_gain": quality, "score_gain": score}).where(known)
    peers = both.groupby([cells["trial"], cells["capacity"], cells["indicator"]])
    gains = (both - peers.transform("mean")).where(peers.transform("count") > 1)
    return {"exact_fill_quality": exact, **{str(name): gains[name] for name in gains}}


@dataclass(frozen=True)
class Height:
    """What a vertical axis shows."""

    column: str
    title: str
    metric: str | None = None

    @classmethod
    def of_error(cls, cells: pd.DataFrame, unit: str = "dataset") -> "Height":
        """The metric itself, unless the cells span several of `unit`."""
        if cells[unit].nunique() > 1:
            return cls("log_ratio", RELATIVE)
        metric = cells["metric"].iloc[0]
        return cls("counted_error", METRIC_NAMES[metric], metric)

    def shown(self, means: np.ndarray) -> np.ndarray:
        if self.column == "log_ratio":
            return np.exp(means)
        return as_error(means, self.metric) if self.metric else means


EXCESS_RISK = Height("drawn_excess", "excess risk")
