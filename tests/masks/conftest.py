import numpy as np
import pytest

from missmark.data.masks.mask import expand_masks
from missmark.data.table import Column, Sample


def build_sample(x, y=None, levels=None, classes=()):
    """Columns are named c0, c1, ...; `levels` maps a column's number to its count of levels."""
    n, d = x.shape
    counts = levels or {}
    columns = tuple(Column(f"c{j}", tuple(map(str, range(counts.get(j, 0))))) for j in range(d))
    parts = np.split(np.random.default_rng(0).permutation(n), [n * 7 // 10, n * 8 // 10])
    y = np.random.default_rng(1).standard_normal(n) if y is None else y
    x.flags.writeable = y.flags.writeable = False
    return Sample(x, y, columns, classes, *parts)


@pytest.fixture(scope="session")
def sample_of():
    return build_sample


@pytest.fixture(scope="session")
def draw():
    def holes(sample, mechanism, seed=0, **keys):
        (mask,) = expand_masks({"mechanism": mechanism, **keys})
        mask.check(sample)
        return mask.draw(sample, seed)

    return holes


@pytest.fixture(scope="session")
def normal():
    """Six independent Gaussian columns, with mean 3 and sd 2."""
    return build_sample(3 + 2 * np.random.default_rng(2).standard_normal((30_000, 6)))


@pytest.fixture(scope="session")
def awkward():
    rng, n = np.random.default_rng(3), 25_000
    columns = [
        rng.standard_normal(n),
        rng.lognormal(0, 3, n),
        np.where(rng.random(n) < 0.95, 0, rng.exponential(size=n)),
        np.full(n, 0.1),
        np.full(n, np.nan),
        np.where(rng.random(n) < 0.6, np.nan, rng.random(n)),
        np.where(rng.random(n) < 0.1, np.nan, rng.choice(3, n, p=[0.9, 0.09, 0.01])),
        rng.integers(300, size=n),
        rng.standard_normal(n) * 1e300,
        rng.standard_normal(n) * 1e-300,
        np.where(rng.random(n) < 0.01, np.inf, rng.standard_normal(n)),
    ]
    return build_sample(np.column_stack(columns), rng.lognormal(0, 2, n), levels={6: 3, 7: 300})
