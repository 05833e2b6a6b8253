"""The plain answer: which entry is first, by how much, how surely, and whether to pay for it."""

from dataclasses import dataclass, field

import pandas as pd

from missmark.leaderboard import wording
from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.measures import NEW
from missmark.leaderboard.stats.blocks import LEVEL
from missmark.leaderboard.wording import counted, duration, interval, listed, one_line, percent

SMALL_GAP = 0.02
"""An entry that is shown to be within this of the best is as good for most purposes."""

SAVED_SECONDS, SAVED_FACTOR = 1.0, 3.0
"""A saving matters if it is at least this long a trial, and this many times."""

STACK_DISCOUNT = 10.0
"""About how much longer a network can take alone than as one of a stack."""

MOST_NAMES = 6


@dataclass(frozen=True)
class Verdict:
    """Plain text, in parts that may each be empty. Each statement begins with its own label."""

    best: str | None
    headline: str
    on_these_tables: list[str] = field(default_factory=list)
    on_new_tables: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)  # on cost, and warnings
    cheaper: str | None = None  # an entry that is nearly as good, and saves time that matters

    @property
    def paragraphs(self) -> list[list[str]]:
        parts = [self.headline, *self.on_these_tables], self.on_new_tables, self.advice
        return [[one_line(sentence) for sentence in part] for part in parts if part]

    @property
    def sentences(self) -> list[str]:
        """All of it, the headline first."""
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]


def verdict(board: Leaderboard) -> Verdict:
    """What a leaderboard shows, in words. `best` is always the first row of its table."""
    ranked = board.entries("ranked")
    if ranked.empty:
        return Verdict(None, "No strategy has a score to rank.")
    if ranked["rank"].isna().all():
        return Verdict(None, "Every ranked strategy failed on every trial, so none is best.")
    best = ranked.iloc[0]
    name, score, warnings = best["strategy"], "", _warnings(board, best)
    if board.metric and not best["failed"]:
        score = f" ({wording.METRIC_NAMES[board.metric]} {wording.significant(best['score'])})"
    if len(ranked) == 1:
        where = "that was run on every trial" if len(board.entries("partial")) else "to rank"
        return Verdict(name, f"{name}{score} is the only strategy {where}.", advice=warnings)
    if not board.tested:
        headline = f"{name} ranks first{score}, but one split cannot show that it is better."
        return Verdict(name, headline, advice=warnings)
    cheaper = _cheaper(board, ranked)
    return Verdict(
        name,
        f"{name} ranks first{score}.",
        _on_these_tables(board, ranked),
        _on_new_tables(ranked) if board.tested_on_new_tables else [],
        (_bargain(board, cheaper, name) if cheaper else []) + warnings,
        cheaper,
    )


def _on_these_tables(board: Leaderboard, ranked: pd.DataFrame) -> list[str]:
    label, best, others = f"On {board.scope}", ranked.index[0], ranked.iloc[1:]
    if (_reach(others) <= SMALL_GAP).all() and not ranked["failed"].any():
        within = f"every strategy's error is within {percent(_reach(others).max())} of {best}'s"
        return [f"{label}, the choice hardly matters: {within}."]
    tied, worse = others[others["tied_with_best"]], others[~others["tied_with_best"]]
    clauses = []
    if len(worse):
        failing = "" if (worse["p_vs_best"] < LEVEL).all() else " or failed more often"
        clauses.append(f"{_are(worse, others)} measurably worse{failing}.")
    nearest = others.iloc[0]
    if tied.empty and not nearest["failed"]:
        clauses.append(f"The next, {nearest['strategy']}, has {_effect(nearest)}.")
    close = tied[_reach(tied) <= SMALL_GAP]
    if len(close):
        clauses.append(
            f"the choice between {listed([best, *close.index], MOST_NAMES)} hardly matters: "
            f"their errors differ by at most {percent(_reach(close).max())}."
        )
    if len(unsure := tied.drop(close.index)):
        clauses.append(
            f"there is too little data to tell {best} from {_some(unsure, others)}: "
            f"the difference could be as large as {percent(_reach(unsure).max())}."
        )
    sentences = _labelled(label, clauses)
    if swept := [name for name in unsure.index if board.wins.loc[best, name] == 1]:
        sentences.append(f"{best} did beat {listed(swept, 4)} on every trial.")
    return sentences


