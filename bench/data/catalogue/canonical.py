"""Bring a copy of a catalogue table to its canonical form, or say why it is another table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.data.catalogue import marks, matching
from missmark.data.catalogue.copies import CopyColumn, copy_columns, summarise
from missmark.data.catalogue.forms import ColumnForm, Form
from missmark.data.catalogue.listing import Listing
from missmark.data.raw import Raw

MOST_NAMED = 5


@dataclass
class Canonical:
    frame: pd.DataFrame
    """Floats and categories, under the catalogue's names. The target is last."""
    row_numbers: np.ndarray
    """Where each row is in the copy."""
    left_out: dict[str, str]
    notes: list[str]


def canonical_form(raw: Raw, listing: Listing, form: Form) -> Canonical:
    rows, columns = _rows_with_a_target(copy_columns(raw), listing)
    found = matching.by_contents(form.columns, columns)
    if found and marks.digest(found[1]) == form.digest:
        chosen, cells = found
        labels = [[label for label, _, _ in column.levels] for column in form.columns]
        notes = _target_notes(form.columns[-1], chosen[-1], cells[-1])
    else:
        chosen = _columns_of_a_differing_copy(form.columns, columns)
        pairs = list(zip(form.columns, chosen, strict=True))
        cells = [matching.read_cells(*pair) for pair in pairs]
        # Other counts could put the catalogue's label on the wrong level.
        labels = [column.categories[1] if wanted.levels else [] for wanted, column in pairs]
        notes = [f"this copy differs from the catalogue's table {_difference(pairs)}"]
    order = marks.canonical_order(cells)
    frame = pd.DataFrame(
        {
            column.name: _typed(values[order], levels)
            for column, values, levels in zip(form.columns, cells, labels, strict=True)
        }
    )
    left_out = {c.name: _why_left_out(c, listing) for c in columns if c not in chosen}
    return Canonical(frame, rows[order], left_out, notes)


def _rows_with_a_target(
    columns: list[CopyColumn], listing: Listing
) -> tuple[np.ndarray, list[CopyColumn]]:
    """Some copies also hold the rows whose target is missing."""
    rows = np.arange(len(columns[0].cells) if columns else 0)
    if len(rows) == listing.rows:
        return rows, columns
    for target in (column for column in columns if column.is_called(listing.target)):
        kept = np.flatnonzero(~np.isnan(target.categories[0]))
        if len(kept) == listing.rows:
            return kept, [replace(column, cells=column.cells.iloc[kept]) for column in columns]
    raise InputError(f"it has {len(rows):,} rows, not {listing.rows:,}")


def _columns_of_a_differing_copy(
    forms: Sequence[ColumnForm], columns: Sequence[CopyColumn]
) -> list[CopyColumn]:
    """Its marks all differ, so each column needs its name, or statistics that no other has."""
    chosen = matching.by_names(forms, columns)
    for form, column in zip(forms, chosen, strict=True):
        distance, named = matching.distance(form, column), column.is_called(form.name)
        has_values = distance < matching.UNREADABLE and len(column.counts)
        if distance > matching.TOLERANCE and not (named and has_values and form is not forms[-1]):
            raise InputError(f"no column has the values of {form.name!r}")
        twins = [f for f in forms if f.statistics == form.statistics and f.mark != form.mark]
        if twins and not named:
            raise InputError(
                f"some of its cells differ, and without the catalogue's column names "
                f"{form.name!r} cannot be told from {twins[0].name!r}"
            )
    return chosen


def _difference(pairs: list[tuple[ColumnForm, CopyColumn]]) -> str:
    def agree(form: ColumnForm, column: CopyColumn) -> bool:
        if form.levels:
            return not matching.distance(form, column)
        found = summarise(matching.read_cells(form, column))
        return np.allclose(found, form.numbers, rtol=1e-9, atol=0)

    names = [form.name for form, column in pairs if not agree(form, column)]
    if not names:
        return "in which cells share a row"
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return f"in the values of {', '.join(names[:MOST_NAMED])}{more}"


def _target_notes(form: ColumnForm, column: CopyColumn, codes: np.ndarray) -> list[str]:
    """What a user needs in order to compare predictions with this copy."""
    notes = [] if column.name == form.name else [f"{form.name} is {column.name} in this copy"]
    own_codes, own_labels = column.categories if form.levels else (codes, [])
    renamed = [
        f"{label} is {own}"
        for code, (label, _, _) in enumerate(form.levels)
        if (own := own_labels[int(own_codes[np.argmax(codes == code)])]) != label
    ]
    return notes + ([f"classes in this copy: {', '.join(renamed)}"] if renamed else [])


def _why_left_out(column: CopyColumn, listing: Listing) -> str:
    if any(map(column.is_called, listing.drop)):
        return "the catalogue drops it: an identifier, or it gives the target away"
    if len(column.counts) == 0:
        return "no values"
    if column.counts[0] == len(column.cells):
        return "the same in every row"
    return "it is not among the catalogue's columns"


def _typed(values: np.ndarray, labels: list[str]) -> np.ndarray | pd.Categorical:
    if not labels:
        return values
    return pd.Categorical.from_codes(np.nan_to_num(values, nan=-1).astype(int), pd.Index(labels))
