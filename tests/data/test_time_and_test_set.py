"""`time`, `test` and `weight`: which rows are learned from, scored and counted."""

import numpy as np
import pandas as pd
import pytest
from deploying import command
from sklearn.metrics import roc_auc_score

import missmark
from missmark import InputError
from missmark.data.learning_curve import learning_curve
from missmark.data.masks.mask import expand_masks
from missmark.data.trials.trial import Trial
from missmark.data.windows import Timeline

QUICK = {"workers": 0, "quiet": True, "only": "zero,zero+mask", "capacities": "linear"}


def stays(rows=300, seed=0):
    rng = np.random.default_rng(seed)
    a = rng.normal(size=rows)
    return pd.DataFrame(
        {
            "day": pd.Timestamp("2024") + pd.to_timedelta(rng.integers(0, 60, rows), "D"),
            "a": np.where(rng.random(rows) < 0.2, np.nan, a),
            "b": rng.normal(size=rows),
            "ward": rng.choice(list("xyz"), rows),
            "y": (a + rng.normal(size=rows) > 0).astype(int),
        }
    )


@pytest.mark.parametrize("seed", range(20))
def test_windows_follow_their_training_and_never_part_equal_times(seed):
    rng = np.random.default_rng(seed)
    times = rng.integers(0, rng.choice([5, 8, 30, 1000]), 200).astype(float)
    timeline = Timeline(times, None)
    splits = [timeline.split(number) for number in range(2 * len(timeline.periods()))]
    for train, validation, test in splits:
        assert times[train].max() < times[validation].min()
        assert times[validation].max() < times[test].min()
        assert len(train) + len(validation) + len(test) == (times <= times[test].max()).sum()
    tested = np.concatenate([test for *_, test in splits])
    assert set(tested) == set(np.flatnonzero(times >= times[tested].min()))


@pytest.mark.parametrize("options", [{}, {"max_rows": 200}, {"train_rows": 40}])
@pytest.mark.parametrize("split", [0, 9])
def test_no_later_row_reaches_training_its_holes_or_its_encoding(load, options, split):
    frame, (mask,) = stays(), expand_masks({"mechanism": "outcome", "rate": 0.3})

    def learned(frame):
        table = load(frame=frame, target="y", time="day", max_rows=options.get("max_rows"))
        (dataset,) = learning_curve(table, 40) if "train_rows" in options else [table]
        sample = dataset.sample(0, split)
        return sample, Trial(sample, mask, "nll", 0).masked.problem

    sample, before = learned(frame)
    parts = sample.train, sample.validation, sample.test
    train, validation, test = (frame.day[sample.row_numbers[part]] for part in parts)
    assert train.max() < validation.min() <= validation.max() < test.min()
    assert [column.name for column in sample.columns] == ["a", "b", "ward", "day (weekday)"]
    if "train_rows" not in options:  # whose random sample is seeded by the whole table
        frame.loc[frame.day >= test.min(), ["b", "ward", "y"]] = 1e3, "x", 1
        after = learned(frame)[1]
        for part in ("train", "validation"):
            np.testing.assert_array_equal(getattr(before, part).x, getattr(after, part).x)
            np.testing.assert_array_equal(getattr(before, part).y, getattr(after, part).y)


def test_by_time_only_new_entities_are_scored(load):
    frame = stays().assign(day=np.arange(300) * 0.5, patient=np.arange(300) // 4 * 7)
    frame.loc[::10, "patient"] = 0
    table = load(frame=frame, target="y", time="day")
    for split in range(10):
        sample = table.sample(0, split)
        one, two, three = (
            set(frame.patient[p]) for p in (sample.train, sample.validation, sample.test)
        )
        assert len(one) + len(two) + len(three) == len(one | two | three)
        np.testing.assert_array_equal(sample.train, np.arange(len(sample.train)))
    panel = frame.assign(patient=np.arange(300) % 20)
    with pytest.raises(InputError, match=r"seen before.*--group none"):
        load(frame=panel, target="y", time="day")
    assert len(load(frame=panel, target="y", time="day", group="none").sample(0, 0).test) == 15


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"t": [None, *range(299)]}, {"time": "t"}, "missing in 1 rows"),
        ({"t": np.arange(300) % 3}, {"time": "t"}, "3 different values.*--test"),
        ({}, {"time": "ward"}, "'[xyz]' is not a date"),
        ({}, {"time": "y"}, "only one of"),
        ({}, {"time": "day", "test": stays()}, "not both"),
        ({}, {"test": stays(seed=1).drop(columns="y")}, "test set.*named 'y'"),
        ({}, {"test": stays(seed=1).drop(columns="b")}, "test set.*lack.*'b'"),
        ({}, {"test": stays(seed=1).assign(y=2)}, "unknown class '2'"),
        ({}, {"test": stays(5, seed=1)}, "5 rows with a target"),
        ({}, {"test": stays()}, "300 training rows.*--group none"),
        ({"w": -1}, {"weight": "w"}, "not negative"),
        ({"w": 0}, {"weight": "w"}, "every weight is zero"),
        ({}, {"weight": "a"}, "rows have no weight"),
    ],
)
def test_what_cannot_be_split_or_weighed_is_refused(load, changes, options, message):
    with pytest.raises(InputError, match=message):
        load(frame=stays().assign(**changes), target="y", **options)


