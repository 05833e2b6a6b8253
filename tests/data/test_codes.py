import numpy as np
import pandas as pd
import pytest

ROWS = 200
RNG = np.random.default_rng(0)
PULSE, DOSE = RNG.normal(70, 10, ROWS).round(1), RNG.normal(0, 2, ROWS).round(2)
GRADES, COUNTS = RNG.integers(1, 6, ROWS), RNG.integers(0, 1500, ROWS)
GAINS = np.where(RNG.random(ROWS) < 0.8, 0, RNG.integers(100, 20_000, ROWS))


def with_cells(values, cells):
    return np.concatenate([cells, values[len(cells) :]])


@pytest.mark.parametrize(
    ("values", "cells"),
    [
        (DOSE, [-200] * 20),
        (COUNTS, [-200] * 20),
        (PULSE, [9999] * 50),
        (PULSE, [999]),
        (DOSE, [-999, -99.9, -99.9, 9999]),
        (GRADES, [98, 98, 99, 99]),
        (COUNTS, [-9, -8, -7] * 3),
    ],
)
def test_a_code_is_read_as_a_hole_unless_it_is_to_be_kept(load, values, cells):
    frame = pd.DataFrame({"c": with_cells(values, cells), "y": PULSE[::-1]})
    table = load(frame=frame, target="y")
    np.testing.assert_array_equal(table.x[:, 0], with_cells(values, [np.nan] * len(cells)))
    assert any(note.startswith(f"c: {cells[0]} is read as a hole") for note in table.notes)
    for keep in ({"numeric": "c"}, {"na": ""}):
        np.testing.assert_array_equal(load(frame=frame, target="y", **keep).x[:, 0], frame.c)


@pytest.mark.parametrize(
    ("values", "cells", "note"),
    [
        (GAINS, [99_999] * 5, "--na=99999"),
        (COUNTS * 60, [99_999] * 20, "--na=99999"),
        (PULSE, [0] * 10, "--na=0"),
        (COUNTS, [-1] * 10, "--na=-1"),
        (PULSE, [7312], "largest value"),
        (PULSE, [-200], "--na=-200"),
        (PULSE + 6, [99] * 3, None),
        (GRADES - 2, [], None),
        (GRADES * 100 - 200, [], None),
        (COUNTS - 1000, [-999] * 3, None),
    ],
)
def test_a_value_that_could_be_real_stays(load, values, cells, note):
    frame = pd.DataFrame({"c": with_cells(values, cells), "y": DOSE})
    table = load(frame=frame, target="y")
    np.testing.assert_array_equal(table.x[:, 0], frame.c)
    remarks = [line for line in table.notes if line.startswith("c: ")]
    assert [note in line for line in remarks] == [True] * (note is not None)


@pytest.mark.parametrize(
    ("y", "task"), [(PULSE, None), (GRADES, None), (GRADES % 2, "classification")]
)
def test_one_column_vouches_for_a_lone_code_in_the_target(load, y, task):
    frame = pd.DataFrame({"c": with_cells(DOSE, [-200] * 9), "y": with_cells(y, [-200])})
    table = load(frame=frame, target="y", task=task)
    np.testing.assert_array_equal(table.row_numbers, np.arange(1, ROWS))
    assert "-200" not in table.classes
    assert len(load(frame=frame, target="y", task=task, numeric="y").y) == ROWS
