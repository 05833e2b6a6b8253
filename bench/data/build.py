"""From raw cells to a `Table`."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, about
from missmark.data.columns.choice import choose_columns, choose_target
from missmark.data.columns.features import read_features
from missmark.data.columns.names import names_identifier
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.recoding import recodes_target
from missmark.data.columns.schema import PRESENCE, Schema
from missmark.data.columns.screening import IDENTIFIER
from missmark.data.columns.target import read_target, typed_classes
from missmark.data.columns.typed import Typed
from missmark.data.copies import group_copies
from missmark.data.fixed_test import with_test_rows
from missmark.data.groups import find_entity, read_groups
from missmark.data.limits import check_size
from missmark.data.options import NO_GROUPS, Options
from missmark.data.raw import Raw
from missmark.data.rows import capped, check_windows, read_times, usable_rows
from missmark.data.splits import check_splittable
from missmark.data.summary import some
from missmark.data.table import Column, Table

ROW_BY_ROW = "--group none splits row by row"
RECODED = "the target in another form; name it in --numeric or --categorical if it is not"
TELLING_DATE = "its dates, or their presence, give the target away"


def build_table(raw: Raw, options: Options, test: Raw | None = None) -> Table:
    if test is not None and options.time is not None:
        raise InputError("give --time or --test, not both: each says which rows are tested")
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

    usable, weights = usable_rows(whole, labels.values, reader, options.weight, notes)
    labels = labels.subset(usable)
    kept = capped(_strata(labels), options, notes)
    rows, used_labels = usable[kept], labels.subset(kept)
    strata = _strata(used_labels)
    y = strata if labels.levels else used_labels.values
    if labels.levels and not strata.any():
        raise InputError("the rows that are used all have the same class")
    if options.weight is not None:
        left_out[options.weight] = "it weighs the rows"

    check_splittable(strata, None)
    # A dropped column still tells whose row it is. A publisher's features are just features.
    declared = {*options.categorical, *options.numeric}
    used: set[str | None] = set(frame) if raw.published else {target, *declared}
    used |= {options.time, options.weight}
    others = [] if raw.roles is not None else [name for name in whole if name not in used]
    group, groups = _grouping(whole, others, rows, strata, reader, options)
    if group is not None and groups is not None:
        left_out[group] = f"it groups the rows ({groups.max() + 1:,} groups)"
        notes.append(f"split by {group}: rows that share it stay on one side; {ROW_BY_ROW}")
    elif group is not None:
        left_out[group] = IDENTIFIER
    if options.time is None and (lone := np.count_nonzero(np.bincount(strata) == 1)):
        notes.append(f"classes of one row, which stay in training: {lone}")

    # Types are decided on all rows, so that a row cap does not change them.
    times: np.ndarray | None = None
    cycles: dict[str, Typed] = {}
    if options.time is not None:
        with about(f"the time column {options.time!r}"):
            times, cycles = read_times(whole[options.time].iloc[usable], reader, options)
        left_out[options.time] = "it orders the rows" + ", and gives only its cycles" * bool(cycles)
    candidates = whole.drop(columns=[target, *left_out])
    found = chain(read_features(candidates, usable, reader, options, raw.published), cycles.items())
    features = {}
    for name, column in found:
        if isinstance(column, str):
            left_out[name] = column
        elif column.date and name in whole:
            raise InputError(f"{name!r} also names a feature of {column.date.column!r}; rename it")
        elif name not in declared and (reason := _gives_away(name, column, target, labels)):
            left_out[name] = reason
        else:
            features[name] = column if len(kept) == len(usable) else column.subset(kept)
    if not features:
        reasons = "; ".join(f"{name}: {why}" for name, why in list(left_out.items())[:3])
        raise InputError(f"no column is left to predict from ({reasons or 'only the target'})")

    x = np.column_stack([column.values for column in features.values()])
    may_group = options.group != NO_GROUPS and raw.roles is None
    if may_group and (joined := group_copies(x, y, groups)) is not groups:
        groups = joined
        notes.append(f"copies of a row stay on one side of a split; {ROW_BY_ROW}")
    if times is not None:
        with about(f"the time column {options.time!r}"):
            notes += check_windows(times[kept], y, groups)
    elif test is None and any(each.date and each.date.part == "date" for each in features.values()):
        notes.append("the table has dates: to test on later rows than were learned, give --time")

    schema = Schema(
        fields=tuple(column.as_field(name) for name, column in features.items()),
        decimal=reader.habits.decimal,
        decimal_given=options.decimal is not None,
        header=tuple(whole),
        target=target,
        classes=typed_classes(used_labels.levels, frame[target], raw.delimiter is not None),
        target_na=tuple(filter(None, labels.na)),
        left_out=left_out,
        identifiers=_identifiers(whole, left_out, group),
    )
    table = Table(
        name=options.name or raw.name,
        x=x,
        y=y,
        columns=tuple(
            Column(f.name, f.levels, f.column if f.date else None) for f in schema.fields
        ),
        classes=used_labels.levels,
        groups=groups,
        roles=None if raw.roles is None else raw.roles[:, rows],
        row_numbers=rows,
        weights=None if weights is None else weights[kept],
        times=None if times is None else times[kept],
        target=target,
        source=raw.source,
        credit=raw.credit,
        left_out=left_out,
        notes=(*notes, *_remarks(features)),
        schema=schema,
    )
    return table if test is None else with_test_rows(table, whole, test, group, options)


def _strata(labels: Typed) -> np.ndarray:
    return (labels.values if labels.levels else np.zeros(len(labels.values))).astype(np.int64)


def _gives_away(name: str, column: Typed, target: str, labels: Typed) -> str | None:
    if not column.date:
        return RECODED if recodes_target(name, column, target, labels) else None
    # A date of death is filled in for just the rows of one class.
    forms = column, Typed(np.isnan(column.values).astype(float), PRESENCE)
    telling = any(recodes_target(name, each, target, labels) for each in forms)
    return TELLING_DATE if telling else None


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


def _remarks(features: dict[str, Typed]) -> list[str]:
    """The columns' notes, each said once."""
    named: dict[str, dict[str, None]] = defaultdict(dict)
    for name, column in features.items():
        for note in column.notes:
            named[note][column.date.column if column.date else name] = None
    return [f"{some(list(names))}: {note}" for note, names in named.items()]


def _identifiers(
    frame: pd.DataFrame, left_out: dict[str, str], group: str | None
) -> tuple[str, ...]:
    return tuple(
        name
        for name in frame
        if name in left_out
        and (name == group or names_identifier(name) or left_out[name].startswith(IDENTIFIER))
    )
