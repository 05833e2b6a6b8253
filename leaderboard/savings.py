"""When a cheaper entry is worth recommending in place of the first."""

import numpy as np

from missmark.leaderboard.board import Leaderboard, Row
from missmark.leaderboard.wording import SHARED_TIME, duration, percent

SMALL_GAP = 0.02
"""An entry that is shown to be within this of the best is as good for most purposes."""

SAVED_SECONDS, SAVED_FACTOR = 1.0, 3.0
"""A saving matters if it is at least this long a trial, and this many times."""

STACK_DISCOUNT = 10.0
"""About how much longer a network can take alone than as one of a stack."""


def cheaper_entry(board: Leaderboard) -> Row | None:
    """The cheapest entry that is shown to lose little to the first, if the saving matters."""
    best, *others = board.rows("ranked", "stopped")

    def seconds(entry: Row) -> float:
        discounted = entry.strategy in board.networks and best.strategy not in board.networks
        return entry.seconds * (STACK_DISCOUNT if discounted else 1)

    worthwhile = [
        entry
        for entry in others
        if _most_loss(entry) <= SMALL_GAP
        and seconds(entry) <= min(best.seconds / SAVED_FACTOR, best.seconds - SAVED_SECONDS)
        # Failing early is cheap, and no reason to be recommended.
        and not entry.failed
        and not (entry.other_hardware or best.other_hardware)
    ]
    return min(worthwhile, key=seconds, default=None)


def bargain(board: Leaderboard, cheaper: Row) -> list[str]:
    best, bound = board.rows("ranked")[0], _most_loss(cheaper)
    loss = f"at most {percent(bound)} more error" if bound > 0 else "no more error"
    advice = (
        f"To save time, use {cheaper.strategy}: it takes {duration(cheaper.seconds)} a trial "
        f"against {duration(best.seconds)}, with {loss}."
    )
    return [advice, SHARED_TIME] if board.networks & {cheaper.strategy, best.strategy} else [advice]


def _most_loss(entry: Row) -> float:
    return np.fmax(entry.gap_high, entry.gap_high_on_new_tables)
