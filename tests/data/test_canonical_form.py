"""Every copy of a catalogue table gives the same table, and no other table is taken for it."""

import numpy as np
import pandas as pd
import pytest
from table_copies import disguised, houses, list_table, local_copy

from missmark.core.errors import Unavailable
from missmark.data.catalogue import forms, listings, source
from missmark.data.catalogue.canonical import canonical_form
from missmark.data.masks.mask import expand_masks
from missmark.data.raw import Raw


@pytest.fixture
def load_copy(load, monkeypatch):
    def load_from(name, frame, **options):
        with monkeypatch.context() as patch:
            patch.setattr(source, "find_copy", lambda *_: Raw(frame.copy(), source="the copy"))
            return load(catalogue=name, **options)

    return load_from


@pytest.fixture
def frame(monkeypatch):
    return list_table(monkeypatch, "houses", houses(), "heat", categorical=["zone"], drop=["bill"])


def differs(table):
    return [note for note in table.notes if "differs from the catalogue" in note]


@pytest.mark.parametrize("name", list(listings()))
def test_a_disguised_copy_of_each_table_has_the_listed_cells(request, name):
    listing, form = listings()[name], forms.read_form(name)
    if not listing.bundled:
        request.getfixturevalue("shared_data")
    frame = local_copy(name)
    plain = canonical_form(Raw(frame), listing, form)
    other = canonical_form(Raw(disguised(frame, listing)), listing, form)
    assert plain.notes == []
    pd.testing.assert_frame_equal(other.frame, plain.frame, check_exact=True)

    features = plain.frame.drop(columns=listing.target)
    assert features.shape == (listing.rows, listing.features)
    assert features.isna().to_numpy().mean() == pytest.approx(listing.missing, abs=1e-4)
    assert len(form.columns[-1].levels) == listing.classes
    assert set(listing.drop) <= set(plain.left_out)
    labelled = list(features) if listing.categorical == "all" else listing.categorical
    assert set(features.select_dtypes("category")) == set(labelled)
    # The canonical cells are the copy's own, but for rounding that no model can notice.
    for column, cells in plain.frame.items():
        own = frame[column].iloc[plain.row_numbers]
        if cells.dtype == float:
            np.testing.assert_allclose(cells, own, rtol=0, atol=0.004 * own.std())
        elif own.dtype.kind not in "iuf":
            assert cells.dropna().tolist() == own.dropna().str.strip().tolist()


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("target", ["heat", "sold"])
def test_copies_agree_in_fingerprint_names_splits_and_cap(load_copy, monkeypatch, target, seed):
    frame = houses(seed)
    frame.iloc[50:] = frame.iloc[:10].to_numpy()  # repeated rows
    list_table(monkeypatch, "houses", frame, target, categorical=["zone"], drop=["bill"])
    copy = disguised(frame, listings()["houses"], seed)
    first, second = (load_copy("houses", cells, max_rows=40) for cells in (frame, copy))
    assert (first.fingerprint, differs(second)) == (second.fingerprint, [])
    assert (second.target, second.columns[3].levels) == (target, ("north", "south", "west"))
    np.testing.assert_array_equal(first.sample(0, 3).test, second.sample(0, 3).test)
    pointed_at = frame.loc[copy.index[second.row_numbers]]
    np.testing.assert_array_equal(second.x[:, 0], pointed_at.area)
    np.testing.assert_array_equal(first.x[:, 0], frame.area[first.row_numbers])


def test_a_mask_names_the_catalogues_columns_in_any_copy(load_copy, frame):
    sample = load_copy("houses", disguised(frame, listings()["houses"])).sample(0, 0)
    (mask,) = expand_masks({"mechanism": "mcar", "rate": 0.3, "columns": ["rooms"]})
    assert np.flatnonzero(mask.train.maskable(sample)).tolist() == [1]


def test_names_that_changed_places_do_not_mislead(load_copy, frame):
    swapped = frame.rename(columns={"side": "zone", "zone": "side", "heat": "bill", "bill": "heat"})
    table = load_copy("houses", swapped)
    assert table.fingerprint == load_copy("houses", frame).fingerprint
    assert "heat is bill in this copy" in table.notes


def test_an_unrounded_copy_is_rounded_as_a_spreadsheet_would(load_copy, frame):
    offsets = np.resize([-0.05, 0.04, 0, -0.013], len(frame))
    finer = frame.assign(area=(frame.area + offsets).round(3), heat=frame.heat.astype("float32"))
    assert load_copy("houses", finer).fingerprint == load_copy("houses", frame).fingerprint


