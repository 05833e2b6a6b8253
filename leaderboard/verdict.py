"""The plain answer: the best entry, those that cannot be told from it, and the cheapest of them."""

from dataclasses import dataclass

import pandas as pd

from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.stats.blocks import LEVEL
from missmark.leaderboard.wording import METRIC_NAMES, counted, duration, listed, number, one_line


@dataclass(frozen=True)
class Verdict:
    best: str | None
    sentences: list[str]  # plain text


def verdict(board: Leaderboard) -> Verdict:
    ranked = board.entries("ranked")
    if ranked.empty:
        return Verdict(None, ["No strategy has a score to rank."])
    if ranked["rank"].isna().all():
        return Verdict(None, ["Every ranked strategy failed on every trial, so none is best."])
    best = ranked.iloc[0]
    name = best["strategy"]
    score = f"{METRIC_NAMES[board.metric]} {number(best['score'], '#.4g')}" if board.metric else ""
    score = f" ({score})" if score and not best["failed"] else ""
    tied = list(ranked.index[1:][ranked["tied_with_best"].iloc[1:]])
    if len(ranked) == 1:
        where = "that was run on every trial" if len(board.entries("partial")) else "to rank"
        sentences = [f"{name}{score} is the only strategy {where}."]
    elif board.method == "none":
        sentences = [f"{name} ranks first{score}, but one split cannot show that it is better."]
    elif tied:
        others = "the others" if len(tied) == len(ranked) - 1 > 2 else listed(tied)
        sentences = [
            f"{name} ranks first{score}.",
            f"These trials cannot separate {name} from {others}.",
            _meaning_of_tie(board, name, tied),
        ]
        if cheapest := _cheapest(ranked.loc[[name, *tied]]):
            sentences.append(_bargain(board, cheapest, name))
    else:
        clear = (ranked["p_vs_best"].iloc[1:] < LEVEL).all()
        rest = "is measurably worse" if clear else "is measurably worse or failed more often"
        sentences = [f"{name} ranks first{score}.", f"Every other ranked strategy {rest}."]
        wins = board.wins.loc[name]
        if board.method == "splits" and len(close := wins[board.better.loc[name] & (wins <= 0.5)]):
            sentences.append(
                f"{name} beats {close.idxmin()} on only {close.min():.0%} of trials, "
                "but wins by more than it loses."
            )
    sentences += _warnings(board, best)
    return Verdict(name, [one_line(sentence) for sentence in sentences])


def _meaning_of_tie(board: Leaderboard, best: str, tied: list[str]) -> str:
    blocks = "splits" if board.method == "splits" else "data sets"
    if swept := [name for name in tied if board.wins.loc[best, name] == 1]:
        return (
            f"{best} beats {listed(swept, 4)} on every trial, "
            f"but there are too few {blocks} to rule out chance."
        )
    return f"That does not make them equal: more {blocks} may separate them."


def _cheapest(tied: pd.DataFrame) -> str | None:
    # Failing early is cheap, and no reason to be recommended.
    seconds = tied.loc[tied["failed"] <= tied["failed"].iloc[0], "seconds"].dropna()
    return None if tied["other_hardware"].any() or seconds.empty else str(seconds.idxmin())


def _bargain(board: Leaderboard, cheapest: str, best: str) -> str:
    """A tie can come from too few trials, so this also says how the cheapest fared."""
    cost, best_cost = map(duration, board.table.loc[[cheapest, best], "seconds"])
    if cheapest == best:
        return f"{best} is also the cheapest of these ({cost} a trial)."
    share = board.wins.loc[best, cheapest]
    lost = "every trial" if share == 1 else f"{share:.0%} of trials"
    return (
        f"The cheapest of these is {cheapest} ({cost} a trial, against {best_cost}); "
        f"it loses to {best} on {lost}."
    )


def _warnings(board: Leaderboard, best: pd.Series) -> list[str]:
    warnings = []
    if best["failed"]:
        warnings.append(f"{best['strategy']} failed in {counted(best['failed'], 'cell')}.")
    constant = board.entries("reference")["win_rate"].get("constant", 0)
    if constant >= 0.5 and board.table.loc["constant", "gap"] <= best["gap"]:
        warnings.append(
            f"{best['strategy']} does no better than ignoring the features "
            "(the reference constant)."
        )
    return warnings
