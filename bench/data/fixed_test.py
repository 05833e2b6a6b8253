"""`--test`: a second table, read as the first one was, whose rows every split is scored on."""

from dataclasses import replace

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, about
from missmark.data.columns.applying import habits_of, matched_levels, read_target_by
from missmark.data.columns.names import column_names, names_person
from missmark.data.columns.reader import ColumnReader
from missmark.data.columns.text import as_text
from missmark.data.copies import group_copies
from missmark.data.groups import entity_groups, read_groups
from missmark.data.limits import check_size
from missmark.data.options import NO_GROUPS, Options
from missmark.data.raw import Raw
from missmark.data.rows import usable_rows
from missmark.data.splits import TEST_BLOCKS, check_splittable
from missmark.data.table import Table

KEEP_THEM = "if the model is meant for such rows, give --group none"


def with_test_rows(
    table: Table, training: pd.DataFrame, test: Raw, group: str | None, options: Options
) -> Table:
    """The table, followed by the test rows. `training` holds the cells that it was built from.

    The test set stays whole, so a group that is on both sides leaves the training rows.
    """
    schema, numbers = table.schema, table.row_numbers
    assert schema is not None
    assert numbers is not None
    with about(f"the test set {test.source}".strip()):
        check_size(*test.frame.shape)
        frame = _named_columns(test, table, group, options)
        reader = ColumnReader(options.na, habits_of(schema, frame, test.delimiter))
        with about(f"the target {table.target!r}"):
            y = read_target_by(schema, table.classes, frame[table.target], reader.habits)
        dropped: list[str] = []
        rows, weights = usable_rows(frame, y, reader, options.weight, dropped)
        x = np.vstack([table.x, schema.read(replace(test, frame=frame.iloc[rows]))])
        y = np.r_[table.y, y[rows].astype(table.y.dtype)]
        groups = None
        if options.group != NO_GROUPS:
            # A patient with one row in each table repeats in neither.
            people = [name for name in schema.identifiers if names_person(name) and name in frame]
            if name := group or next(iter(people), None):
                both = _spelt_alike(training[name].iloc[numbers], frame[name].iloc[rows])
                with about(f"the group column {name!r}"):
                    groups = (read_groups if options.group else entity_groups)(both, reader)
            groups = group_copies(x, y, groups)
        units = np.arange(len(y)) if groups is None else groups
        tested = np.arange(len(y)) >= len(table.y)
        if (count := len(np.unique(units[tested]))) < TEST_BLOCKS:
            what = "rows with a target" if count == len(rows) else "groups of rows"
            raise InputError(f"it has {count} {what}, and an interval needs {TEST_BLOCKS}")

    shared = ~tested & np.isin(units, units[tested])
    notes = [
        f"every split is scored on the {len(rows):,} rows of {test.source or 'the test set'}, "
        f"and learns from the other {np.count_nonzero(~tested & ~shared):,}"
    ]
    notes += [f"test set: {note}" for note in dropped]
    if shared.any():
        why = f"{shared.sum():,} training rows share an entity with a test row, or are its copies"
        notes.append(f"{why}, and are not used; {KEEP_THEM}")
        left = ~tested & ~shared
        try:
            check_splittable((y if table.classes else np.zeros(len(y), int))[left], units[left])
        except InputError as error:
            raise InputError(f"{why}, and without them {error}; {KEEP_THEM}") from None
    return replace(
        table,
        x=x[~shared],
        y=y[~shared],
        groups=None if groups is None else groups[~shared],
        weights=None if weights is None else np.r_[table.weights, weights][~shared],
        row_numbers=np.r_[numbers, rows][~shared],
        test_rows=len(rows),
        notes=(*table.notes, *notes),
    )


def _spelt_alike(training: pd.Series, test: pd.Series) -> pd.Series:
    """Both tables' entities in one column. A spreadsheet may have turned patient 0012 into 12."""
    earlier, later = (as_text(each).to_pandas() for each in (training, test))
    known, words = (tuple(each.dropna().unique()) for each in (earlier, later))
    found = zip(words, matched_levels(words, known), strict=True)
    spelling = {word: word if np.isnan(code) else known[int(code)] for word, code in found}
    return pd.concat([earlier, later.map(spelling).astype("str")], ignore_index=True)


def _named_columns(test: Raw, table: Table, group: str | None, options: Options) -> pd.DataFrame:
    names = column_names(test.frame)
    needed = {table.target: "it is the target", options.weight: "it holds the weights"}
    if options.group != NO_GROUPS:
        needed[group] = "it says whose row it is, unless you give --group none"
    for name, why in needed.items():
        if name is not None and names.count(name) != 1:
            raise InputError(f"it needs one column named {name!r}: {why}")
    return test.frame.set_axis(names, axis="columns")
