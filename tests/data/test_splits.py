import pickle
from dataclasses import replace

import numpy as np
import pytest

from missmark.core.errors import InputError
from missmark.data.splits import cap_rows
from missmark.data.table import Column, Table


def make_table(y, groups=None):
    y = np.asarray(y)
    classes = tuple(map(str, range(y.max() + 1))) if y.dtype.kind == "i" else ()
    return Table("t", np.ones((len(y), 1)), y, (Column("a"),), classes, groups)


def random_table(seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(40, 300)
    common = rng.choice(3, rows, p=[0.7, 0.2, 0.1])
    y = rng.permutation(np.concatenate([common, [0, 1, 2, 3, 4, 4, 5, 5, 5]]))
    groups = rng.integers(0, rows // 2, len(y)) if seed % 2 else None
    return make_table(y if seed % 3 else rng.normal(size=len(y)), groups)


@pytest.mark.parametrize("seed", range(24))
def test_parts_cover_the_rows_keep_groups_whole_and_train_on_every_class(seed):
    table = random_table(seed)
    for split in range(12):
        sample = table.sample(seed, split)
        parts = [sample.train, sample.validation, sample.test]
        assert all(map(len, parts))
        assert sorted(np.concatenate(parts)) == list(range(len(table.y)))
        if table.classes:
            assert set(table.y[sample.train]) == set(table.y)
        if table.groups is not None:
            assert sum(len(set(table.groups[part])) for part in parts) == len(set(table.groups))


@pytest.mark.parametrize("seed", range(0, 24, 2))
def test_ten_folds_test_each_row_once_in_proportion(seed):
    table = random_table(seed)
    samples = [table.sample(0, split) for split in range(10)]
    tested = np.bincount(np.concatenate([s.test for s in samples]), minlength=len(table.y))
    alone = table.y == 3
    assert (tested == ~alone).all()
    for sample in samples:
        assert abs(len(sample.validation) - (len(table.y) - len(sample.test)) / 10) < 2
        for label in range(len(table.classes)):
            assert abs((table.y[sample.test] == label).sum() - (table.y == label).sum() / 10) < 1


def test_groups_of_very_different_sizes_still_give_new_folds_in_a_repeat():
    groups = np.repeat(np.arange(40), np.arange(1, 41))
    table = make_table(np.arange(len(groups)) * 1.0, groups)
    folds = [tuple(table.sample(0, split).test) for split in range(20)]
    assert len(set(folds)) == 20
    assert all(0.05 < len(fold) / len(groups) < 0.15 for fold in folds)


def test_a_split_depends_on_seed_and_number_alone():
    table = random_table(1)
    test = table.sample(0, 3).test.tolist()
    copy = pickle.loads(pickle.dumps(replace(table, name="other")))
    assert copy.fingerprint == table.fingerprint
    assert copy.sample(0, 3).test.tolist() == test
    assert all(table.sample(*other).test.tolist() != test for other in [(1, 3), (0, 4), (0, 13)])


def test_a_sample_cannot_change_the_table():
    with pytest.raises(ValueError, match="read-only"):
        random_table(0).sample(0, 0).x[0] = 2


@pytest.mark.parametrize(
    ("y", "groups", "message"),
    [
        (np.arange(19) % 2, None, "t: 19 rows are too few"),
        (np.arange(90) % 2, np.arange(90) % 9, "too few groups"),
        (np.arange(30), None, "without taking a whole class"),
    ],
)
def test_a_table_too_small_to_split_is_refused(y, groups, message):
    with pytest.raises(InputError, match=message):
        make_table(y, groups).sample(0, 0)


def test_a_row_cap_keeps_every_class_in_proportion():
    strata = np.repeat([0, 1, 2], [900, 99, 1])
    rows = cap_rows(strata, 100)
    assert len(set(rows)) == 100
    assert np.bincount(strata[rows]).tolist() == [89, 10, 1]
