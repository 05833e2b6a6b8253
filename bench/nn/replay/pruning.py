"""Leave out the recorded calls that need not be repeated."""

from torch import Tag, Tensor

from missmark.nn.replay.recording import Call, memory


def without_constants(calls: list[Call], numbers: list[Tensor]) -> list[Call]:
    """A tensor that is made from constants alone, and never edited, keeps its first values."""
    edited = set[int]().union(*(call.writes for call in calls if call.in_place))
    constant, kept = memory(numbers), []
    for call in calls:
        if call.reads <= constant and not call.writes & edited and not _is_random(call):
            constant |= call.writes
        else:
            kept.append(call)
    return kept


def needed_for(calls: list[Call], results: list[Tensor]) -> list[Call]:
    """Those that lead to `results`, or to an edit of memory that was there before the calls."""
    made = set[int]().union(*(call.writes for call in calls if not call.in_place))
    needed, kept = memory(results), []
    for call in reversed(calls):
        if call.writes & needed or call.writes - made or _is_random(call):
            needed |= call.reads
            kept.append(call)
    return kept[::-1]


def _is_random(call: Call) -> bool:
    return Tag.nondeterministic_seeded in call.operation.tags
