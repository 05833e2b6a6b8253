"""Copies of a table as its publishers keep them, and generated tables for the catalogue.

    frame = list_table(monkeypatch, "houses", houses(), target="heat", openml=1)
    copy = disguised(frame, listings()["houses"])

`Repository.add_catalogue_table` serves such a copy where the catalogue looks for it.
"""

import numpy as np
import pandas as pd

from missmark.data.catalogue import forms, listings
from missmark.data.catalogue.listing import Listing
from missmark.data.catalogue.source import find_copy
from missmark.data.catalogue.survey import survey
from missmark.data.raw import Raw


def houses(seed=0, rows=60):
    """Every kind of column, with levels and classes that their counts cannot tell apart."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "area": rng.normal(100, 20, rows).round(1),
            "rooms": rng.integers(1, 6, rows),
            "shade": rng.random(rows),
            "side": rng.permutation(np.resize(["north", "south", "west"], rows)),
            "zone": rng.permutation(np.resize([1, 2, 3], rows)),
            "floors": 2,
            "sold": rng.permutation(np.resize(["no", "yes"], rows)),
        }
    )
    frame["heat"] = (frame.area / 10 + frame.rooms + rng.normal(size=rows)).round(2)
    frame["bill"] = (frame.heat * 3).round()
    frame.loc[::7, "area"] = np.nan
    return frame


def list_table(monkeypatch, name, frame, target, **fields):
    """Put `frame` in this process's catalogue until the test ends. `fields` are a `Listing`'s.

    Columns of text are categorical, besides those that `categorical` names.
    """
    words = [column for column in frame if frame[column].dtype.kind not in "iuf"]
    fields["categorical"] = [*fields.get("categorical", []), *words]
    fields.setdefault("classes", frame[target].nunique() if target in words else 0)
    listing = Listing("", len(frame), frame.shape[1] - 1, target, "A. Donor", **fields)
    form, read_form = survey(Raw(frame), listing), forms.read_form
    monkeypatch.setitem(listings(), name, listing)
    monkeypatch.setattr(forms, "read_form", lambda n: form if n == name else read_form(n))
    return frame


def local_copy(name):
    """The cells of a bundled table, or of one in MISSMARK_DATA."""
    frame = find_copy(name, listings()[name], None).frame
    for column, cells in frame.items():
        numbers = pd.to_numeric(cells, errors="coerce")
        if numbers.count() == cells.mask(cells == "").count():
            frame[column] = numbers
    return frame.mask(frame == "")


def disguised(frame, listing, seed=0):
    """The same table under other names and labels, and in another order of rows and columns.

    Labels become codes from 1, short counts are declared nominal, numbers keep six decimals,
    constant columns go, and an `id` is added. The index still holds each row's old place.
    """
    rng = np.random.default_rng(seed)
    copy = {}
    for name, cells in frame.items():
        if cells.nunique(dropna=False) == 1:
            continue
        if name == listing.target:
            has_labels = listing.classes
        else:
            has_labels = listing.categorical == "all" or name in listing.categorical
        if has_labels:
            codes, labels = pd.factorize(cells)
            copy[name] = np.append(rng.permutation(len(labels)) + 1.0, np.nan)[codes]
        elif cells.dtype.kind in "iu" and cells.nunique() < 15:
            copy[name] = cells.astype(str).astype("category")
        else:
            copy[name] = cells.round(6) if cells.dtype.kind == "f" else cells
    shuffled = pd.DataFrame(copy).iloc[rng.permutation(len(frame)), rng.permutation(len(copy))]
    shuffled.columns = [f"V{number + 1}" for number in range(len(copy))]
    shuffled.insert(0, "id", np.arange(len(frame)))
    return shuffled
