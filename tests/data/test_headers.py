"""No row is lost or taken for a header, whatever the header looks like."""

import numpy as np
import pandas as pd
import pytest

from missmark.core.errors import InputError
from missmark.data.formats.files import read_file

COLUMNS = {
    "whole": lambda rng, n: rng.integers(2, 7, n).astype(str),
    "binary": lambda rng, n: rng.integers(0, 2, n).astype(str),
    "real": lambda rng, n: rng.normal(50, 30, n).round(2).astype(str),
    "label": lambda rng, n: rng.choice(["y", "n", "maybe so"], n),
    "holed": lambda rng, n: rng.choice(["1.5", "7", "NA", "?", ""], n),
}
HEADERS = {
    "words": lambda n: [*"abcdefg"[: n - 1], "y"],
    "from 0": lambda n: list(map(str, range(n))),
    "from 1": lambda n: list(map(str, range(1, n + 1))),
    "years": lambda n: ["id", *map(str, range(2020, 2019 + n))],
    "wavelengths": lambda n: [*(str(850 + 2.5 * k) for k in range(n - 1)), "fat"],
    "none": None,
}


@pytest.fixture
def read(tmp_path):
    def read_text(content, target=None):
        (tmp_path / "v.data").write_text(content, "utf-8")
        return read_file(tmp_path / "v.data", target)

    return read_text


@pytest.mark.parametrize("style", HEADERS)
def test_random_tables_come_back_cell_for_cell(read, style):
    for seed in range(12):
        rng = np.random.default_rng(seed)
        kinds = ["real", *rng.choice(list(COLUMNS), rng.integers(3, 7))]
        rows = np.column_stack([COLUMNS[kind](rng, 40) for kind in kinds]).tolist()
        names = (HEADERS[style] or HEADERS["from 1"])(len(kinds))
        lines = [names, *rows] if HEADERS[style] else rows
        content = "".join(",;\t"[seed % 3].join(line) + "\n" for line in lines)
        for target in (None, names[0], names[-1]):
            frame = read(content, target).frame
            assert list(frame) == names
            assert frame.fillna("").to_numpy().tolist() == rows


@pytest.mark.parametrize(
    "rows",
    [
        ["1,,,,0", *["2,3.5,4,5,1"] * 9],
        ["1,0,3,A/5 21171,male", *[f"{n},1,2,{n}0{n},male" for n in range(2, 11)]],
        ["5,error,3,1.5,2", *["2,3.5,4,5,1"] * 9],
        ["low,big,no,b,good", *["low,small,no,a,good", "high,big,yes,b,bad", "a,b,c,d,e"] * 3],
        ["1,5;2,5;3;4,1;0", *["7,5;2,25;4;4,2;1"] * 9],
        [" 0.5   18.0\t2  3 1", *["10.5    8.0\t2  3 0"] * 9],
    ],
    ids=["holes first", "a code", "a stray word", "only labels", "decimal commas", "spaces"],
)
def test_a_file_with_no_header_keeps_its_first_row_and_says_so(read, rows):
    raw = read("\n".join(rows), "5")
    assert raw.frame.shape == (10, 5)
    assert list(raw.frame) == list("12345")
    assert raw.notes == ["the file has no header, so its columns are numbered from 1"]


def test_rows_that_resemble_a_numbered_header_are_data(read):
    raw = read("0,1,2\n" + "0,1,0.5\n0,1,2\n1,0,3\n" * 4, "0")
    assert len(raw.frame) == 12
    assert "rows that equal the header, kept as data: 4" in raw.notes


def test_a_value_that_spells_the_target_is_not_the_header(read):
    raw = read(",a,y\n" + "".join(f"{n},1.5,{'y' if n == 7 else 'n'}\n" for n in range(9)), "y")
    assert raw.frame.shape == (9, 3)


@pytest.mark.parametrize("target", [None, "y"])
def test_titles_and_a_repeated_header_are_skipped_and_counted(read, target):
    raw = read("Visits\nWard:,7\n\na,b,c,y\n1,2,3,4\n5,6,7,8\na,b,c,y\n9,8,7,6\n", target)
    assert raw.frame["a"].to_dict() == {0: "1", 1: "5", 2: "9"}
    assert raw.notes == ["rows above the table, skipped: 2", "repeats of the header, skipped: 1"]


def test_a_single_column_of_phrases_is_not_cut_at_its_spaces(read):
    assert list(read("city\nNew York\nLos Angeles\nSan Diego\n").frame) == ["city"]


def test_a_workbook_with_no_header_and_a_choice_of_sheets(tmp_path):
    frame = pd.DataFrame([[7, None, None], [3.5, 2, "a"], [4, 1, "a"], [5, 1, "b"]])
    with pd.ExcelWriter(tmp_path / "v.xlsx") as book:
        for title in ("old", "new"):
            frame.to_excel(book, sheet_name=title, index=False, header=False)
    assert list(read_file(tmp_path / "v.xlsx", sheet="new").frame["1"]) == [7, 3.5, 4, 5]
    with pytest.raises(InputError, match="--sheet: old, new"):
        read_file(tmp_path / "v.xlsx")
