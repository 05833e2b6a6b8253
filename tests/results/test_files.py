import csv
import gzip

import numpy as np
import pandas as pd
import pytest

from missmark.core.errors import InputError
from missmark.store.columns import COLUMNS
from missmark.store.files import read_results, to_frame, write_atomically, write_results

ROW = {
    **{"dataset": "wine", "task": "regression", "split": 0, "strategy": "zero"},
    **{"status": "ok", "metric": "rmse", "protocol": 1},
}


def round_trip(rows, path):
    frame = to_frame(rows)
    write_results(frame, path)
    pd.testing.assert_frame_equal(read_results(path), frame, check_exact=True)
    return frame


def test_absent_keys_are_empty():
    frame = to_frame([ROW, ROW | {"steps": 7, "reference": True, "rmse": 1}])
    assert list(frame) == list(COLUMNS)
    first = frame.iloc[0]
    assert first["message"] == "" and np.isnan(first["rmse"]) and pd.isna(first["steps"])
    assert frame["reference"].tolist() == [False, True]
    assert [str(frame[c].dtype) for c in ("split", "steps", "rmse")] == [
        "int64",
        "Int64",
        "float64",
    ]


def test_no_rows_round_trip(tmp_path):
    assert round_trip([], tmp_path / "results.csv").empty


def test_floats_round_trip_exactly(tmp_path):
    rng = np.random.default_rng(0)
    values = [*rng.normal(size=500) * 10.0 ** rng.integers(-300, 300, 500), np.inf, -np.inf, np.nan]
    round_trip([ROW | {"rmse": value} for value in values], tmp_path / "results.csv")


def test_text_stays_text_and_starts_no_formula(tmp_path):
    names = ["NA", "007", "1e3", "True", "null", "=1+1", "+a", "-a", "@a", "\ta", "'=a", "''-a"]
    names += ["'a", 'say "hi", twice', "two\nlines", "a\rb", " spaced ", "模型"]
    path = tmp_path / "results.csv"
    round_trip([ROW | {"dataset": name, "message": name, "r2": -0.5} for name in names], path)
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert not any(row["dataset"].startswith(tuple("=+-@\t")) for row in rows)
    assert {row["r2"] for row in rows} == {"-0.5"}


def test_a_gzipped_file_reads_the_same(tmp_path):
    frame = round_trip([ROW], tmp_path / "results.csv")
    packed = tmp_path / "results.csv.gz"
    packed.write_bytes(gzip.compress((tmp_path / "results.csv").read_bytes()))
    assert read_results(packed).equals(frame)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: b"", "not a results file"),
        (lambda text: text[:-12], "not a results file"),
        (lambda text: text.replace(b"wine", b"\xff\xfe"), "not a results file"),
        (lambda text: text.replace(b"val_score", b"other"), "val_score"),
        (lambda text: text.replace(b"1.25", b"high"), "column rmse"),
        (lambda text: text.replace(b"regression,0", b"regression,0.5"), "column split"),
        (lambda text: text.replace(b"regression,0", b"regression,"), "column split: row 1"),
        (lambda text: text.replace(b"False", b"maybe"), "column reference"),
        (lambda text: text.replace(b",ok,", b",fine,"), "'fine' is not one of ok"),
        (lambda text: text.replace(b",ok,,rmse", b",ok,,auc"), "'auc' is not one of rmse"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(tmp_path, damage, cause):
    path = tmp_path / "results.csv"
    write_results(to_frame([ROW | {"rmse": 1.25}]), path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=cause):
        read_results(path)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "notes.txt"
    write_atomically(path, "old")
    with pytest.raises(UnicodeEncodeError):
        write_atomically(path, "new \ud800")
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"
