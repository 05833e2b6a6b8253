"""Write the canonical form of a table that is new to the catalogue, from the copy at hand.

MISSMARK_DATA=FOLDER python -m missmark.data.catalogue.survey NAME...
"""

import math
import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import yaml

from missmark.data.catalogue import forms, marks
from missmark.data.catalogue.copies import CopyColumn, copy_columns, summarise
from missmark.data.catalogue.forms import ColumnForm, Form
from missmark.data.catalogue.listing import Listing, listings
from missmark.data.catalogue.matching import read_cells
from missmark.data.catalogue.source import find_copy
from missmark.data.raw import Raw
from missmark.data.sources import Loading

USUAL_DECIMALS = 6
"""Weka and C's printf write this many, so many copies have no more."""
MARGIN = 0.51 * 10.0**-USUAL_DECIMALS
FINE_ENOUGH = 1e-4
"""A step of rounding, in standard deviations."""
TURNS = (1, 2, 4, 8, 16, 32, 64)


def survey(raw: Raw, listing: Listing) -> Form:
    """The form of a copy that has the listing's names, and a target in every row."""
    columns = [
        column
        for column in copy_columns(raw)
        if column.name not in listing.drop and 0 < column.counts.max(initial=0) < listing.rows
    ]
    columns.sort(key=lambda column: column.name == listing.target)
    plain = [_describe(column, listing) for column in columns]
    cells = [read_cells(form, column) for form, column in zip(plain, columns, strict=True)]
    marked = [
        replace(
            form,
            mark=mark,
            levels=[(*level[:2], own) for level, own in zip(form.levels, of_levels, strict=True)],
        )
        for form, (mark, of_levels) in zip(plain, marks.mark_columns(cells, plain), strict=True)
    ]
    return Form(marks.digest(cells), marked)


def _describe(column: CopyColumn, listing: Listing) -> ColumnForm:
    name = column.name
    if name == listing.target:
        categorical = bool(listing.classes)
    else:
        categorical = listing.categorical == "all" or name in listing.categorical
    if categorical:
        counted = zip(column.categories[1], column.counts.tolist(), strict=True)
        return ColumnForm(name, levels=[(label, count, "") for label, count in counted])
    if column.numbers is None:
        raise ValueError(f"{name!r} does not hold numbers; list it as categorical, or drop it")
    if name in listing.decimals:
        form = ColumnForm(name, decimals=listing.decimals[name])
    else:
        form = _with_rounding(name, column.numbers[~np.isnan(column.numbers)])
    count, *moments = summarise(form.rounded(column.numbers))
    return replace(form, numbers=[count, *(float(f"{moment:.11g}") for moment in moments)])


def _with_rounding(name: str, numbers: np.ndarray) -> ColumnForm:
    """A rounding that gives the same cells from these numbers as from their usual six decimals.

    Rounding twice can differ from rounding once. So numbers with more decimals are rounded up not
    from a half, but from the middle of a gap that none of them is near.
    """
    for decimals in range(USUAL_DECIMALS + 1):
        if np.allclose(numbers.round(decimals), numbers, rtol=1e-13, atol=0):
            return ColumnForm(name, decimals=decimals)
    enough = math.ceil(-math.log10(FINE_ENOUGH * numbers.std()))
    for decimals in range(min(max(enough, 2), USUAL_DECIMALS - 1), 0, -1):
        steps, shares = np.divmod(np.abs(numbers) * 10.0**decimals, 1)
        for turns in TURNS:
            gaps = [_widest_gap(shares[steps % turns == turn]) for turn in range(turns)]
            middles = [round((low + high) / 2, USUAL_DECIMALS + 2 - decimals) for low, high in gaps]
            if min(high - low for low, high in gaps) > 2 * MARGIN * 10**decimals:
                return ColumnForm(name, decimals=decimals, round_up_from=middles)
    raise ValueError(f"no rounding suits {name!r}; give its decimals in the catalogue")


def _widest_gap(shares: np.ndarray) -> tuple[float, float]:
    """Not too far from a half, so that no number moves by much more than half a step."""
    edges = np.unique(np.clip(np.append(shares, [0, 1]), 0.25, 0.75))
    widest = np.argmax(np.diff(edges))
    return float(edges[widest]), float(edges[widest + 1])


def write_form(name: str, form: Form) -> None:
    """One line for each column, without the fields that have their defaults."""
    defaults = asdict(ColumnForm(""))
    lines = [f"digest: '{form.digest}'\n", "columns:\n"]
    for column in form.columns:
        fields = {key: value for key, value in asdict(column).items() if value != defaults[key]}
        flow = yaml.safe_dump(fields, default_flow_style=True, sort_keys=False, width=sys.maxsize)
        lines.append(f"- {flow}")
    Path(forms.__file__).with_name(f"{name}.yaml").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    for table in sys.argv[1:]:
        copy = find_copy(table, listings()[table], Loading(Path.cwd(), print))
        write_form(table, survey(copy, listings()[table]))
