from pathlib import Path

import numpy as np
import pytest

from missmark.data.masks.mask import expand_masks
from missmark.data.sources import Loading, load_datasets


@pytest.fixture(scope="session")
def simulate():
    return lambda kind, **keys: load_datasets({"simulate": kind, **keys}, Loading(Path()))


@pytest.fixture(scope="session")
def masked_test_rows():
    def rows(sample, **entry):
        """The test rows with their holes, their targets, and the Bayes predictor."""
        holes = expand_masks(entry)[0].draw(sample, 0)
        x = np.where(holes.hidden, np.nan, sample.x)[sample.test]
        return x, sample.y[sample.test], sample.bayes(holes.test_mechanism)

    return rows
