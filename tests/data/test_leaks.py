import itertools

import numpy as np
import pandas as pd
import pytest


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