def test_a_test_set_stays_whole_and_what_it_shares_leaves_training(load):
    train = stays().assign(patient_id=np.arange(300) * 3)
    test = stays(60, seed=1).assign(patient_id=np.arange(60) // 2 * 3 + 870)  # ten are known
    test.iloc[-1, :5] = train.iloc[0, :5]
    table = load(frame=train, target="y", test=test.iloc[:, ::-1])
    sample = table.sample(0, 3)
    assert sample.row_numbers[sample.test].tolist() == list(range(60))
    assert sorted(sample.row_numbers[np.r_[sample.train, sample.validation]]) == list(range(1, 290))
    assert (sample.test_blocks[::2] == sample.test_blocks[1::2]).all()
    np.testing.assert_array_equal(sample.x[sample.test], table.schema.read(test))
    capped = load(frame=train, target="y", test=test, group="none", max_rows=100)
    (point,) = learning_curve(capped, 30)
    assert (capped.shape[0], len(point.sample(0, 0).train), len(point.sample(0, 0).test)) == (
        160,
        30,
        60,
    )


def test_a_run_scores_the_whole_weighted_test_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    stays().assign(w=np.arange(300) % 4).to_csv("data/train.csv", index=False)
    test = stays(90, seed=1).assign(w=np.arange(90) % 3)
    test.to_parquet("later.parquet")
    options = {"target": "y", "test": "later.parquet", "weight": "w", "metric": "auc", "splits": 3}
    missmark.run("data/train.csv", out="run", **options, **QUICK)
    rows = missmark.load_predictions("run", strategy="zero")
    assert set(rows.row) == set(np.flatnonzero(test.w))
    assert rows.y.astype(int).tolist() == test.y[rows.row].tolist()
    whole = np.mean(
        [roc_auc_score(p.y, p.p_1, sample_weight=test.w[p.row]) for _, p in rows.groupby("split")]
    )
    board = pd.read_csv("run/leaderboard.csv", index_col="strategy")
    assert board.score["zero"] == pytest.approx(whole, rel=1e-6)
    gap = missmark.compare("run", "constant", board.index[0]).on_these_tables
    assert (gap.low, gap.high) == pytest.approx(
        board.loc["constant", ["gap_low", "gap_high"]].tolist()
    )
    assert str(tmp_path) not in (tmp_path / "run/manifest.json").read_text()


def test_the_command_fits_and_predicts_as_the_run_read_the_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = stays().assign(w=np.arange(300) % 4 + 1, born=stays(seed=1).day - pd.Timedelta("9000D"))
    frame.to_csv("stays.csv", index=False, date_format="%m/%d/%y")
    frame.drop(columns=["w", "y"]).iloc[:, ::-1].to_parquet("new.parquet")
    options = "--target y --time day --weight w --only zero --capacity linear --workers 0"
    command("run stays.csv --dates mdy --out run", options)
    command("fit run --out model.joblib")
    command("predict model.joblib new.parquet --out scored.csv")
    data = missmark.read_table(frame, target="y", time="day", weight="w")
    expected = missmark.make_classifier("zero", capacity="linear").fit(*data).predict_proba(frame)
    np.testing.assert_allclose(pd.read_csv("scored.csv")[["p_0", "p_1"]], expected)


def test_a_class_that_first_appears_late_fails_nothing(tmp_path):
    frame = stays()
    frame.loc[frame.day > "2024-02-24", "y"] = 2
    options = QUICK | {"capacities": ["linear", 4, "boosting"], "only": "zero"}
    results = missmark.run(frame, target="y", time="day", splits=2, out=tmp_path, **options)
    assert set(results["status"]) == {"ok"}


def test_weights_are_in_the_fingerprint_and_are_no_feature(load):
    plain = load(frame=stays(), target="y")
    one, two = (
        load(frame=stays().assign(w=np.arange(300) % k + 1), target="y", weight="w") for k in (2, 3)
    )
    assert len({plain.fingerprint, one.fingerprint, two.fingerprint}) == 3
    assert one.columns == plain.columns
    np.testing.assert_array_equal(two.sample(0, 0).weights, np.arange(300) % 3 + 1)


@pytest.mark.parametrize(("prefix", "respelt"), [("", int), ("", float), ("P", str.lower)])
def test_an_entity_is_known_in_the_test_set_however_it_is_spelt_there(load, prefix, respelt):
    frame = stays().assign(USUBJID=[f"{prefix}{row // 3:04d}" for row in range(300)])
    test = stays(30, seed=1).assign(USUBJID=[respelt(f"{prefix}{n:04d}") for n in range(80, 110)])
    table = load(frame=frame, target="y", test=test)
    assert table.row_numbers[table.learning].tolist() == list(range(240))
