"""Which rows of a table are used, with their weights and times."""

from dataclasses import replace

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, about
from missmark.data.columns.dates import date_features, learn_moments
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.typed import Typed
from missmark.data.options import Options
from missmark.data.splits import cap_rows
from missmark.data.weights import checked_weights
from missmark.data.windows import Timeline


def usable_rows(
    frame: pd.DataFrame, y: np.ndarray, reader: ColumnReader, weight: str | None, notes: list[str]
) -> tuple[np.ndarray, np.ndarray | None]:
    """The rows that have a target and a weight above zero, and their weights."""
    rows = np.flatnonzero(~np.isnan(y))
    if len(rows) < len(y):
        notes.append(f"rows dropped for lack of a target: {len(y) - len(rows):,}")
    if weight is None:
        return rows, None
    with about(f"the weight column {weight!r}"):
        as_written = replace(reader, codes=None)
        weights = as_written.numbers(frame[weight].iloc[rows], "or name another column").values
        used = checked_weights(weights) > 0
    if not used.all():
        notes.append(f"rows dropped for a weight of zero: {np.count_nonzero(~used):,}")
    return rows[used], weights[used]


def capped(strata: np.ndarray, options: Options, notes: list[str]) -> np.ndarray:
    most = options.max_rows
    if not most or most >= len(strata):
        return np.arange(len(strata))
    if most < 2 * (strata.max() + 1):
        raise InputError(f"max_rows is too low for {strata.max() + 1} classes")
    notes.append(f"row cap: a fixed sample of {most:,} of the {len(strata):,} rows")
    # By class, later rows' targets would help to choose the earlier rows.
    return cap_rows(np.zeros_like(strata) if options.time else strata, most)


def read_times(
    cells: pd.Series, reader: ColumnReader, options: Options
) -> tuple[np.ndarray, dict[str, Typed]]:
    """Numbers in the order of the times, and the features that do not tell how late a row is."""
    name, features = str(cells.name), {}
    try:
        as_written = replace(reader, codes=None) if name in options.numeric else reader
        times = as_written.numbers(cells, "").values
    except InputError:
        moments, na = learn_moments(cells, reader, options.dates)
        times = moments.universal
        if name not in options.drop:
            features = date_features(name, moments, na, cycles_only=True)
    if holes := np.count_nonzero(np.isnan(times)):
        # Any guess could put a later row into training.
        raise InputError(f"it is missing in {holes:,} rows; fill them in or remove them")
    return times, features


def check_windows(times: np.ndarray, y: np.ndarray, groups: np.ndarray | None) -> list[str]:
    """Refuse a table that some window cannot be made of. Return notes on the windows."""
    timeline = Timeline(times, groups)
    splits = range(2 * len(timeline.periods()))
    if not np.ptp(y[timeline.split(splits[-1])[0]]):
        raise InputError("the target never varies in the earliest rows, so they teach nothing")
    scored, later = (
        len(np.unique(np.concatenate([each.split(number)[2] for number in splits])))
        for each in (timeline, Timeline(times, None))
    )
    notes = [f"split by time: the latest {later:,} rows are tested, each on what came before"]
    if scored < later:
        notes.append(
            f"{later - scored:,} of them are not scored, as an earlier row has their entity or is "
            "their copy; --group none scores them too"
        )
    return notes
