"""Which words stand for a missing value, and which are real levels."""

import re
from collections.abc import Collection
from itertools import product

from missmark.core.errors import InputError


def _in_any_case(*words: str) -> set[str]:
    choices = (product(*zip(word.lower(), word.upper(), strict=True)) for word in words)
    return {"".join(letters) for spellings in choices for letters in spellings}


USUALLY_HOLES = {"NA", "null"}
NEVER_LEVELS = {"?", "NaN", "nan", "<NA>", "\\N", "#NULL!", "#DIV/0!"} | (
    _in_any_case("n/a", "#n/a", "null") - USUALLY_HOLES
)
USUALLY_LEVELS = (
    _in_any_case("-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "n.a.", "na", "nan", "missing")
    - USUALLY_HOLES
    - NEVER_LEVELS
)
AMONG_NUMBERS = sorted(NEVER_LEVELS | USUALLY_HOLES | USUALLY_LEVELS)
"""`None` is absent on purpose: beside 1, 2 and 3 it may well mean zero."""


class AmbiguousHole(InputError):
    """A word could be a hole or a level."""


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
            raise AmbiguousHole(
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
