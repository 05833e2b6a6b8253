import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import missmark
from missmark import InputError, make_classifier, make_imputer, make_regressor, read_table
from missmark.data.sources import Loading, load_datasets


def clinic(seed, rows=150):
    """A table with every kind of column that two readers could read differently."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "patient_id": np.arange(rows) + 500,
            "age": pd.array(rng.integers(20, 90, rows), "Int64"),
            "pulse": np.where(rng.random(rows) < 0.1, -999, rng.normal(70, 9, rows).round(1)),
            "smoker": pd.array(rng.random(rows) < 0.4, "boolean"),
            "ward": rng.choice(["North ", " south", "East  wing", "?"], rows),
            "site": rng.choice(["01", "02", "10"], rows),
            "children": rng.choice(["0", "1", "3+"], rows),
            "room": [f"A{row}" if rng.random() < 0.3 else None for row in range(rows)],
            "seen": pd.date_range("2024", periods=rows),
        }
    )
    holes = rng.random(frame.shape) < 0.1
    holes[:, 0] = False
    frame = frame.mask(holes).assign(y=rng.integers(1, 13, rows))
    return frame.iloc[:, rng.permutation(frame.shape[1])]


def forms(frame, folder):
    csv, parquet, german = (folder / name for name in ("t.csv", "t.parquet", "de.csv"))
    frame.to_csv(csv, index=False)
    frame.to_csv(german, index=False, sep=";", decimal=",")
    frame.to_parquet(parquet, index=False)
    return [
        *(csv, str(parquet), german, frame, frame.astype(object)),
        *(pd.read_csv(csv), pd.read_csv(csv, dtype_backend="pyarrow"), pd.read_csv(csv, dtype=str)),
        *(pd.read_parquet(parquet, dtype_backend="pyarrow"), frame.astype({"ward": "category"})),
        *(pl.read_csv(csv), pl.read_parquet(parquet), pl.read_parquet(parquet).to_arrow()),
    ]


def classifier():
    return make_classifier("gradient-boosting", rounds=10, leaves=4)


@pytest.mark.parametrize("seed", range(4))
def test_every_form_of_a_table_is_read_and_predicted_alike(seed, tmp_path):
    frame, options = clinic(seed), {"target": "y", "task": "classification", "categorical": "site"}
    source = forms(frame, tmp_path)[(0, 1, 6, 11)[seed]]
    data = read_table(source, **options)
    model = pickle.loads(pickle.dumps(classifier().fit(*data)))
    (table,) = load_datasets({"frame": frame, **options}, Loading(tmp_path))
    expected = model.predict_proba(data.x)
    assert len(np.unique(expected, axis=0)) > 20
    assert model.classes_.tolist() == list(range(1, 13))
    assert model.schema_.identifiers == ("patient_id",)
    new = frame.drop(columns="y").iloc[:, ::-1]
    new = new.assign(ward=new.ward.str.upper()).rename(columns={"age": "AGE"})
    for rows in (slice(None), slice(3, 4), slice(20, 45)):
        for form in forms(new[rows], tmp_path):
            np.testing.assert_array_equal(model.schema_.read(form), table.x[rows])
    for form in [*forms(frame, tmp_path), read_table(tmp_path / "t.csv").x]:
        np.testing.assert_array_equal(model.predict_proba(form), expected)
    array = frame[model.schema_.columns].to_numpy()
    np.testing.assert_array_equal(model.predict_proba(array), expected)


def test_a_model_is_the_same_whatever_form_it_was_fitted_on(tmp_path):
    frame = clinic(0)
    x = frame.drop(columns=["y", "seen", "room"])
    fitted = [
        make_regressor("gradient-boosting", rounds=5, leaves=4, categorical="site")
        .fit(form, frame.y)
        .predict(x)
        for number, form in enumerate(forms(x, tmp_path))
        if number != 9  # a declared category keeps "?" as a level
    ]
    np.testing.assert_array_equal(fitted, [fitted[0]] * len(fitted))


@pytest.mark.parametrize(
    "labels",
    [[0, 1], [False, True], ["0", "1"], ["False", "True"], ["no", "yes"], [-1, 2, 10]],
)
def test_labels_keep_their_type_and_order(labels):
    frame = clinic(0)[["age"]].assign(y=np.resize(labels, 150))
    read = read_table(frame, target="y", task="classification")
    for y in (read.y, frame.y.convert_dtypes(), frame.y.astype("category")):
        classes = classifier().fit(read.x, y).classes_.tolist()
        assert list(map(repr, classes)) == list(map(repr, labels))


def test_columns_are_found_by_name_even_if_the_names_are_numbers():
    x = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 3)) * [1, 10, 100])
    for names in ([0, 1, 2], [2, 0, 1], [7, 5, 6]):
        named = x.set_axis(names, axis="columns")
        model = make_regressor("zero", capacity="linear").fit(named, x[0])
        for form in (named[sorted(names)], named.iloc[:, ::-1], named.to_numpy()):
            np.testing.assert_allclose(model.predict(form), x[0], atol=1e-2)


def test_without_a_header_columns_are_found_by_place(tmp_path):
    cells = np.random.default_rng(0).normal(size=(60, 4)).round(3)
    np.savetxt(whole := tmp_path / "whole.csv", cells, "%g", ",")
    np.savetxt(new := tmp_path / "new.csv", cells[:, [0, 2, 3]], "%g", ",")
    schema = make_imputer("zero").fit(read_table(whole, target="2", drop="4").x).schema_
    for form in (whole, new, cells, cells[:, [0, 2]], pd.read_csv(whole, header=None)):
        np.testing.assert_array_equal(schema.read(form), cells[:, [0, 2]])


def test_rows_without_a_target_are_all_kept_but_a_slip_in_its_name_is_refused():
    frame = clinic(0).rename(columns={"y": "outcome"})
    for new in (frame.drop(columns="outcome"), frame.assign(outcome=None)):
        x, y, _ = read_table(new, target="outcome")
        assert (x.shape, y) == ((150, 9), None)
    with pytest.raises(InputError, match="did you mean 'outcome'"):
        read_table(frame, target="Outcome")


def test_new_rows_that_cannot_be_read_name_the_column():
    frame = clinic(0)
    model = classifier().fit(*read_table(frame, target="y", task="classification"))
    for new, message in [
        (frame.assign(ward="3"), "'ward': 150 of its 150 values never occurred"),
        (frame.assign(age="old"), "'age': 'old' is not a number"),
        (frame.drop(columns="pulse"), "lack columns .* 'pulse'"),
        (np.zeros((1, 2)), "2 features"),
    ]:
        with pytest.raises(InputError, match=message):
            model.predict(new)


def test_a_level_that_pandas_took_for_a_hole_is_pointed_out():
    x = pd.DataFrame({"pain": ["None", "mild"] * 20})
    model = classifier().fit(x, x.pain)
    with pytest.warns(UserWarning, match="'pain' has holes and lacks the level 'None'"):
        model.predict(x.mask(x == "None"))


def test_a_column_that_was_empty_in_training_is_ignored():
    frame = clinic(0)
    x = frame[["age"]].assign(remark=pd.Series([None] * 150, dtype="str"))
    model = classifier().fit(x, frame.y)
    for form in (x.assign(remark="seen"), pl.from_pandas(x).with_columns(remark=None)):
        np.testing.assert_array_equal(model.predict_proba(form), model.predict_proba(x))


def test_an_estimator_keeps_copies_out_of_its_validation_rows():
    sides = []

    @missmark.strategy("peek-at-copies")
    class Peek:
        def fit(self, x, y, validation):
            sides.append(set(y) & set(validation[1]))

        def predict(self, x):
            return np.zeros(len(x))

    frame = pd.concat([pd.DataFrame(np.random.default_rng(0).normal(size=(50, 3)))] * 2)
    make_regressor("peek-at-copies").fit(frame[[0, 1]], frame[2])
    make_regressor("peek-at-copies").fit(*read_table(frame, target="2", group="none"))
    assert list(map(bool, sides)) == [False, True]


def test_an_imputer_keeps_observed_cells_and_types():
    frame = clinic(0)[["age", "pulse", "smoker", "ward", "site"]].replace({"?": None})
    large = pd.array(2**60 + np.arange(150) * 1001, "Int64")
    frame = frame.assign(pulse=frame.pulse.astype("float32"), key=large, serial=large)
    frame = frame.assign(serial=frame.serial.mask(frame.age.isna()))
    imputer = make_imputer("mice", categorical="site").fit(frame)
    for form in (frame, frame.convert_dtypes(dtype_backend="pyarrow")):
        filled = imputer.transform(form.iloc[:, ::-1])
        assert filled.notna().all().all()
        pd.testing.assert_frame_equal(filled.mask(form.isna()), form, check_exact=True)
    polars = pl.from_pandas(frame).cast(
        {"ward": pl.Categorical, "site": pl.Enum(["10", "02", "01"])}
    )
    filled = imputer.transform(polars)
    assert filled.schema == polars.schema
    assert filled.rows() == pl.from_pandas(imputer.transform(frame)).rows()
    assert imputer.transform(frame.to_numpy())[:, 5].tolist() == large.tolist()


def test_an_imputer_stays_within_the_observed_range():
    size = np.random.default_rng(0).normal(size=200)
    imputer = make_imputer("ppca").fit(pd.DataFrame({"size": size, "cost": np.exp(size)}))
    filled = imputer.transform(pd.DataFrame({"size": [-50.0, 50.0], "cost": np.nan}))
    assert filled.cost.tolist() == [np.exp(size).min(), np.exp(size).max()]


def test_pooled_rare_levels_are_not_filled_with_one_label():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"town": [f"t{n % 600}" for n in range(900)], "age": rng.random(900)})
    frame.loc[::9, "town"] = None
    imputer = make_imputer("mice").fit(frame)
    filled = imputer.transform(frame).town
    assert filled[::9].nunique() > 50
    assert set(filled) <= set(frame.town)
    assert imputer.transform(frame[9:10]).town[9] == filled[9]


def test_a_code_that_first_appears_in_new_rows_is_a_hole_unless_it_could_be_real():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"dose": rng.gamma(2, 1, 60), "balance": rng.normal(0, 500, 60)})
    frame["y"], new = rng.normal(size=60), pd.DataFrame({"dose": [-999], "balance": [-999]})
    for options, dose in ({}, np.nan), ({"numeric": "dose"}, -999), ({"na": [""]}, -999):
        data = read_table(frame, target="y", **options)
        model = make_regressor("zero", capacity="linear").fit(*data)
        np.testing.assert_array_equal(model.schema_.read(new), [[dose, -999]])
    filled = make_imputer("zero").fit(read_table(frame, target="y").x).transform(new)
    assert filled["dose"].item() > 0
