import gzip
from functools import partial

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlwt

from missmark.core.errors import InputError
from missmark.data import limits
from missmark.data.formats import text
from missmark.data.formats.files import read_file


def csv(frame, **how):
    return frame.to_csv(index=False, **how)


def insert(text, line, extra):
    lines = text.splitlines()
    return "\n".join([*lines[:line], extra, *lines[line:]]) + "\n"


TEXTS = {
    "plain": csv,
    "tabs": lambda f: csv(f, sep="\t"),
    "semicolons and decimal commas": lambda f: csv(f, sep=";", decimal=","),
    "quoted decimal commas": lambda f: csv(f, decimal=","),
    "thousands": lambda f: csv(f, float_format="{:,.2f}".format),
    "BOM and CRLF": lambda f: "\ufeff" + csv(f, lineterminator="\r\n"),
    "titles": lambda f: "Visits, 2024\nTarget:,y\n,,,,\n\n" + csv(f),
    "separator hint": lambda f: "sep=;\n" + csv(f, sep=";"),
    "empty rows": lambda f: insert(csv(f), 9, ",,,,\n\n  \n , ,,,") + ",,\n",
    "spaces": lambda f: csv(f, sep=";").replace(";", " ; "),
    "trailing delimiters": lambda f: csv(f).replace("\n", ",\n"),
    "footer": lambda f: csv(f) + "Total,123,,,\nSource: the ward\n",
    "repeated header": lambda f: insert(csv(f), 20, ",".join(f)),
    "runs of spaces": lambda f: csv(f, sep=" ", na_rep="?").replace("\n", "\n  "),
    "row numbers": lambda f: f.to_csv(),
    **{marker: lambda f, m=marker: csv(f, na_rep=m) for marker in ["?", "NA", "n/a", "-", "NaN"]},
}


def write_xls(frame, path):
    book = xlwt.Workbook()
    page = book.add_sheet("visits")
    page.write(0, 0, "Visits")
    for row, cells in enumerate([frame.columns, *frame.astype(object).to_numpy()], 2):
        for column, cell in enumerate(cells):
            if not pd.isna(cell):
                page.write(row, column, cell)
    book.save(path)


def statistical(write):
    return lambda frame, path: write(frame.astype({"smoker": "str"}), str(path))


WRITERS = {
    "data": lambda f, path: f.to_csv(path, index=False),
    "xls": write_xls,
    "dta": statistical(pyreadstat.write_dta),
    "sav": statistical(pyreadstat.write_sav),
    "zsav": statistical(partial(pyreadstat.write_sav, compress=True)),
    "xpt": statistical(pyreadstat.write_xport),
    "csv.gz": lambda f, path: f.to_csv(path, index=False),
    "parquet": lambda f, path: f.astype({"pain": "category"}).to_parquet(path),
    "xlsx": lambda f, path: f.to_excel(path, index=False, startrow=2, startcol=1, na_rep="n/a"),
    "arff": lambda f, path: path.write_text(
        "@relation v\n@attribute age real\n@attribute cost integer\n@attribute pain string\n"
        "@attribute smoker {True,False}\n@attribute y {yes,no}\n@data\n"
        + csv(f, header=False, na_rep="?"),
        "utf-8",
    ),
}


@pytest.mark.parametrize("form", TEXTS)
def test_text_files_as_people_save_them(load, visits, tmp_path, form):
    (tmp_path / "v.csv").write_bytes(TEXTS[form](visits).encode())
    table = load(path="v.csv", target="y")
    np.testing.assert_array_equal(table.x[:, 1], visits.cost)
    assert table.fingerprint == load(frame=visits, target="y").fingerprint


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_same_table(load, visits, tmp_path, suffix):
    WRITERS[suffix](visits, tmp_path / f"v.2.{suffix}")
    table = load(path=f"v.2.{suffix}", target="y")
    assert table.name == "v.2"
    assert table.fingerprint == load(frame=visits, target="y").fingerprint


