"""Rank the entries of a set of cells. `web/ranking.js` does the same for the page's filters."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from missmark.leaderboard.cells import as_error
from missmark.leaderboard.stats import elo, scores, ties
from missmark.leaderboard.stats.blocks import LEVEL, Design, design_of
from missmark.leaderboard.stats.friedman import Friedman, friedman

ANCHOR, ANCHOR_ELO = "zero", 1000
ROLES = ("ranked", "partial", "reference")
TABLE_COLUMNS = (
    *("rank", "strategy", "role", "elo", "elo_low", "elo_high", "tied_with_best", "p_vs_best"),
    *("mean_rank", "win_rate", "gap", "score", "excess_risk", "seconds"),
    *("trials", "failed", "hit_step_limit", "other_hardware"),
)


@dataclass
class Leaderboard:
    table: pd.DataFrame  # TABLE_COLUMNS, indexed by entry: the ranked best first, then the others
    trials: int = 0
    datasets: int = 0
    left_out: int = 0  # trials that could not be ranked
    method: str = "none"  # see `Design`
    metric: str | None = None  # of `score`, which only a single data set has
    wins: pd.DataFrame = field(default_factory=pd.DataFrame)  # share of the row over the column
    p_values: pd.DataFrame = field(default_factory=pd.DataFrame)  # adjusted
    better: pd.DataFrame = field(default_factory=pd.DataFrame)  # the row, significantly
    friedman: Friedman | None = None

    def entries(self, role: str) -> pd.DataFrame:
        return self.table[self.table["role"] == role]


def rank(cells: pd.DataFrame) -> Leaderboard:
    """The leaderboard of prepared cells, or of a selection of them."""
    table = cells.groupby("entry").agg(
        {"reference": "any", "other_hardware": "any", "failed": "sum", "hit_step_limit": "sum"}
    )
    table["role"] = np.where(table["reference"], "reference", "partial")
    table = table.assign(strategy=table.index, trials=0, tied_with_best=False)
    board = Leaderboard(table.reindex(columns=TABLE_COLUMNS))
    chosen = _on_common_trials(cells[cells["headline"]])
    board.trials = chosen["trial"].nunique()
    board.left_out = cells["trial"].nunique() - board.trials
    if board.trials:
        _measure(board, chosen)
    table = board.table
    keys = {"role": table["role"].map(ROLES.index), "rank": table["rank"], "gap": table["gap"]}
    board.table = table.loc[pd.DataFrame(keys).round(9).sort_values([*keys, "entry"]).index]
    board.table["rank"] = board.table["rank"].astype("Int64")
    order = board.entries("ranked").index
    board.wins = board.wins.reindex(index=order, columns=order)
    board.p_values = board.p_values.reindex(index=order, columns=order)
    board.better = board.better.reindex(index=order, columns=order)
    return board


def _on_common_trials(chosen: pd.DataFrame) -> pd.DataFrame:
    """The trials of the entry that has most: all of them, unless no entry has them all."""
    chosen = chosen[~chosen["trial"].isin(chosen.loc[chosen["error"].isna(), "trial"])]
    rivals = chosen[~chosen["reference"]]
    if rivals.empty:
        return chosen
    widest = rivals.groupby("entry").size().idxmax()
    return chosen[chosen["trial"].isin(rivals.loc[rivals["entry"] == widest, "trial"])]


def _measure(board: Leaderboard, chosen: pd.DataFrame) -> None:
    table = board.table
    trials = chosen.drop_duplicates("trial")
    sources = pd.factorize(trials["source"])[0]
    board.datasets = int(sources.max()) + 1

    def grid(column: str) -> np.ndarray:
        wide = chosen.pivot(index="trial", columns="entry", values=column)
        return wide.reindex(index=trials["trial"], columns=table.index).to_numpy(float, copy=True)

    errors = grid("error")
    table["trials"] = (~np.isnan(errors)).sum(axis=0)
    table["seconds"] = scores.balanced_mean(grid("seconds"), sources)
    excess = grid("excess_risk")
    excess[np.isinf(errors) & ~np.isnan(excess).all(axis=1, keepdims=True)] = np.inf
    table["excess_risk"] = scores.balanced_mean(excess, sources)
    if trials["dataset"].nunique() == 1:
        board.metric = str(trials["metric"].iloc[0])
        table["score"] = as_error(scores.balanced_mean(errors, sources), board.metric)

    ranked = ((table["role"] != "reference") & (table["trials"] == board.trials)).to_numpy()
    if not (count := int(ranked.sum())):
        return
    table.loc[ranked, "role"] = "ranked"
    wins = scores.wins(errors, errors[:, ranked])
    # An entry that is listed apart is placed among the ranked ones without moving them.
    beaten = wins.sum(axis=2) - 0.5 * ranked
    rivals = count - ranked
    ranks = 1 + rivals - beaten
    gaps = scores.gaps(errors, errors[:, ranked].min(axis=1))
    table["mean_rank"] = scores.balanced_mean(ranks, sources)
    table["win_rate"] = scores.balanced_mean(beaten, sources) / np.where(rivals, rivals, np.nan)
    table["gap"] = scores.balanced_mean(gaps, sources)

    design = design_of(sources, trials["split"].to_numpy(), trials["overlap"].to_numpy())
    board.method = design.method
    _rate(board, wins[:, ranked], sources, design)
    _find_ties(board, ranks[:, ranked], gaps[:, ranked], design)
    never_scored = np.isinf(errors).all(axis=0)
    table.loc[never_scored, "rank"] = np.nan
    table.loc[never_scored, "tied_with_best"] = False
    by_source = pd.DataFrame(ranks[:, ranked]).groupby(sources).mean().to_numpy()
    board.friedman = friedman(by_source, list(table.index[ranked]))


def _rate(board: Leaderboard, wins: np.ndarray, sources: np.ndarray, design: Design) -> None:
    names = board.entries("ranked").index
    shares = scores.balanced_mean(wins, sources)
    ratings = pd.Series(elo.fit(shares, len(wins)), names)
    ratings += ANCHOR_ELO - ratings.get(ANCHOR, 0)
    margin = elo.margins(wins, design)
    board.wins = pd.DataFrame(shares, names, names)
    board.table["elo"] = ratings
    board.table["elo_low"], board.table["elo_high"] = ratings - margin, ratings + margin
    board.table["rank"] = ratings.round(6).rank(method="min", ascending=False)


def _find_ties(board: Leaderboard, ranks: np.ndarray, gaps: np.ndarray, design: Design) -> None:
    ranked = board.entries("ranked")
    best = int(np.lexsort((ranked["gap"].round(9), ranked["rank"]))[0])
    worse_by, p = ties.paired_tests(ranks, gaps, design)
    p = ties.holm(p)
    tied = (p[:, best] >= LEVEL) | (worse_by[:, best] < 0)
    if design.method != "datasets":
        # A failure's gap is an outlier that hides any difference, which must not earn a tie.
        tied &= ranked["failed"].to_numpy() <= ranked["failed"].iloc[best]
    board.p_values = pd.DataFrame(p, ranked.index, ranked.index)
    board.better = pd.DataFrame((p < LEVEL) & (worse_by < 0), ranked.index, ranked.index)
    board.table.loc[ranked.index, "tied_with_best"] = tied
    if design.method != "none":
        board.table.loc[ranked.index, "p_vs_best"] = p[:, best]
