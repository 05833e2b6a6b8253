import os
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from missmark.core.hashing import fingerprint
from missmark.data.masks import rule
from missmark.data.masks.mask import expand_masks

NAMES = [
    "mcar",
    "mar-logistic",
    "mnar-logistic",
    "censor",
    "self-mask-probit",
    "self-mask-gaussian",
    "blocks",
    "outcome",
]
every = pytest.mark.parametrize("name", NAMES)
pytestmark = pytest.mark.filterwarnings("error")


@every
@pytest.mark.parametrize("rate", [0.02, 0.3, 0.8])
def test_reaches_the_rate_in_every_kind_of_column(name, rate, awkward, draw):
    holes, observed = draw(awkward, name, rate=rate), ~np.isnan(awkward.x)
    assert not holes.hidden[~observed].any()
    assert holes.rate == holes.hidden.sum() / observed.sum()
    assert holes.rate == pytest.approx(rate, abs=0.01)
    filled = observed.any(axis=0)
    shares = holes.hidden.sum(axis=0)[filled] / observed.sum(axis=0)[filled]
    if name == "mar-logistic":
        shares = np.sort(shares)[1:] * 8.3 / 9.3  # one full column of 9.3 stays observed
    assert shares == pytest.approx(rate, abs=0.02)


@every
def test_only_the_named_columns_lose_cells_and_count(name, awkward, draw):
    holes = draw(awkward, name, rate=0.4, columns=["c1", "c6"])
    assert np.flatnonzero(holes.hidden.any(axis=0)).tolist() == [1, 6]
    assert holes.rate == pytest.approx(0.4, abs=0.01)


@every
def test_is_fitted_on_training_rows_only(name, normal, draw):
    x, y = normal.x.copy(), normal.y.copy()
    x[normal.validation] *= -50
    y[normal.validation] += 50
    before = draw(normal, name, rate=0.3).hidden
    after = draw(replace(normal, x=x, y=y), name, rate=0.3).hidden
    assert (before[normal.train] == after[normal.train]).all()
    assert (before[normal.test] == after[normal.test]).all()


@every
def test_a_column_that_is_empty_in_training_is_masked_in_test_rows(name, normal, draw):
    x = normal.x.copy()
    x[normal.train, 2] = np.nan
    hidden = draw(replace(normal, x=x), name, rate=0.3, columns="c2").hidden
    assert hidden[normal.test, 2].mean() == pytest.approx(0.3, abs=0.025)


@every
def test_tiny_random_tables(name, sample_of, draw):
    for seed in range(15):
        rng = np.random.default_rng(seed)
        x = rng.choice([0, 1, 1, 2, np.nan], (rng.integers(3, 12), rng.integers(3, 6)))
        x[:, :2] = np.nan_to_num(x[:, :2])
        sample = sample_of(x, levels={0: 3})
        hidden = draw(sample, name, seed, rate=rng.uniform(0, 0.5), keep_one=True).hidden
        assert not hidden[np.isnan(x)].any()
        assert (~hidden & ~np.isnan(x)).any(axis=1).all()


@every
def test_rates_of_zero_and_one(name, normal, draw):
    assert not draw(normal, name, rate=0).hidden.any()
    assert draw(normal, name, rate=1, columns="c0").hidden[:, 0].all()


def test_large_training_sets_are_sampled_for_fitting(normal, draw, monkeypatch):
    whole = draw(normal, "mnar-logistic", rate=0.3)
    monkeypatch.setattr(rule, "MOST_ROWS_FITTED", 10_000)
    sampled = draw(normal, "mnar-logistic", rate=0.3)
    assert 0 < (whole.hidden != sampled.hidden).mean() < 0.01


def test_holes_are_the_same_in_another_process_with_other_threads(sample_of, tmp_path):
    sample = sample_of(np.random.default_rng(0).lognormal(size=(1000, 60)))
    masks = [expand_masks({"mechanism": name, "rate": 0.3})[0] for name in NAMES]
    (tmp_path / "job").write_bytes(pickle.dumps((sample, masks)))
    script = (
        "import pickle, sys; from missmark.core.hashing import fingerprint;"
        "sample, masks = pickle.load(open('job', 'rb'));"
        "print(fingerprint(*(mask.draw(sample, 7).hidden for mask in masks)))"
    )
    threads = "2" if os.environ.get("OMP_NUM_THREADS") == "1" else "1"
    env = os.environ | {"OMP_NUM_THREADS": threads, "OPENBLAS_NUM_THREADS": threads}
    there = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=env)
    assert there.decode().strip() == fingerprint(*(mask.draw(sample, 7).hidden for mask in masks))
    unmoved = [m for m in masks if (m.draw(sample, 7).hidden == m.draw(sample, 8).hidden).all()]
    assert [mask.mechanism for mask in unmoved] == ["censor"]  # a hard limit involves no chance
