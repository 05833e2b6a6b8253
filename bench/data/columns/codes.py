"""Numbers that stand for a hole, such as -999, and those that only might."""

import re
from collections.abc import Collection

import numpy as np

NINES = re.compile(r"9{3,}(\.9+)?|99\.9+")
"""So unlikely as a measurement that one occurrence is enough."""
CODE = re.compile(r"-?(9+[6-9](\.9+)?|77+|88+)|-[1789]|-[1-9]00+")
MANY_VALUES = 10
NEGATIVE_NINES = (-99.9, -999.0, -999.9, -9999.0, -99999.0, -999999.0)
"""Holes in new rows, if no training value was negative, even where training had none of them."""


def find_codes(numbers: np.ndarray, shared: Collection[float] = ()) -> list[float]:
    """The values that are written like a code and stand alone, far outside the others.

    `shared` are the codes of the table's other columns. Less evidence is enough for them, and
    they are returned even if absent, since new rows may have them.
    """
    extremes = (each.reduce(numbers, initial=np.nan) for each in (np.fmin, np.fmax))
    if not (shared or any(map(_looks_like_code, extremes))):
        return []  # without sorting the column
    values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    first, last = 0, len(values)
    while first < last and values[first] < 0 and _looks_like_code(values[first]):
        first += 1
    while first < last and values[last - 1] > 0 and _looks_like_code(values[last - 1]):
        last -= 1
    if last - first < 2:
        return []
    rest = values[first:last]
    median = rest[np.searchsorted(counts[first:last].cumsum(), counts[first:last].sum() / 2)]
    ends = np.r_[:first, last : len(values)]
    suspects = dict.fromkeys(shared, 0) | dict(zip(values[ends], counts[ends], strict=True))
    return sorted(
        float(value)
        for value, count in suspects.items()
        if (
            _is_low_code(value, count, rest, value in shared, alone=first == 1)
            if value < 0
            else _is_high_code(value, count, rest, value in shared, median)
        )
    )


def _is_low_code(value: float, count: int, rest: np.ndarray, shared: bool, alone: bool) -> bool:
    gap, span = rest[0] - value, np.ptp(rest)
    if (shared and value < -9) or NINES.fullmatch(spelt(-value)):
        return bool(rest[0] >= 0 or gap > span / 4)
    if gap > 2 * span:
        return shared or count > 1
    if rest[0] < 0 or value == -1:
        return False
    # No other value is negative. A round amount may still be one step of a scale.
    return shared or (count > 2 and (value % 100 != 0 or (alone and len(rest) >= MANY_VALUES)))


def _is_high_code(value: float, count: int, rest: np.ndarray, shared: bool, median: float) -> bool:
    gap, span = value - rest[-1], np.ptp(rest)
    if shared:
        return bool(gap > span)
    # Amounts such as incomes have a long tail, whose end is often capped at a row of nines.
    long_tail = rest[-1] - median > 5 * (median - rest[0])
    return bool(gap > (10 if long_tail else 2) * span) and (
        count > 1 or bool(NINES.fullmatch(spelt(value)))
    )


def doubts(numbers: np.ndarray) -> list[str]:
    """Notes on extreme values that could be real, and so stay. Only a code or zero is quoted."""
    values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    if len(values) < MANY_VALUES:
        return []
    notes = []
    for end, beside, which in ((0, 1, "smallest"), (-1, -2, "largest")):
        value, count = values[end], counts[end]
        gap = abs(value - values[beside])
        special = value == 0 or _looks_like_code(value)
        repeated = special and count > 2
        apart = gap > (np.ptp(values) - gap) * (0.2 if repeated and value != -1 else 2)
        # Shares and percentages pile up at 1 and 100 without being capped.
        may_be_capped = end and len(values) > 5 * MANY_VALUES and value not in (1, 100)
        capped = may_be_capped and count > 3 * counts[:-1].max(initial=2)
        lone_negative = repeated and not end and value < 0 <= values[1]
        if not (apart or capped or lone_negative):
            continue
        if special:
            code = spelt(value)
            notes.append(f"{code} stands out but could be real, so it stays; see --na={code}")
        else:
            notes.append(f"the {which} value stands out but could be real, so it stays; see --na")
    return notes


def spelt(number: float) -> str:
    return f"{number:.12g}"


def _looks_like_code(value: float) -> bool:
    return bool(CODE.fullmatch(spelt(value)))
