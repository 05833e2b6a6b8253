import json
import pickle

import numpy as np
import pytest

from missmark.core.errors import InputError
from missmark.data.masks.mask import expand_masks
from missmark.data.masks.mcar import NoHoles
from missmark.data.simulations.source import summaries

SMALL = {"validation_rows": 20, "test_rows": 30}


def same(a, b):
    return np.array_equal(a, b, equal_nan=True)


@pytest.mark.parametrize("kind", summaries())
def test_samples_match_their_description(kind, simulate):
    (data,) = pickle.loads(pickle.dumps(simulate(kind, rows=50, **SMALL)))
    sample = pickle.loads(pickle.dumps(data.sample(0, 0)))
    assert sample.x.shape == data.shape
    assert np.r_[sample.train, sample.validation, sample.test].tolist() == list(range(100))
    assert [len(sample.train), len(sample.validation)] == [50, 20]
    assert sample.y.dtype == (np.int64 if data.task == "classification" else np.float64)
    assert len(np.unique(sample.y)) == (len(sample.classes) or 100)
    assert len(np.unique(sample.x if sample.complete is None else sample.complete, axis=0)) == 100
    about = json.loads(json.dumps(data.describe()))
    assert np.isnan(sample.x).mean() == pytest.approx(about["missing_rate"], abs=0.05)
    assert about["credit"] and about["notes"]
    empty_and_full = np.vstack([np.full(data.shape[1], np.nan), np.full(data.shape[1], 50.0)])
    assert np.isfinite(sample.bayes(NoHoles())(empty_and_full)).all()
    assert summaries()[kind].endswith(".")


@pytest.mark.parametrize("kind", summaries())
def test_sizes_are_paired_and_splits_are_fresh(kind, simulate):
    small, large = simulate(kind, rows=[40, 90], **SMALL)
    a, b = small.sample(0, 1), large.sample(0, 1)
    for rows_a, rows_b in ((a.train, b.train[:40]), (a.validation, b.validation), (a.test, b.test)):
        assert same(a.x[rows_a], b.x[rows_b])
        assert same(a.y[rows_a], b.y[rows_b])
    assert not same(a.x, small.sample(0, 2).x)
    assert not same(a.x, small.sample(1, 1).x)
    assert small.fingerprint != large.fingerprint
    assert small.describe()["family"] == large.describe()["family"]


def test_one_seed_gives_every_size_the_same_test_holes(simulate):
    (mask,) = expand_masks({"mechanism": "mcar", "rate": 0.3})
    small, large = simulate("gaussian-linear", rows=[40, 90], **SMALL)
    assert small.family_fingerprint == large.family_fingerprint
    a, b = small.sample(0, 0), large.sample(0, 0)
    assert same(mask.draw(a, 5).hidden[a.test], mask.draw(b, 5).hidden[b.test])


@pytest.mark.parametrize(
    ("kind", "keys", "names"),
    [
        ("burger", {"features": 2}, ["burger"]),
        ("burger", {"rows": [100, 3000]}, ["burger n=100", "burger n=3000"]),
        ("circles", {"noise": 0.2, "test_rows": 50}, ["circles noise=0.2 test_rows=50"]),
        ("gaussian-linear", {}, ["gaussian-linear d=10 n=10000"]),
        ("wave", {"rank": 0.7, "features": 5}, ["wave d=5 rank=0.7 n=20000"]),
        ("step", {"name": "mine"}, ["mine"]),
        ("step", {"name": "mine", "rows": [10, 20]}, ["mine n=10", "mine n=20"]),
    ],
)
def test_names(kind, keys, names, simulate):
    assert [data.name for data in simulate(kind, **keys)] == names


def test_the_fingerprint_follows_the_rows_and_not_the_name(simulate):
    def of(kind="bowl", **keys):
        return simulate(kind, **keys)[0].fingerprint

    assert of() == of(name="other", features=50, snr=10, rows=20_000)
    assert len({of(), of("wave"), of(snr=5), of(snr=None), of(features=4), of(test_rows=99)}) == 6


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("moons", {}, "did you mean 'half-moons'"),
        ("burger", {"features": 3}, "always has 2"),
        ("burger", {"row": 100}, "did you mean 'rows'.*noise"),
        ("bowl", {"rows": [100, 0]}, "^rows: "),
        ("bowl", {"rows": 10**9}, "at most 200,000,000 cells"),
        ("bowl", {"features": 0}, "^features: "),
        ("bowl", {"snr": 0}, "^snr: "),
        ("pattern-mixture", {"features": 21}, "^features: .*20"),
        ("pattern-mixture", {"features": 1}, "only 2 patterns"),
    ],
)
def test_bad_entries(kind, keys, message, simulate):
    with pytest.raises(InputError, match=message):
        simulate(kind, **keys)
