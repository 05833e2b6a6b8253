import gzip

import numpy as np
import pandas as pd
import pytest

from missmark.core.errors import InputError
from missmark.data import limits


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
    "row numbers": lambda f: f.to_csv(),
    **{marker: lambda f, m=marker: csv(f, na_rep=m) for marker in ["?", "NA", "n/a", "-", "NaN"]},
}
WRITERS = {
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
        ("v.csv", lambda f: csv(f).encode("cp1252"), "not UTF-8"),
        ("v.csv", lambda f: csv(f).encode("utf-16"), "not UTF-8"),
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
        ("v.xls", lambda f: b"nonsense", "save it as one of .csv"),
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
