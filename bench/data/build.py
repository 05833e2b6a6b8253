"""From raw cells to a `Table`."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, about, unknown
from missmark.data.columns.features import read_features
from missmark.data.columns.numerals import learn_habits
from missmark.data.columns.reader import ColumnReader, Typed
from missmark.data.columns.target import read_target
from missmark.data.copies import group_copies
from missmark.data.limits import check_size
from missmark.data.options import NO_GROUPS, Options
from missmark.data.raw import Raw
from missmark.data.splits import cap_rows, check_splittable
from missmark.data.table import Column, Table


def build_table(raw: Raw, options: Options) -> Table:
    check_size(*raw.frame.shape)
    row_by_row = options.group == NO_GROUPS or raw.roles is not None
    if options.group == NO_GROUPS:
        options = replace(options, group=None)
    frame, target, left_out = _choose_columns(raw, options)
    reader = ColumnReader(options.na, learn_habits(frame, raw.delimiter, options.decimal))
    task = options.task or ("classification" if target in options.categorical else None)
    with about(f"the target {target!r}"):
        labels = read_target(frame[target], reader, task)
    notes = [*raw.notes, *(f"target: {note}" for note in labels.notes)]

    labelled = np.flatnonzero(~np.isnan(labels.values))
    if len(labelled) < len(frame):
        notes.append(f"rows dropped for lack of a target: {len(frame) - len(labelled):,}")
    y = labels.values[labelled].astype(np.int64 if labels.levels else np.float64)
    strata = y if labels.levels else np.zeros(len(y), np.int64)
    kept = np.arange(len(y))
    if options.max_rows and options.max_rows < len(y):
        if options.max_rows < 2 * len(labels.levels):
            raise InputError(f"max_rows is too low for {len(labels.levels)} classes")
        kept = cap_rows(strata, options.max_rows)
        notes.append(f"row cap: a fixed sample of {len(kept):,} of the {len(y):,} rows")

    groups = None
    if options.group is not None:
        with about(f"the group column {options.group!r}"):
            groups = _read_groups(frame[options.group].iloc[labelled[kept]], reader)
        left_out[options.group] = f"it groups the rows ({groups.max() + 1:,} groups)"
    check_splittable(strata[kept], groups)
    if lone := np.count_nonzero(np.bincount(strata[kept]) == 1):
        notes.append(f"classes of one row, which stay in training: {lone}")

    # Types are decided on all rows, so that a row cap does not change them.
    candidates = frame.drop(columns=[name for name in (target, options.group) if name is not None])
    features, remarks = {}, defaultdict(list)
    for name, column in read_features(candidates, labelled, reader, options, raw.published):
        if isinstance(column, str):
            left_out[name] = column
            continue
        features[name] = column if len(kept) == len(y) else _subset(column, kept)
        if not column.levels and np.array_equal(column.values, labels.values[labelled]):
            column.notes.append("it equals the target; see --drop")
        for note in column.notes:
            remarks[note].append(name)
    if not features:
        reasons = "; ".join(f"{name}: {why}" for name, why in list(left_out.items())[:3])
        raise InputError(f"no column is left to predict from ({reasons or 'only the target'})")
    notes += [f"{', '.join(names)}: {note}" for note, names in remarks.items()]

    x = np.column_stack([column.values for column in features.values()])
    if not row_by_row and (joined := group_copies(x, y[kept], groups)) is not groups:
        groups = joined
        notes.append("copies of a row stay on one side of each split; see --group")

    return Table(
        name=options.name or raw.name,
        x=x,
        y=y[kept],
        columns=tuple(Column(name, column.levels) for name, column in features.items()),
        classes=labels.levels,
        groups=groups,
        roles=None if raw.roles is None else raw.roles[:, labelled[kept]],
        row_numbers=labelled[kept],
        target=target,
        source=raw.source,
        credit=raw.credit,
        left_out=left_out,
        notes=tuple(notes),
    )


def _choose_columns(raw: Raw, options: Options) -> tuple[pd.DataFrame, str, dict[str, str]]:
    """The columns worth reading, the target's name, and the other columns with the reason."""
    names = [str(name).strip() or f"column {n}" for n, name in enumerate(raw.frame.columns, 1)]
    target = options.target or (raw.targets[0] if len(raw.targets) == 1 else None)
    if target is None:
        choices = ", ".join(raw.targets or names)
        raise InputError(f"name the column to predict with --target; choices: {choices:.600}")
    wanted = [target, *options.categorical, *options.numeric]
    wanted += [] if options.group is None else [options.group]
    for name in [*wanted, *options.drop]:
        if name not in names:
            raise unknown("column", name, names)
    if target in (*options.drop, options.group):
        raise InputError(f"{target!r} is the target, so it cannot be dropped or group the rows")
    if both := set(options.categorical) & set(options.numeric):
        raise InputError(f"{min(both)!r} cannot be both categorical and numeric")

    unwanted = dict.fromkeys(raw.targets, "another target") | raw.unwanted
    left_out = {name: unwanted[name] for name in names if name in unwanted and name not in wanted}
    left_out |= {name: "dropped on request" for name in options.drop if name != options.group}
    for name, count in Counter(names).items():
        if count > 1 and name not in left_out:
            raise InputError(f"{count} columns are named {name!r}; rename them, or --drop them")
    frame = raw.frame.set_axis(names, axis="columns")
    if not len(frame):
        raise InputError("the table has no rows")
    return frame.drop(columns=list(left_out)), target, left_out


def _read_groups(cells: pd.Series, reader: ColumnReader) -> np.ndarray:
    codes = reader.labels(cells).values
    if holes := np.count_nonzero(np.isnan(codes)):
        # Guessing could put one patient's rows on both sides of a split.
        raise InputError(f"it is empty in {holes:,} rows; fill them in or remove them")
    return pd.factorize(codes)[0].astype(np.int64)


def _subset(column: Typed, rows: np.ndarray) -> Typed:
    """Some rows of a column, without the levels that they lack."""
    values = column.values[rows]
    seen = ~np.isnan(values)
    if not column.levels or not seen.any():
        return Typed(values, column.levels)
    used, values[seen] = np.unique(values[seen], return_inverse=True)
    return Typed(values, tuple(column.levels[int(code)] for code in used))
