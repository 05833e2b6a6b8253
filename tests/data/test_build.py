import json

import numpy as np
import pandas as pd
import pytest

from missmark.core.errors import InputError
from missmark.data.summary import summarise


@pytest.mark.parametrize(
    ("values", "task", "classes", "note"),
    [
        (["b", "a"], None, ("a", "b"), "labels"),
        ([-1.0, 1.0], None, ("-1", "1"), "two values"),
        ([0, 1, 2], None, ("0", "1", "2"), "--task regression"),
        ([3, 5, 6, 7], None, (), "--task classification"),
        ([0.5, 1.5, 2.5], None, (), "regression"),
        ([0, 1, 2], "regression", (), ""),
        ([10, 2, 30], "classification", ("2", "10", "30"), ""),
    ],
)
def test_the_task_is_chosen_and_stated(load, visits, values, task, classes, note):
    table = load(frame=visits.assign(y=np.resize(values, 60)), target="y", task=task)
    assert table.classes == classes
    assert table.y.dtype == (np.int64 if classes else np.float64)
    assert note in "".join(table.notes)


def test_rows_without_a_target_are_dropped_and_counted(load, visits):
    visits.loc[:2, "y"] = [None, "?", " "]
    table = load(frame=visits, target="y")
    assert table.fingerprint == load(frame=visits[3:], target="y").fingerprint
    assert "rows dropped for lack of a target: 3" in table.notes


def test_a_group_is_no_feature_and_stays_on_one_side(load, visits):
    patient = np.array([f"p{row // 3}" for row in range(60)])
    table = load(frame=visits.set_index(pd.Index(patient, name="who")), target="y", group="who")
    sample = table.sample(0, 0)
    assert list(table.left_out) == ["who"]
    assert not set(patient[sample.test]) & set(patient[sample.train])


def test_a_row_cap_keeps_cells_with_their_rows_and_is_noted(load, visits):
    visits["row"] = np.arange(60) + 0.5
    visits["ward"] = [f"w{row % 20}" for row in range(60)]
    table = load(frame=visits, target="y", max_rows=20)
    kept = visits.iloc[table.x[:, 4].astype(int)]
    wards = table.columns[5].levels
    assert [wards[int(code)] for code in table.x[:, 5]] == list(kept.ward)
    assert set(wards) == set(kept.ward)
    assert [table.classes[code] for code in table.y] == list(kept.y)
    assert "row cap: a fixed sample of 20 of the 60 rows" in table.notes


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({}, {"target": None}, "--target; choices: age, cost"),
        ({}, {"target": "smokes"}, "unknown column 'smokes' .did you mean 'smoker'"),
        ({}, {"drop": ["y"]}, "is the target"),
        ({}, {"drop": ["age", "cost", "pain", "smoker"]}, "no column is left"),
        ({}, {"group": "pain"}, "group column 'pain': it is empty in 7 rows"),
        ({}, {"group": "smoker"}, "too few groups"),
        ({}, {"task": "regression"}, "is not a number.*--task classification"),
        ({}, {"max_rows": 5}, "max_rows"),
        ({"y": "yes"}, {}, "same value in every row"),
        ({"y": None}, {}, "no values"),
        ({"y": [np.inf, *range(59)]}, {}, "the target 'y': inf"),
        ({"y": [f"n{row}" for row in range(60)]}, {}, "60 classes in 60 rows"),
        ({"y": pd.date_range("2024", periods=60)}, {}, "cannot be predicted"),
        ({"age ": 1}, {}, "2 columns are named 'age'"),
    ],
)
def test_refusals(load, visits, columns, options, message):
    with pytest.raises(InputError, match=message):
        load(frame=visits.assign(**columns), **{"target": "y", **options})


def test_a_table_past_the_limits_is_refused(load):
    with pytest.raises(InputError, match="20,001 columns are too many"):
        load(frame=pd.DataFrame(np.zeros((1, 20_001))), target="0")


def test_the_frame_is_left_as_it_was(load, visits):
    before = visits.copy()
    load(frame=visits, target="y", na=[visits.cost[1]], max_rows=30)
    pd.testing.assert_frame_equal(visits, before)


def test_the_description_holds_patterns_but_no_cells_or_folders(load, visits, tmp_path):
    visits.assign(who=[f"secret{row}" for row in range(60)]).to_csv(tmp_path / "v.csv")
    about = load(path=tmp_path / "v.csv", target="y").describe()
    assert about["columns"][2] == {
        "name": "pain",
        "levels": 3,
        "missing": 7 / 60,
        "read_as": "categories",
        "na": [],
    }
    assert about["missing_rate"] == 16 / 240
    assert [(p["missing"], round(60 * p["share"])) for p in about["patterns"]] == [
        ([], 45),
        ([1], 8),
        ([2], 6),
        ([1, 2], 1),
    ]
    assert not any(word in json.dumps(about) for word in ["secret", "mild", str(tmp_path)])


def test_the_summary_fits_a_terminal(load, visits):
    wide = visits.assign(id=range(60), **{f"{'long' * 25}{n}": 1.5 for n in range(30)})
    lines = summarise(load(frame=wide, target="y", name="visits"))
    assert lines[0] == "visits: 60 rows, 34 features"
    assert max(map(len, lines)) <= 80
    for fact in ["y, classification, 2 classes", "pain (3)", "cost 15.0%", "id (an identifier"]:
        assert fact in "\n".join(lines)
