"""Words and number formats that the terminal, the tables and the page share."""

import itertools
import math
import re
from collections.abc import Iterable, Sequence

METRIC_NAMES = {"rmse": "RMSE", "r2": "R2", "nll": "log loss", "accuracy": "accuracy", "auc": "AUC"}

HEADINGS = {
    "partial": "Not run on every trial (not ranked)",
    "reference": "References (not ranked)",
}

METHODS = {
    "datasets": "The 95% intervals resample whole data sets (jackknife). Ties: paired t-tests on "
    "each data set's mean rank, Holm-corrected, at 5%.",
    "splits": "The 95% intervals resample splits (jackknife), so they speak of these data alone. "
    "Ties: corrected resampled t-tests on the gaps, Holm-corrected, at 5%.",
    "none": "Intervals and ties need two splits of every data set, or six data sets.",
}

UNEVEN_TIES = (
    "A steady difference is easier to detect than an erratic one, so a strategy can be tied with "
    "the first while one with a lower error is not."
)
BOLD = {
    "datasets": "Bold: the row is measurably better. The test is on each data set's mean rank, "
    "not on the number of wins.",
    "splits": "Bold: the row is measurably better. The test is on the size of the gaps, not on "
    "the number of wins.",
    "none": "",
}

SURFACE_MARKS = {
    "points": "complete test row",
    "imputed": "test row after imputation",
    "samples": "sample from the generative model",
}

LEFT_OUT = "could not be ranked: the metric is undefined there, or no ranked strategy was run."
HARDWARE_MARK = "†"
MIXED_HARDWARE = (
    f"Times marked {HARDWARE_MARK} come from different hardware and cannot be compared."
)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 12) -> str:
    shown = [*names[: most - 1], f"{len(names) - most + 1} more"] if len(names) > most else names
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def number(value: float, form: str) -> str:
    """A mean is infinite when it includes a failure, and NaN when it does not apply."""
    if math.isnan(value):
        return ""
    # The nudge rounds a half up, as the page does.
    return "failed" if math.isinf(value) else format(value * (1 + 1e-12), form).removesuffix(".")


def duration(seconds: float) -> str:
    if math.isnan(seconds):
        return ""
    if seconds < 0.0995:
        return f"{seconds * 1000:.0f} ms" if seconds >= 0.001 else "<1 ms"
    return f"{seconds:,.{2 if seconds < 1 else 1 if seconds < 100 else 0}f} s"


def one_line(text: str) -> str:
    """Without the control characters that would move a cursor or end a table's row."""
    return "".join(character if character.isprintable() else " " for character in text)


def file_names(titles: Iterable[str]) -> dict[str, str]:
    """A different name for each title, safe in any file system and in a link."""
    names: dict[str, str] = {}
    for title in titles:
        stem = re.sub(r"[^a-z0-9]+", "-", title.lower())[:60].strip("-") or "untitled"
        options = (stem if n == 1 else f"{stem}-{n}" for n in itertools.count(1))
        names[title] = next(name for name in options if name not in names.values())
    return names
