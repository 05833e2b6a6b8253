import itertools

import numpy as np
import pandas as pd
import pytest

from missmark.core.errors import InputError


def measured(rows, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "age": rng.integers(20, 80, rows),
            "dose": rng.normal(size=rows).round(2),
            "ward": rng.choice(["a", "b", "c", None], rows),
            "y": rng.choice(["yes", "no"], rows),
        }
    )


def answers(rows, seed=0):
    """Few values, in columns that depend on each other, so that rows are often equal by chance."""
    rng = np.random.default_rng(seed)
    mood = rng.normal(size=(rows, 1))
    cells = (2 * mood + rng.normal(size=(rows, 11)) > 0).astype(int)
    return pd.DataFrame(cells, columns=[*"abcdefghij", "y"])


def straddles(table, keys):
    """Whether any split has rows with one key in two of its parts."""
    keys = np.asarray(keys)[table.row_numbers]
    samples = [table.sample(0, split) for split in range(3)]
    return any(
        set(keys[first]) & set(keys[second])
        for sample in samples
        for first, second in itertools.combinations(
            [sample.train, sample.validation, sample.test], 2
        )
    )


@pytest.mark.parametrize("seed", range(5))
def test_copies_stay_on_one_side(load, seed):
    resampled = measured(100, seed).sample(200, replace=True, random_state=seed)
    table = load(frame=resampled, target="y")
    assert not straddles(table, resampled.index)
    assert any("copies" in note for note in table.notes)
    assert straddles(load(frame=resampled, target="y", group="none"), resampled.index)


def test_copies_may_differ_in_the_target(load):
    twice = pd.concat([measured(60), measured(60).assign(y=measured(60, 1).y)])[:110]
    assert not straddles(load(frame=twice, target="y"), twice.index)


@pytest.mark.parametrize("seed", range(5))
def test_rows_that_are_equal_by_chance_are_no_copies(load, seed):
    frame = answers(400, seed)
    assert frame.duplicated().sum() > 100
    assert load(frame=frame, target="y").groups is None


def test_a_repeated_design_is_copies_although_its_columns_have_few_values(load):
    design = pd.DataFrame(itertools.product(range(4), repeat=3), columns=[*"abc"])
    design["y"] = np.random.default_rng(0).normal(size=64)
    for frame in (pd.concat([design, design[:40]]), pd.concat([design.assign(y=design.a > 1)] * 2)):
        assert not straddles(load(frame=frame, target="y"), frame.index)


def test_groups_do_not_depend_on_names_labels_or_the_order_of_columns(load):
    frame = measured(100).sample(200, replace=True, random_state=0)
    other = frame.replace({"a": "z"}).iloc[:, ::-1].rename(columns={"age": "years"})
    np.testing.assert_array_equal(*(load(frame=f, target="y").groups for f in (frame, other)))


def test_copies_under_two_names_join_their_groups(load):
    frame = measured(120).assign(who=[f"p{row // 2}" for row in range(120)])
    frame = pd.concat([frame, frame[:30].assign(who=lambda rows: rows.who + "b")])
    table = load(frame=frame, target="y", group="who")
    assert not straddles(table, frame.index)
    assert not straddles(table, frame.who)


@pytest.mark.parametrize("name", ["patient", "Subject #", "customerID", "store_id", "PatientNo"])
@pytest.mark.parametrize("options", [{}, {"max_rows": 90}])
def test_a_repeating_entity_groups_the_rows(load, name, options):
    who = np.arange(120) // 4 * 7
    frame = measured(120).assign(**{name: who})
    for dropped in ([], [name]):
        table = load(frame=frame, target="y", drop=dropped, **options)
        assert not straddles(table, who)
        assert any(note.startswith(f"split by {name}") for note in table.notes)
        assert (table.shape[1], table.schema.identifiers) == (3, (name,))
    plain = load(frame=frame, target="y", group="none", **options)
    assert (plain.groups, plain.shape[1]) == (None, 3)


def test_too_few_patients_to_split_by_are_refused(load):
    frame = measured(120).assign(patient=[f"P{row % 6}" for row in range(120)])
    with pytest.raises(InputError, match=r"'patient'.*too few groups.*--group none"):
        load(frame=frame, target="y")
    assert load(frame=frame, target="y", group="none").groups is None


def test_people_come_before_other_entities_and_a_hole_stands_alone(load):
    patient = pd.Series(np.arange(120) // 3).mask(np.arange(120) < 6)
    frame = measured(120).assign(nurse_id=np.arange(120) % 12, patient=patient)
    assert load(frame=frame, target="y").groups.max() + 1 == 6 + 38


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("patients", np.arange(120) % 12),
        ("patient_age", np.arange(120) % 40),
        ("patient", np.arange(120) % 2),
        ("subject", ["maths", "art", "music"] * 40),
        ("ward_id", np.arange(120) % 4),
        ("admission_type_id", np.arange(120) % 10),
        ("exit_id", np.maximum(np.arange(120) // 6, 10)),
    ],
)
def test_a_column_that_only_sounds_like_an_entity_is_a_feature(load, name, values):
    table = load(frame=measured(120).assign(**{name: values}), target="y")
    assert (table.groups, table.left_out) == (None, {})


AMOUNT = np.random.default_rng(1).lognormal(3, 1, 120)
STAGE = np.random.default_rng(1).integers(0, 4, 120)


@pytest.mark.parametrize(
    ("y", "name", "cells", "recoded"),
    [
        (np.array(["a", "b", "c", "d"])[STAGE], "c", np.array([7, 1, 3, 2])[STAGE], True),
        (STAGE > 1, "c", pd.Series(np.where(STAGE > 1, "ill", "well")).mask(AMOUNT > 50), True),
        (AMOUNT, "c", AMOUNT, True),
        (AMOUNT, "c", -np.log(AMOUNT).round(1), True),
        (AMOUNT, "y_band", pd.qcut(AMOUNT, 3, ["low", "mid", "high"]), True),
        (STAGE, "any_y", STAGE > 0, True),
        (AMOUNT, "c", AMOUNT + STAGE, False),
        (AMOUNT > 20, "c", AMOUNT, False),
        (AMOUNT + 1000 * (STAGE > 1), "c", STAGE > 1, False),
        (STAGE > 1, "c", (STAGE > 1) ^ (np.arange(120) == 0), False),
    ],
)
def test_a_recoded_target_is_left_out_and_a_good_feature_is_not(load, y, name, cells, recoded):
    frame = measured(120).assign(y=y, **{name: cells})
    assert list(load(frame=frame, target="y").left_out) == [name] * recoded
    assert load(frame=frame, target="y", categorical=name).left_out == {}