def test_one_column_settles_the_decimal_mark_of_another(load, visits, tmp_path):
    visits["age"] = "1.234"
    (tmp_path / "v.csv").write_text(csv(visits, sep=";", decimal=","), "utf-8")
    assert load(path="v.csv", target="y").x[0, 0] == 1234
    (tmp_path / "v.csv").write_text(csv(visits, sep=";"), "utf-8")
    assert load(path="v.csv", target="y").x[0, 0] == 1.234
    (tmp_path / "v.csv").write_text(csv(visits.drop(columns="cost"), sep=";"), "utf-8")
    with pytest.raises(InputError, match=r"v.csv: column 'age': '1.234' could be 1.234 or 1234"):
        load(path="v.csv", target="y")


def test_parquet_keeps_categories_of_numbers(load, visits, tmp_path):
    visits.assign(age=pd.Categorical(visits.age % 2)).to_parquet(tmp_path / "v.parquet")
    assert load(path="v.parquet", target="y").columns[0].levels == ("0", "1")


def test_the_sheet_with_the_target_is_read_unless_several_have_it(load, visits, tmp_path):
    with pd.ExcelWriter(tmp_path / "v.xlsx") as book:
        visits[["age", "cost"]].to_excel(book, sheet_name="first", index=False)
        visits[:30].to_excel(book, sheet_name="second", index=False)
    assert load(path="v.xlsx", target="y").shape == (30, 4)
    assert load(path="v.xlsx", target="age", sheet="first").shape == (60, 1)
    with pytest.raises(InputError, match="--sheet: first, second"):
        load(path="v.xlsx", target="age")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.csv", lambda f: b"", "empty"),
        ("v.csv", lambda f: b"a,y\n", "no rows"),
        ("v.csv", lambda f: csv(f).encode("utf-16-le"), "save it again as UTF-8"),
        ("v.csv", lambda f: (csv(f) + "30").encode(), "has 1 fields, not 5"),
        ("v.csv", lambda f: insert(csv(f), 5, "1,2,3,a,True,no").encode(), "row 6 has 6 fields"),
        ("v.csv", lambda f: (csv(f) + "30,1.5").encode(), "has 2 fields, not 5"),
        ("v.csv", lambda f: insert(csv(f), 5, "1;2;a;True;no").encode(), "has 1 fields"),
        ("v.csv", lambda f: f.to_csv(index_label=False).encode(), "header names 5"),
        ("v.csv", lambda f: b"a,b,y\n" + b"1,2,n\n" * 30 + b'1,2,"n\n3,4,p\n', "not closed"),
        ("v.csv", lambda f: csv(f.rename(columns={"y": "z"}), sep=";").encode(), "age, cost"),
        ("v.csv.gz", lambda f: gzip.compress(csv(f).encode())[:-20], "cannot be read"),
        ("v.parquet", lambda f: b"nonsense", "cannot be read"),
        ("v.xlsx", lambda f: b"nonsense", "cannot be read"),
        ("v.arff", lambda f: b"nonsense", "cannot be read"),
        *[(f"v.{s}", lambda f: b"nonsense", "cannot be read") for s in ("xls", "dta", "sas7bdat")],
        ("v.json", lambda f: b"nonsense", "save it as one of .csv"),
        ("absent.csv", None, "no such file"),
    ],
)
def test_bad_files_are_refused_by_name(load, visits, tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content(visits))
    with pytest.raises(InputError, match=f"^{name}: .*{message}"):
        load(path=name, target="y")


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_has_the_limit_on_cells(load, visits, tmp_path, monkeypatch, suffix):
    WRITERS[suffix](visits, tmp_path / f"v.{suffix}")
    monkeypatch.setattr(limits, "MOST_CELLS", 100)
    with pytest.raises(InputError, match="limit of 100 cells"):
        load(path=f"v.{suffix}", target="y")


