"""`missmark predict`: chunks give what the whole file would."""

import gzip
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from deploying import QUICK, command, visits, written

import missmark
from missmark import InputError
from missmark.data.formats import chunks

NEW = visits(60, seed=1).drop(columns="back")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    visits().to_csv(folder / "visits.csv", index=False)
    command("run", folder / "visits.csv", f"--target back {QUICK} --out", folder / "run")
    command("fit", folder / "run", "--out", folder / "model.joblib")
    return folder / "model.joblib"


@pytest.fixture(autouse=True)
def small_chunks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(chunks, "TEXT_AT_ONCE", 400)
    monkeypatch.setattr(chunks, "PARQUET_CELLS_AT_ONCE", 80)


def chances(model, file):
    command("predict", model, file)
    return pd.read_csv("scored.csv")["p_yes"]


def text(content, encoding="utf-8"):
    return lambda name: Path(name).write_bytes(content.encode(encoding))


CSV = NEW.to_csv(index=False)
NOTED = NEW.assign(note='café, "so"\nand so on')
SAVED = {
    "plain.csv": text(CSV),
    "reordered.tsv": text(NEW.iloc[:, ::-1].assign(back="").to_csv(index=False, sep="\t")),
    "german.csv": text(NOTED.to_csv(index=False, sep=";", decimal=","), "cp1252"),
    "wide.txt": text(NOTED.to_csv(index=False, sep="\t", lineterminator="\r\n"), "utf-16"),
    "marked.csv": text(CSV, "utf-8-sig"),
    "spaced.dat": text(NEW.to_string(index=False)),
    "headless.csv": text(NEW.to_csv(index=False, header=False)),
    "trailing.csv": text(CSV.replace("\n", ",\n")),
    "report.csv": text(f"Visits\n\n{CSV}{CSV.splitlines()[0]}\n,,,\nTotal,,3600,90\n"),
    "packed.csv.gz": lambda name: Path(name).write_bytes(gzip.compress(CSV.encode())),
    "groups.parquet": lambda name: NEW.astype({"ward": "category"}).to_parquet(
        name, row_group_size=7
    ),
    "indexed.parquet": lambda name: NEW.set_index("visit_id").to_parquet(name),
    "sheet.xlsx": lambda name: NEW.to_excel(name, index=False),
    "stata.dta": lambda name: pyreadstat.write_dta(NEW, name),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_form_of_the_rows_gets_the_same_scores_and_identifiers(model, name):
    SAVED[name](name)
    assert "differ" not in command("predict", model, name)
    scored, loaded = written("scored.csv"), missmark.load_model(model)
    assert list(scored) == ["visit_id", "prediction", "p_no", "p_yes"]
    assert scored["visit_id"].tolist() == NEW["visit_id"].tolist()
    assert scored["prediction"].tolist() == loaded.predict(NEW).tolist()
    for rows in (NEW, name):
        np.testing.assert_allclose(scored.iloc[:, 2:].astype(float), loaded.predict_proba(rows))


def test_a_decimal_mark_in_the_last_chunk_settles_the_first(model):
    rows = NEW.assign(age=60, dose=["1,250"] * 59 + ["1,5"])
    rows.to_csv("new.csv", index=False)
    expected = missmark.load_model(model).predict_proba(rows.assign(dose=[1.25] * 59 + [1.5]))
    np.testing.assert_allclose(chances(model, "new.csv"), expected[:, 1])


def test_new_levels_are_judged_over_the_whole_file(model):
    NEW.assign(ward=["south"] * 40 + ["east"] * 20).to_csv("new.csv", index=False)
    assert "ward: 67% of its values never occurred" in command("predict", model, "new.csv")
    before = Path("scored.csv").read_bytes()
    NEW.assign(ward="south").to_csv("new.csv", index=False)
    with pytest.raises(InputError, match="60 of its 60 values never occurred in training"):
        command("predict", model, "new.csv")
    assert Path("scored.csv").read_bytes() == before
    assert sorted(path.name for path in Path().iterdir()) == ["new.csv", "scored.csv"]


def test_a_lost_column_is_pointed_out(model):
    NEW.assign(age=np.nan).to_csv("new.csv", index=False)
    assert "age: 100% missing, against 0% in training" in command("predict", model, "new.csv")


def test_without_identifiers_every_row_keeps_its_place(model):
    Path("new.csv").write_text("ward,age,dose\neast,70,1\n,,\naverage,50,2\n")
    rows = pd.DataFrame({"ward": ["east", None, "average"], "age": [70, None, 50]})
    expected = missmark.load_model(model).predict_proba(rows.assign(dose=[1, None, 2]))
    np.testing.assert_allclose(chances(model, "new.csv"), expected[:, 1])


def test_identifiers_stay_as_written_and_start_no_formula(model):
    kept = ["007", "NA", "-17", "1e5", "", "a,b", "x\ry", " 3", "'7"]
    formulas = ["=1+1", "-2+3", "@A1"]
    rows = NEW[:12].assign(visit_id=kept + formulas, **{"=x id": "1"})
    rows.to_csv("new.csv", index=False, lineterminator="\r\n")
    command("predict", model, "new.csv")
    scored = written("scored.csv")
    assert scored["visit_id"].tolist() == kept + [f"'{each}" for each in formulas]
    assert scored.columns[1] == "'=x id"

    long = pd.array([2**60 + 1, None], "Int64")
    NEW[:2].assign(visit_id=long).to_parquet("new.parquet")
    command("predict", model, "new.parquet")
    assert written("scored.csv")["visit_id"].tolist() == [str(2**60 + 1), ""]
    NEW.drop(columns="visit_id").rename_axis("visit_id").to_parquet("new.parquet")
    command("predict", model, "new.parquet")
    assert written("scored.csv")["visit_id"].tolist() == list(map(str, range(60)))


def test_no_file_but_earlier_predictions_is_overwritten(model):
    NEW.assign(prediction=0).to_csv("new.csv", index=False)
    Path("link.csv").symlink_to("new.csv")
    shutil.copy(model.with_name("visits.csv"), "visits.csv")
    refusals = {"link.csv": "is the file to score", "a.xlsx": "written as CSV"}
    refusals |= dict.fromkeys(["visits.csv", model], "holds no predictions")
    for out, message in refusals.items():
        with pytest.raises(InputError, match=message):
            command("predict", model, "new.csv --out", out)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("new.csv", "", "the file is empty"),
        ("new.csv", "ward,age,dose\n", "no rows"),
        ("new.csv", "ward,age\neast,3\n", "lack columns .* 'dose'"),
        ("new.csv", CSV + "east,1,2,3,4\n", r"counting from line \d+: row \d+ has 5 fields"),
        ("new.csv", CSV + "east,1,old,3\n", "column 'age'.*'old'"),
        ("new.csv", CSV + 'east,"1,2,3\n' + CSV * 99, "a quote is not closed"),
        ("new.parquet", CSV, "cannot be read as .parquet"),
        ("new.csv.gz", CSV, "cannot be read as .gz"),
    ],
    ids=range(8),
)
def test_bad_rows_get_a_message_and_no_output(model, name, content, message):
    Path(name).write_text(content)
    with pytest.raises(InputError, match=message):
        command("predict", model, name)
    assert not Path("scored.csv").exists()
