import numpy as np
import pandas as pd
import pytest

from missmark.core.errors import InputError

ROWS = 60


@pytest.fixture
def read(load):
    """A table whose column `c` repeats these cells."""

    def read_column(cells, name="c", **options):
        cells = pd.Series(cells).iloc[np.arange(ROWS) % len(cells)].reset_index(drop=True)
        frame = pd.DataFrame(
            {
                name: cells,
                "other": np.arange(ROWS) / 7,
                "y": np.random.default_rng(0).choice(["a", "b"], ROWS),
            }
        )
        return load(frame=frame, target="y", **options)

    return read_column


@pytest.mark.parametrize(
    ("cells", "options", "numbers"),
    [
        ([" 1.5 ", "?", "NA", "n/a", "", "-", "NuLL"], {}, [1.5, *[np.nan] * 6]),
        (["1,5", "-2,25", "1.200,5"], {}, [1.5, -2.25, 1200.5]),
        (["1,200.5", "3", "1 000 000"], {}, [1200.5, 3, 1e6]),
        (["1,234", "5"], {"decimal": "."}, [1234, 5]),
        (["1,234", "5"], {"decimal": ","}, [1.234, 5]),
        (["$1,200.50", "-$3.00"], {}, [1200.5, -3]),
        (["12.5 %", "\N{MINUS SIGN}3 %"], {}, [12.5, -3]),
        ([1, "2.5", None], {}, [1, 2.5, np.nan]),
        ([1.234, "1.234", "2,5"], {"decimal": ","}, [1.234, 1234, 2.5]),
        (pd.array([1, None], "Int64"), {}, [1, np.nan]),
        (pd.to_timedelta([1, None], unit="min"), {}, [60, np.nan]),
        ([1.0, -999.0], {"na": -999}, [1, np.nan]),
        (["1", "None"], {"na": ["None"]}, [1, np.nan]),
        ([1, np.inf, -np.inf], {"na": "inf"}, [1, np.nan, np.nan]),
        (pd.Categorical(["3", "10"]), {"numeric": "c"}, [3, 10]),
    ],
)
def test_numbers(read, cells, options, numbers):
    table = read(cells, **options)
    assert table.columns[0].levels == ()
    np.testing.assert_array_equal(table.x[: len(numbers), 0], numbers)


