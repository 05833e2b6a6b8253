"""One colour and one marker for each strategy, from palettes made for colour-blind readers."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

# Okabe and Ito's colours, some of Paul Tol's, and a brown. The lengths share no factor, so 77
# strategies get 77 different pairs.
COLOURS = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"),
    *("#332288", "#882255", "#222222", "#999933", "#8C510A"),
)
MARKERS = "os^Dv<>"
GREY = "#80868f"

# These look the same in every report, so that the plots of different runs can sit side by side.
FAMILIAR = (
    *("supmiwae", "miwae", "mice", "missforest", "ppca", "zero", "learnable"),
    *("permutation-invariant", "gradient-boosting", "neumiss", "pattern-ols"),
)
REFERENCES = ("bayes", "complete-data", "constant")


@dataclass(frozen=True)
class Style:
    colour: str
    marker: str
    hollow: bool  # and dashed: a reference, or an imputer followed by boosting


def styles(cells: pd.DataFrame, among: Iterable[str] = ()) -> dict[str, Style]:
    """By entry. `among` names the strategies of the other pages of a site."""
    places = _places(set(cells.loc[~cells["reference"], "strategy"]), among)
    references = [*REFERENCES, *sorted(cells.loc[cells["reference"], "strategy"].unique())]
    chosen = {}
    for cell in cells.drop_duplicates("entry").itertuples():
        place = references.index(cell.strategy) if cell.reference else places[cell.strategy]
        colour = GREY if cell.reference else COLOURS[place % len(COLOURS)]
        hollow = cell.reference or cell.capacity == "boosting"
        chosen[cell.entry] = Style(colour, MARKERS[place % len(MARKERS)], hollow)
    return chosen


def _places(names: set[str], among: Iterable[str]) -> dict[str, int]:
    """A strategy gives up its usual place only to avoid repeating a colour while one is free."""
    order = [*FAMILIAR, *sorted({*names, *among} - set(FAMILIAR))]
    free = list(range(len(COLOURS)))
    places = {name: place for place, name in enumerate(order) if name in names}
    clashing = []
    for name, place in places.items():
        if place % len(COLOURS) in free:
            free.remove(place % len(COLOURS))
        else:
            clashing.append(name)
    return places | dict(zip(clashing, free, strict=False))
