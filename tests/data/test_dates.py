"""Dates become the same features however they are written, in training and at prediction."""

import numpy as np
import pandas as pd
import pytest

from missmark import InputError, make_imputer, make_regressor, read_table
from missmark.data.columns.dates import read_moments

RNG = np.random.default_rng(0)
SEEN = pd.Series(pd.Timestamp("2019") + pd.to_timedelta(RNG.integers(0, 2 * 10**6, 80), "min"))
SEEN[::9] = None
FRAME = pd.DataFrame({"seen": SEEN, "a": RNG.normal(size=80), "y": RNG.normal(size=80)})


def written(form):
    return FRAME.assign(seen=SEEN.dt.strftime(form))


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%dT%H:%M:%SZ",
        "%d.%m.%Y %H:%M",
        "%m/%d/%Y %I:%M %p",
        "%d-%b-%y %H:%M",
        "%B %d, %Y %H:%M",
    ],
)
def test_features_agree_with_pandas_in_every_spelling(load, form):
    table = load(frame=written(form), target="y")
    days = (SEEN - pd.Timestamp("1970")) / pd.Timedelta("1D")
    expected = [days, SEEN.dt.month, SEEN.dt.day_of_week + 1, SEEN.dt.hour + SEEN.dt.minute / 60]
    assert table.schema.names[:4] == [f"seen ({p})" for p in ("date", "month", "weekday", "hour")]
    np.testing.assert_allclose(table.x[:, :4], np.column_stack(expected))
    assert table.fingerprint == load(frame=FRAME, target="y").fingerprint


@pytest.mark.parametrize(
    ("cells", "parts"),
    [
        (pd.date_range("2020", periods=80, freq="D").date, ["date", "weekday"]),
        (pd.period_range("2020", periods=80, freq="M"), ["date", "month"]),
        (SEEN.dt.time, ["hour"]),
    ],
)
def test_only_cycles_that_the_column_shows_are_features(load, cells, parts):
    fields = load(frame=FRAME.assign(seen=cells), target="y").schema.fields
    assert [each.date.part for each in fields if each.date] == parts


def test_time_zones_decide_the_order_and_the_clock_gives_the_hour():
    moments = read_moments(
        pd.Series(["2024-01-01 12:00+05:30", "2024-01-01 08:00-00:30"]), (), None
    )
    assert np.diff(moments.universal).tolist() == [2 * 3600]
    assert moments.part("hour").tolist() == [12, 8]


@pytest.mark.parametrize("cells", [["01/02/2024", "03/04/2024"], ["24-01-31", "23-02-15"]])
def test_an_open_order_is_never_guessed(load, cells):
    with pytest.raises(InputError, match=r"'seen'.*could be.*--dates dmy or --dates"):
        load(frame=FRAME.assign(seen=np.resize(cells, 80)), target="y")


def test_new_rows_are_read_in_the_order_of_training(tmp_path):
    data = read_table(written("%d/%m/%Y %H:%M"), target="y")
    model = make_regressor("zero", capacity="linear").fit(*data)
    open_order = (SEEN.dt.day <= 12).to_numpy()
    written("%d/%m/%Y %H:%M")[open_order].to_csv(new := tmp_path / "new.csv", index=False)
    expected = model.predict(data.x[open_order])
    for form in (new, FRAME[open_order], FRAME[open_order].to_numpy()):
        np.testing.assert_allclose(model.predict(form), expected)
    with pytest.raises(InputError, match=r"'seen'.*not a date in the order dmy"):
        model.predict(written("%m/%d/%Y"))
    with pytest.raises(InputError, match=r"trained on: 'seen'$"):
        model.predict(FRAME[["a"]])
    given = read_table(
        FRAME.assign(seen=np.resize(["01/02/2024", "01/03/2024"], 80)), target="y", dates="mdy"
    )
    assert np.ptp(given.x["seen (date)"]) == 1


def test_estimators_take_dates_as_they_come():
    x, data = FRAME[["seen", "a"]], read_table(FRAME, target="y")
    direct, read = (
        make_regressor("zero", capacity="linear").fit(each, FRAME.y) for each in (x, data.x)
    )
    np.testing.assert_allclose(direct.predict(x), read.predict(x))
    filled = make_imputer("zero").set_output(transform="pandas").fit_transform(x)
    assert list(filled) == list(data.x)
    assert filled.notna().all(axis=None)


def test_a_date_that_only_one_class_has_is_left_out(load):
    table = load(frame=FRAME.assign(y=SEEN.notna()), target="y")
    assert table.schema.names == ["a"]


@pytest.mark.parametrize("hole", ["31/12/9999", "01/01/1900", "01/01/1970", "00/00/0000", "-999"])
def test_a_placeholder_is_a_hole_in_training_and_in_new_rows(hole):
    clean = written("%d/%m/%Y").assign(a=FRAME["a"].mask(FRAME.index < 5, -999))
    coded = clean.fillna({"seen": hole})
    data = read_table(coded, target="y")
    pd.testing.assert_frame_equal(data.x, read_table(clean, target="y").x)
    model = make_regressor("zero", capacity="linear").fit(*data)
    np.testing.assert_array_equal(model.predict(coded), model.predict(clean))


def test_a_placeholder_is_named_and_one_that_could_be_real_stays(load):
    coded = written("%Y-%m-%d").fillna({"seen": "1900-01-01"})
    assert (
        "seen: 1900-01-01 is read as a hole; --na '' keeps it"
        in load(frame=coded, target="y").notes
    )
    assert load(frame=coded, target="y").describe()["columns"][0]["na"] == ["1900-01-01"]
    assert not np.isnan(load(frame=coded, target="y", na=[""]).x).any()
    decades = FRAME.assign(seen=np.resize([f"19{n}0-01-01" for n in range(4)], 80))
    assert not np.isnan(load(frame=decades, target="y").x).any()
    with pytest.raises(InputError, match="missing in 9 rows"):
        load(frame=coded, target="y", time="seen")


def test_times_of_day_do_not_pass_for_the_dates_of_training():
    model = make_regressor("zero", capacity="linear").fit(*read_table(FRAME, target="y"))
    with pytest.raises(InputError, match=r"'seen'.*only times of day"):
        model.predict(written("%H:%M"))
    assert np.isfinite(model.predict(FRAME.assign(seen=None))).all()


def test_new_rows_may_have_a_column_that_is_named_like_the_target():
    x, y, _ = read_table(FRAME.set_axis(["admitted", "a", "b"], axis=1), target="readmitted")
    assert (x.shape, y) == ((80, 3), None)