@pytest.mark.parametrize(
    ("cells", "options", "labels"),
    [
        (["None", " mild", "mild ", "?", "n/a"], {}, ["None", "mild", "mild", None, None]),
        (["M", "F", "NA"], {}, ["M", "F", None]),
        (["cafe\u0301 noir", "café  noir", "tea"], {}, ["café noir", "café noir", "tea"]),
        (["+", "-"], {}, ["+", "-"]),
        (["NA", "EU", ""], {"na": [""]}, ["NA", "EU", None]),
        (["NA", "EU"], {"na": "NA"}, [None, "EU"]),
        (pd.Categorical(["NA", "EU", None], ["NA", "EU", "unused"]), {}, ["NA", "EU", None]),
        ([True, False, None], {}, ["true", "false", None]),
        ([10.0, 2.0, None, 9.0], {"categorical": "c", "na": 9}, ["10", "2", None, None]),
        (["250.0", "250.00", "007"], {"categorical": "c"}, ["250.0", "250.00", "007"]),
        (["2", "3", "5more"], {"categorical": "c"}, ["2", "3", "5more"]),
        (["0", "1", "2", "3+"], {}, ["0", "1", "2", "3+"]),
        (["4", "6", "8", "rotary", "NuLL"], {}, ["4", "6", "8", "rotary", None]),
        (["1st", "2nd", "crew"], {}, ["1st", "2nd", "crew"]),
    ],
)
def test_categories(read, cells, options, labels):
    table = read(cells, **options)
    levels = table.columns[0].levels
    assert set(levels) == set(labels) - {None}
    assert [None if np.isnan(c) else levels[int(c)] for c in table.x[: len(labels), 0]] == labels


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1.5", "2", "3", "oops"], "'oops' is not a number.*--na.*--categorical"),
        (["None", *map(str, range(20))], "'None' is not a number"),
        (["<5", *map(str, range(5, 25))], "'<5' is not a number"),
        (["<0.5", "0.7", "1.1"], "'<0.5' is not a number"),
        (["60 kg", "70 kg", "80kg"], "'60 kg' is not a number"),
        ([f"{n} kg" for n in range(30)], "'0 kg' is not a number"),
        ([*(["pending"] * 50), *map(str, range(10))], "'pending' is not a number"),
        (["1,234", "5"], "'1,234' could be 1234 or 1.234.*--decimal"),
        (["1.5", "2,5"], "'2,5' and '1.5' use different decimal marks"),
        (["NA", "EU", "APAC"], "'NA' could be a hole or a real level"),
        (["NA", "good", ""], "'NA' could be a hole or a real level"),
        (["1", "-Inf"], "-inf is too large.*--na=-inf"),
        ([1, 1e200], "1e.200 is too large"),
    ],
)
def test_what_could_be_misread_is_refused(read, cells, message):
    with pytest.raises(InputError, match=f"the DataFrame: column 'c': {message}"):
        read(cells)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("c", np.arange(ROWS)[::-1] + 1, "identifier"),
        ("Unnamed: 0", np.arange(ROWS) * 3 + 2, "saved index"),
        ("index", np.arange(ROWS // 2), "saved index"),
        ("patient_id", np.arange(ROWS) * 37, "identifier"),
        ("patient", [*map(str, range(ROWS - 1)), "17b"], "identifier"),
        ("c", [f"{7000 + n}-VHVE{chr(65 + n % 26)}" for n in range(ROWS)], "identifier"),
        ("c", [f"P-{n}" for n in range(ROWS)], "identifier"),
        ("c", [f"seen again after {n} days of rest" for n in range(ROWS)], "free text"),
        ("c", ["2024-01-31", "2024-02-31"], "dates"),
        ("c", ["31/01/2024", "01/31/2024"], "dates"),
        ("c", [[1], [2, 3]], "neither"),
        ("c", [None, "?"], "no values"),
    ],
)
def test_columns_that_are_no_features_are_left_out(read, name, cells, reason):
    table = read(cells, name)
    assert [column.name for column in table.columns] == ["other"]
    assert pd.Series(table.left_out).str.contains(reason)[name]


@pytest.mark.parametrize(
    ("name", "cells", "options"),
    [
        ("year", np.arange(ROWS) + 1950, {}),
        ("girth", np.arange(ROWS) + 140, {}),
        ("dose_mg", np.arange(ROWS), {}),
        ("paid", np.arange(ROWS) * 37, {}),
        ("c", np.arange(ROWS), {"numeric": "c"}),
        ("c", [f"P-{n}" for n in range(ROWS)], {"categorical": "c"}),
        ("c", [7], {}),
    ],
)
def test_columns_that_only_resemble_them_stay(read, name, cells, options):
    assert read(cells, name, **options).columns[0].name == name


def test_of_rare_labels_with_many_holes_only_the_presence_is_kept(read):
    table = read([f"A{n}" if n % 3 == 0 else None for n in range(ROWS)])
    assert table.describe()["columns"][0]["read_as"] == "presence"
    np.testing.assert_array_equal(table.x[:, 0], np.arange(ROWS) % 3 == 0)


@pytest.mark.parametrize(
    ("cells", "note"), [(["<5", "5", "6"], "as categories"), (["Yes", "yes", "no"], "capitals")]
)
def test_doubtful_cells_are_pointed_out(read, cells, note):
    assert any(line.startswith("c: ") and note in line for line in read(cells).notes)


def test_levels_do_not_depend_on_the_order_of_rows(load, visits):
    forward, backward = (load(frame=frame, target="y") for frame in (visits, visits[::-1]))
    assert (forward.columns, forward.classes) == (backward.columns, backward.classes)
    np.testing.assert_array_equal(forward.x, backward.x[::-1])