def test_a_copy_saved_as_text_with_its_own_habits_is_the_same(
    load, load_copy, frame, tmp_path, monkeypatch
):
    monkeypatch.setenv("MISSMARK_DATA", str(tmp_path))
    padded = frame.assign(side="\t" + frame.side, zone=frame.zone * 1.0)
    padded.to_csv(tmp_path / "houses.csv", sep=";", decimal=",", na_rep="?")
    assert load(catalogue="houses").fingerprint == load_copy("houses", frame).fingerprint


def test_rows_without_a_target_and_other_columns_are_set_aside(load_copy, frame):
    longer = pd.concat([frame[:9].assign(heat=np.nan), frame], ignore_index=True).assign(id=0.5)
    table, plain = load_copy("houses", longer), load_copy("houses", frame)
    assert table.fingerprint == plain.fingerprint
    np.testing.assert_array_equal(table.row_numbers, plain.row_numbers + 9)
    assert list(table.left_out) == ["floors", "bill", "id"]


def test_the_copys_own_class_labels_are_noted(load_copy, monkeypatch):
    frame = list_table(monkeypatch, "houses", houses(), "sold")
    table = load_copy("houses", frame.assign(sold=frame.sold.map({"no": 2, "yes": 1})))
    assert table.classes == ("no", "yes")
    assert "classes in this copy: no is 2, yes is 1" in table.notes


def with_cell(frame, column, value):
    frame = frame.copy()
    frame.loc[1, column] = value
    return frame


@pytest.mark.parametrize(
    ("change", "where"),
    [
        (lambda f: with_cell(f, "area", f.area[1] + 0.1), "values of area"),
        (lambda f: with_cell(f, "area", np.nan), "values of area"),
        (lambda f: with_cell(f, "side", "east"), "values of side"),
        (lambda f: with_cell(f, "heat", f.heat[1] + 0.01), "values of heat"),
        (lambda f: f.assign(area=f.area.round()), "values of area"),
        (lambda f: f.assign(area=f.area.fillna(0), rooms=f.rooms * 2), "values of area, rooms"),
        (lambda f: f.assign(heat=np.roll(f.heat, 1)), "which cells share a row"),
        (lambda f: f.assign(side=np.roll(f.side, 1)), "which cells share a row"),
    ],
)
def test_a_copy_that_differs_is_used_under_another_fingerprint(load_copy, frame, change, where):
    table = load_copy("houses", change(frame))
    assert table.fingerprint != load_copy("houses", frame).fingerprint
    assert differs(table)[0].endswith(where)
    assert load_copy("houses", change(frame)[::-1]).fingerprint == table.fingerprint


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda f: f[1:], "it has 59 rows, not 60"),
        (lambda f: f.assign(heat=f.bill), "no column has the values of 'heat'"),
        (lambda f: f.drop(columns="rooms"), "no column has the values of 'rooms'"),
        (lambda f: f.assign(rooms="many"), "no column has the values of 'rooms'"),
        (lambda f: f[["area", "heat"]], "it has 2 columns, and 7 are needed, such as"),
        (
            lambda f: with_cell(f, "area", 99).add_prefix("x"),
            "'side' cannot be told from 'zone'",
        ),
    ],
)
def test_another_table_is_refused(load_copy, frame, change, cause):
    with pytest.raises(Unavailable, match=f"houses: the copy is not the catalogue's.*{cause}"):
        load_copy("houses", change(frame))


def test_an_unwanted_column_with_the_targets_counts_is_not_taken_for_it(load_copy, monkeypatch):
    frame = list_table(monkeypatch, "houses", houses(), "sold")
    decoyed = frame.rename(columns={"sold": "V9"}).assign(sold=np.roll(frame.sold, 1))
    assert load_copy("houses", decoyed).fingerprint == load_copy("houses", frame).fingerprint


def test_nothing_is_guessed_about_a_catalogues_columns(load_copy, monkeypatch):
    """Each of these would be left out, or read otherwise, in a user's own table."""
    frame = houses().drop(columns="floors")
    frame.loc[::4, ["rooms", "heat"]] = -999
    frame = frame.assign(index=range(60), patient_id=np.arange(60) // 2, twice=2 * frame.heat)
    list_table(monkeypatch, "houses", frame, "heat")
    table = load_copy("houses", frame)
    assert (table.left_out, table.groups) == ({}, None)
    np.testing.assert_array_equal(table.x[:, 1], frame.rooms[table.row_numbers])
    np.testing.assert_array_equal(table.y, frame.heat[table.row_numbers])