@pytest.mark.parametrize(("name", "sep"), [("v.csv", ","), ("v.csv.gz", ";"), ("v.dat", " ")])
def test_text_past_the_limit_is_refused_undecoded(visits, tmp_path, monkeypatch, name, sep):
    visits.drop(columns="pain").to_csv(tmp_path / name, index=False, sep=sep, na_rep="?")
    monkeypatch.setattr(limits, "MOST_CELLS", 61 * 4)
    assert read_file(tmp_path / name).frame.shape == (60, 4)
    monkeypatch.setattr(limits, "MOST_CELLS", 61 * 4 - 1)
    monkeypatch.delattr(text, "_as_utf8")
    with pytest.raises(InputError, match="limit of 243 cells"):
        read_file(tmp_path / name)


@pytest.mark.parametrize("suffix", ["csv.gz", "xlsx"])
def test_the_limit_on_bytes_counts_a_file_unpacked(visits, tmp_path, monkeypatch, suffix):
    WRITERS[suffix](pd.concat([visits] * 5), path := tmp_path / f"v.{suffix}")
    monkeypatch.setattr(limits, "MOST_FILE_BYTES", 2 * path.stat().st_size)
    with pytest.raises(InputError, match="unpacked"):
        read_file(path)


@pytest.mark.parametrize("suffix", WRITERS)
def test_rows_to_predict_need_no_target_and_keep_their_order(visits, tmp_path, suffix):
    WRITERS[suffix](visits, tmp_path / f"v.{suffix}")
    frame = read_file(tmp_path / f"v.{suffix}").frame
    assert list(frame) == list(visits)
    assert frame["age"].astype(float).to_dict() == visits["age"].to_dict()


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *[(each, ["≥5", "Å", "😀"]) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-32")],
        ("cp1252", ["température (°C)", "½", "€ ñ"]),
    ],
)
def test_text_is_decoded_exactly(tmp_path, encoding, words):
    """Guessing from how natural the text looks would garble these, or refuse them."""
    for word in words:
        content = "a\tb\r\n" + "1\tx\r\n" * 3000 + f"2\t{word}\r\n" * 30
        (tmp_path / "v.txt").write_bytes(content.encode(encoding))
        assert set(read_file(tmp_path / "v.txt").frame["b"]) == {"x", word}


def test_value_labels_name_the_levels_and_leave_measurements_as_numbers(tmp_path):
    frame = pd.DataFrame({"sex": [1, 2, 9, 2], "age": [30, 90, 41, 999], "site": [1, 2, 3, 4]})
    labels = {
        "sex": {1: "male", 2: "female", 9: "refused"},
        "age": {90: "90 or more", 999: "unknown"},
        "site": {1: "north", 2: "other", 3: "other"},
    }
    missing = {"sex": [9], "age": [{"lo": 900, "hi": 999}]}
    path = tmp_path / "v.sav"
    pyreadstat.write_sav(frame, str(path), variable_value_labels=labels, missing_ranges=missing)
    raw = read_file(path)
    assert list(raw.frame["sex"].astype("str").fillna("")) == ["male", "female", "", "female"]
    np.testing.assert_array_equal(raw.frame["age"], [30, 90, 41, np.nan])
    assert list(raw.frame["site"]) == ["north", "other (2)", "other (3)", "4"]
    assert "90 (90 or more)" in raw.notes[0]


def test_statas_lettered_missing_values_are_holes(tmp_path):
    pyreadstat.write_dta(
        pd.DataFrame({"pain": [1, "a", 2]}),
        str(tmp_path / "v.dta"),
        variable_value_labels={"pain": {1: "mild", 2: "severe", "a": "refused"}},
        missing_user_values={"pain": ["a"]},
    )
    pain = read_file(tmp_path / "v.dta").frame["pain"]
    assert list(pain.astype("str").fillna("")) == ["mild", "", "severe"]
