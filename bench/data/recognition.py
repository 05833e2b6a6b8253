"""Check that a copy is the table that the catalogue describes.

Copies differ in their column names, labels and row order. So the target and the columns to drop
are recognised by profiles of their contents, which those differences leave alone.
"""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.data.catalogue import Listing
from missmark.data.columns.reader import ColumnReader
from missmark.data.options import Options
from missmark.data.raw import Raw

TOLERANCE = 0.01
"""In standard deviations: some copies are rounded."""
DROPPED = "the catalogue drops it: an identifier, or it gives the target away"


def recognise(raw: Raw, listing: Listing) -> tuple[Raw, Options]:
    """The copy with the catalogue's choices in its own column names, or a refusal."""
    frame = raw.frame
    if len(frame) != listing.rows:
        raise _mismatch(f"it has {len(frame):,} rows, not {listing.rows:,}")
    if not frame.columns.is_unique:
        raise _mismatch("it repeats a column's name")
    target = _find_target(raw, listing)
    counts = {name: count_profile(cells) for name, cells in frame.items() if name != target}
    drop_names = set(map(_plain, listing.drop))
    dropped = [
        name
        for name, profile in counts.items()
        if _plain(name) in drop_names or profile in listing.drop.values()
    ]
    features = [name for name in counts if name not in dropped]
    # Constant columns teach nothing, and some copies leave them out.
    varying = sum(counts[name][1] > 1 for name in features)
    if varying != listing.features - listing.constant:
        raise _mismatch(
            f"it has {varying} features that vary, not {listing.features - listing.constant}"
        )
    options = Options(
        target=target,
        task="classification" if listing.classes else "regression",
        categorical=_find_categorical(frame[features], listing),
    )
    notes = raw.notes + ([] if target == listing.target else [f"{listing.target} is {target} here"])
    unwanted = dict.fromkeys(dropped, DROPPED)
    checked = replace(
        raw, credit=listing.credit, notes=notes, targets=[], unwanted=unwanted, published=False
    )
    return checked, options


def count_profile(cells: pd.Series) -> list[int]:
    """How many cells have a value, how many values differ, and how often the commonest occurs."""
    codes = ColumnReader(na=["NA"]).labels(cells).values
    counts = np.bincount(codes[~np.isnan(codes)].astype(np.int64))
    return [int(counts.sum()), len(counts), int(counts.max(initial=0))]


def _find_target(raw: Raw, listing: Listing) -> str:
    named = [name for name in raw.frame if _plain(name) == _plain(listing.target)]
    for candidates in (named, raw.targets, raw.frame.columns):
        fitting = [n for n in candidates if n in raw.frame and _fits(raw.frame[n], listing)]
        if len(fitting) == 1:
            return fitting[0]
    raise _mismatch(f"no single column has the values of {listing.target!r}")


def _fits(cells: pd.Series, listing: Listing) -> bool:
    if listing.classes:
        return count_profile(cells) == listing.profile
    with suppress(InputError):
        numbers = ColumnReader().numbers(cells, "").values
        found = np.array([numbers.mean(), numbers.std()])
        return bool((np.abs(found - listing.profile) < TOLERANCE * listing.profile[1]).all())
    return False


def _find_categorical(features: pd.DataFrame, listing: Listing) -> tuple[str, ...]:
    if listing.categorical == "all":
        return tuple(features)
    wanted = set(map(_plain, listing.categorical))
    found = [name for name in features if _plain(name) in wanted]
    if len(found) < len(wanted):  # renamed, which is harmless only if they still read as labels
        found += [
            n
            for n in features
            if n not in found and ColumnReader().infer(features[n], "or use another copy").levels
        ]
    if len(found) < len(wanted):
        raise _mismatch(f"only {len(found)} of its {len(wanted)} categorical columns were found")
    return tuple(found)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _mismatch(difference: str) -> InputError:
    return InputError(
        f"this is not the catalogue's table: {difference}; "
        "to use it anyway, load it with `path`, `openml` or `uci` and name its target"
    )
