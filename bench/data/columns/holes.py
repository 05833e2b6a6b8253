"""Which words stand for a missing value, and which are real levels."""

import re
from collections.abc import Collection

from missmark.core.errors import InputError

NEVER_LEVELS = {"?", "n/a", "N/A", "#N/A", "NaN", "nan", "<NA>", "NULL", "\\N"}
USUALLY_HOLES = {"NA", "null"}
USUALLY_LEVELS = {
    spelling
    for word in ["-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "n.a.", "na", "missing"]
    for spelling in (word, word.upper(), word.title())
} - USUALLY_HOLES
AMONG_NUMBERS = sorted(NEVER_LEVELS | USUALLY_HOLES | USUALLY_LEVELS | {"Null", "N/a"})
"""`None` is absent on purpose: beside 1, 2 and 3 it may well mean zero."""


def holes_among_levels(
    levels: Collection[str], has_empty_cells: bool, used_among_numbers: Collection[str]
) -> set[str]:
    """The usual markers that mean a hole in a categorical column with these values."""
    holes = NEVER_LEVELS.intersection(levels)
    if "+" not in levels:
        holes |= USUALLY_LEVELS.intersection(levels, used_among_numbers)
    for word in sorted(USUALLY_HOLES.intersection(levels)):
        marked_otherwise = has_empty_cells and word not in used_among_numbers
        if marked_otherwise or (word == "NA" and _are_codes(set(levels) - holes - {word})):
            raise InputError(
                f"{word!r} could be a hole or a real level here; "
                f"give --na {word} if it is a hole, or --na '' if it is a level"
            )
        holes.add(word)
    return holes


def _are_codes(levels: set[str]) -> bool:
    """Among EU and APAC, or DE and FR, NA is North America or Namibia."""
    levels = levels - {"YES", "NO"}
    return any(len(level) == 2 for level in levels) and all(
        re.fullmatch("[A-Z]{2,5}", level) for level in levels
    )
