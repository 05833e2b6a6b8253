"""From raw cells to a `Table`."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, about
from missmark.data.columns.choice import choose_columns, choose_target
from missmark.data.columns.features import read_features
from missmark.data.columns.names import names_identifier
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.recoding import recodes_target
from missmark.data.columns.schema import Schema
from missmark.data.columns.screening import IDENTIFIER
from missmark.data.columns.target import read_target, typed_classes
from missmark.data.columns.typed import Typed
from missmark.data.copies import group_copies
from missmark.data.groups import find_entity, read_groups
from missmark.data.limits import check_size
from missmark.data.options import NO_GROUPS, Options
from missmark.data.raw import Raw
from missmark.data.splits import cap_rows, check_splittable
from missmark.data.summary import some
from missmark.data.table import Column, Table

ROW_BY_ROW = "--group none splits row by row"
RECODED = "the target in another form; name it in --numeric or --categorical if it is not"


def build_table(raw: Raw, options: Options) -> Table:
    check_size(*raw.frame.shape)
    target = choose_target(raw, options)
    whole, left_out = choose_columns(raw, options, target)
    frame = whole.drop(columns=list(left_out))
    reader = ColumnReader.for_table(frame, raw.delimiter, options)
    task = options.task or ("classification" if target in options.categorical else None)
    with about(f"the target {target!r}"):
        as_written = replace(reader, codes=None) if target in options.numeric else reader
        labels = read_target(frame[target], as_written, task)
    notes = [*raw.notes, *(f"target: {note}" for note in labels.notes)]

    labelled = np.flatnonzero(~np.isnan(labels.values))
    if len(labelled) < len(frame):
        notes.append(f"rows dropped for lack of a target: {len(frame) - len(labelled):,}")
    labels.values = labels.values[labelled]
    strata = labels.values.astype(np.int64) if labels.levels else np.zeros(len(labelled), np.int64)
    kept = _capped(strata, options.max_rows, notes)
    rows, strata = labelled[kept], strata[kept]
    y = strata if labels.levels else labels.values[kept]

    check_splittable(strata, None)
    # A dropped column still tells whose row it is. A publisher's features are just features.
    declared = {*options.categorical, *options.numeric}
    used = set(frame) if raw.published else {target, *declared}
    others = [] if raw.roles is not None else [name for name in whole if name not in used]
    group, groups = _grouping(whole, others, rows, strata, reader, options)
    if group is not None and groups is not None:
        left_out[group] = f"it groups the rows ({groups.max() + 1:,} groups)"
        notes.append(f"split by {group}: rows that share it stay on one side; {ROW_BY_ROW}")
    elif group is not None:
        left_out[group] = IDENTIFIER
    if lone := np.count_nonzero(np.bincount(strata) == 1):
        notes.append(f"classes of one row, which stay in training: {lone}")

    # Types are decided on all rows, so that a row cap does not change them.
    candidates = whole.drop(columns=[target, *left_out])
    features = {}
    for name, column in read_features(candidates, labelled, reader, options, raw.published):
        if isinstance(column, str):
            left_out[name] = column
        elif name not in declared and recodes_target(name, column, target, labels):
            left_out[name] = RECODED
        else:
            features[name] = column if len(kept) == len(labelled) else column.subset(kept)
    if not features:
        reasons = "; ".join(f"{name}: {why}" for name, why in list(left_out.items())[:3])
        raise InputError(f"no column is left to predict from ({reasons or 'only the target'})")

    x = np.column_stack([column.values for column in features.values()])
    may_group = options.group != NO_GROUPS and raw.roles is None
    if may_group and (joined := group_copies(x, y, groups)) is not groups:
        groups = joined
        notes.append(f"copies of a row stay on one side of a split; {ROW_BY_ROW}")

    schema = Schema(
        fields=tuple(column.as_field(name) for name, column in features.items()),
        decimal=reader.habits.decimal,
        decimal_given=options.decimal is not None,
        header=tuple(whole),
        target=target,
        classes=typed_classes(labels.levels, frame[target], raw.delimiter is not None),
        left_out=left_out,
        identifiers=_identifiers(whole, left_out, group),
    )
    return Table(
        name=options.name or raw.name,
        x=x,
        y=y,
        columns=tuple(Column(name, column.levels) for name, column in features.items()),
        classes=labels.levels,
        groups=groups,
        roles=None if raw.roles is None else raw.roles[:, rows],
        row_numbers=rows,
        target=target,
        source=raw.source,
        credit=raw.credit,
        left_out=left_out,
        notes=(*notes, *_remarks(features)),
        schema=schema,
    )


def _grouping(
    frame: pd.DataFrame,
    candidates: list[str],
    rows: np.ndarray,
    strata: np.ndarray,
    reader: ColumnReader,
    options: Options,
) -> tuple[str | None, np.ndarray | None]:
    """The column that says whose row it is, and its groups unless they are turned off."""
    if options.group is not None and options.group != NO_GROUPS:
        with about(f"the group column {options.group!r}"):
            given = read_groups(frame[options.group].iloc[rows], reader)
            check_splittable(strata, given)
        return options.group, given
    name, groups = find_entity(frame.loc[:, frame.columns.isin(candidates)], rows, reader)
    if options.group == NO_GROUPS:
        return name, None
    try:
        check_splittable(strata, groups)
    except InputError as error:
        raise InputError(
            f"rows that share {name!r} should stay on one side of a split, but there are {error}; "
            f"{ROW_BY_ROW}, and --categorical makes the column a feature"
        ) from None
    return name, groups


def _capped(strata: np.ndarray, most: int | None, notes: list[str]) -> np.ndarray:
    if not most or most >= len(strata):
        return np.arange(len(strata))
    if most < 2 * (strata.max() + 1):
        raise InputError(f"max_rows is too low for {strata.max() + 1} classes")
    notes.append(f"row cap: a fixed sample of {most:,} of the {len(strata):,} rows")
    return cap_rows(strata, most)


def _remarks(features: dict[str, Typed]) -> list[str]:
    """The columns' notes, each said once."""
    named = defaultdict(list)
    for name, column in features.items():
        for note in column.notes:
            named[note].append(name)
    return [f"{some(names)}: {note}" for note, names in named.items()]


def _identifiers(
    frame: pd.DataFrame, left_out: dict[str, str], group: str | None
) -> tuple[str, ...]:
    return tuple(
        name
        for name in frame
        if name in left_out
        and (name == group or names_identifier(name) or left_out[name].startswith(IDENTIFIER))
    )
