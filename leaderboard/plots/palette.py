"""One colour and one marker for each strategy, from palettes made for colour-blind readers."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from missmark.leaderboard.cells import WITH_MASK
from missmark.leaderboard.wording import marked, one_line

# Okabe and Ito's colours, some of Paul Tol's, and a brown. The lengths share no factor, so 77
# strategies get 77 different pairs.
COLOURS = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"),
    *("#332288", "#882255", "#222222", "#999933", "#8C510A"),
)
ON_DARK = (
    *("#3D9FE0", "#F07A2B", "#26BF94", "#DE93BC", "#F0B429", "#9AD6F7"),
    *("#9C8CF5", "#E0608F", "#E6E6E6", "#BDBD52", "#C4914F"),
)
# Charts and the style sheet name a colour, so that the page can swap it for its dark twin.
THEME = {
    "ink": ("#1b2430", "#e4e8ee"),
    "quiet": ("#5b6573", "#a0aab8"),
    "line": ("#e1e5ea", "#323a46"),
    "card": ("#ffffff", "#1c222b"),
    "grey": ("#80868f", "#8f97a3"),
    **{f"colour{n}": pair for n, pair in enumerate(zip(COLOURS, ON_DARK, strict=True))},
}
# Vega's name for each marker, with its solid and hollow characters for use in text.
MARKERS = {
    "circle": "●○",
    "square": "■□",
    "triangle-up": "▲△",
    "diamond": "◆◇",
    "triangle-down": "▼▽",
    "triangle-left": "◀◁",
    "triangle-right": "▶▷",
}

# These look the same in every report, so that the plots of different runs can sit side by side.
FAMILIAR = (
    *("supmiwae", "miwae", "mice", "missforest", "ppca", "zero", "learnable"),
    *("permutation-invariant", "gradient-boosting", "neumiss", "pattern-ols"),
)
REFERENCES = ("bayes", "complete-data", "constant")


@dataclass(frozen=True)
class Style:
    name: str
    colour: str  # a key of THEME
    marker: str = "circle"
    hollow: bool = False  # a reference, or a strategy followed by a learner other than the network
    dash: tuple[int, ...] = ()
    size: int = 42  # the marker's area in a key, in square pixels
    ensemble: bool = False

    @property
    def label(self) -> str:
        return marked(self.name, self.ensemble)

    def as_row(self) -> dict[str, object]:
        return {**vars(self), "label": self.label}


def styles(cells: pd.DataFrame, among: Iterable[str] = ()) -> dict[str, Style]:
    """By entry, in alphabetical order. `among` names the strategies of a site's other pages.

    `mice`, `mice+mask` and `mice+forest` share a colour.
    """
    entries = cells.drop_duplicates("entry").sort_values("entry")
    rivals = entries[~entries["reference"]]
    places = _places(*({n.removesuffix(WITH_MASK) for n in g} for g in (rivals["strategy"], among)))
    references = [*REFERENCES, *entries.loc[entries["reference"], "strategy"]]
    learners = sorted(set(entries.loc[entries["entry"] != entries["strategy"], "capacity"]))
    chosen = {}
    for entry, strategy, capacity, reference, ensemble in entries[
        ["entry", "strategy", "capacity", "reference", "ensemble"]
    ].to_numpy():
        masked, learner = strategy.endswith(WITH_MASK), entry != strategy
        place = (
            references.index(strategy) if reference else places[strategy.removesuffix(WITH_MASK)]
        )
        # Every reference is hollow, so only its marker can show that it has another learner.
        turn = place + masked + (2 * (learners.index(capacity) + reference) if learner else 0)
        chosen[entry] = Style(
            one_line(entry),
            "grey" if reference else f"colour{place % len(COLOURS)}",
            list(MARKERS)[turn % len(MARKERS)],
            hollow=bool(reference or learner),
            dash=(5, 4) * (reference or learner) + (1, 3) * masked,
            ensemble=bool(ensemble),
        )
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