def _on_new_tables(ranked: pd.DataFrame) -> list[str]:
    label, best, others = "On new tables like these", ranked.index[0], ranked.iloc[1:]
    kept = others["tied_on_new_tables"].astype(bool)
    tied, worse = others[kept], others[~kept]
    clauses = [f"{_are(worse, others)} measurably worse."] if len(worse) else []
    if len(tied) and (_reach(tied, NEW) <= SMALL_GAP).all():
        names = listed([best, *tied.index], MOST_NAMES)
        clauses.append(f"the choice between {names} hardly matters, on average.")
    elif len(tied):
        clauses.append(f"there are too few tables to tell {best} from {_some(tied, others)}.")
    return _labelled(label, clauses)


def _labelled(label: str, clauses: list[str]) -> list[str]:
    return [f"{label}, {clauses[0]}", *(clause[0].upper() + clause[1:] for clause in clauses[1:])]


def _reach(entries: pd.DataFrame, scope: str = "") -> pd.Series:
    """How far each entry's error could be from the first's, either way."""
    return entries[[f"gap_low{scope}", f"gap_high{scope}"]].abs().max(axis=1)


def _effect(entry: pd.Series) -> str:
    bounds = interval(entry["gap_low"], entry["gap_high"])
    return f"{wording.more_error(entry['gap'])} (95% interval {bounds})"


def _some(part: pd.DataFrame, others: pd.DataFrame) -> str:
    if len(part) == len(others) > 2:
        return "any other strategy"
    if len(part) > MOST_NAMES:
        return f"{len(part)} of the other {len(others)}"
    return listed(list(part.index))


def _are(part: pd.DataFrame, others: pd.DataFrame) -> str:
    if len(part) == len(others) > 1:
        return "every other strategy is"
    return f"{_some(part, others)} {'is' if len(part) == 1 else 'are'}"


def _most_loss(entries: pd.DataFrame) -> pd.Series:
    return entries[["gap_high", f"gap_high{NEW}"]].max(axis=1)


def _cheaper(board: Leaderboard, ranked: pd.DataFrame) -> str | None:
    """The cheapest entry that is shown to lose little to the first, if the saving matters."""
    best = ranked.iloc[0]
    alone = ranked["seconds"]
    if best["strategy"] not in board.networks:
        alone = alone.mask(ranked.index.isin(board.networks), alone * STACK_DISCOUNT)
    worthwhile = (
        (_most_loss(ranked) <= SMALL_GAP)
        & (alone <= min(best["seconds"] / SAVED_FACTOR, best["seconds"] - SAVED_SECONDS))
        # Failing early is cheap, and no reason to be recommended.
        & (ranked["failed"] == 0)
        & ~(ranked["other_hardware"] | best["other_hardware"])
    )
    return str(alone[worthwhile].idxmin()) if worthwhile.any() else None


def _bargain(board: Leaderboard, cheaper: str, best: str) -> list[str]:
    cost, best_cost = map(duration, board.table.loc[[cheaper, best], "seconds"])
    bound = _most_loss(board.table)[cheaper]
    loss = f"at most {percent(bound)} more error" if bound > 0 else "no more error"
    advice = (
        f"To save time, use {cheaper}: it takes {cost} a trial against {best_cost}, with {loss}."
    )
    return [advice, wording.SHARED_TIME] if board.networks & {cheaper, best} else [advice]


def _warnings(board: Leaderboard, best: pd.Series) -> list[str]:
    warnings, ranked = [], board.entries("ranked")
    if len(lower := ranked[ranked["gap_high"] < 0]):
        entry = lower.loc[lower["gap"].idxmin()]
        warnings.append(
            f"{entry['strategy']} wins less often but by more: on average it has {_effect(entry)}."
        )
    if best["failed"]:
        warnings.append(f"{best['strategy']} failed in {counted(best['failed'], 'cell')}.")
    constant = board.table[board.table.index == "constant"]
    if ((constant["gap"] <= 0) & (constant["win_rate"] >= 0.5)).any():
        warnings.append(
            f"{best['strategy']} does no better than ignoring the features "
            "(the reference constant)."
        )
    return warnings
