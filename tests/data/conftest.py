import numpy as np
import pandas as pd
import pytest
from openml_server import Repository

from missmark.data.sources import Loading, load_datasets


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Every test has one, so that no download can leave the machine."""
    with Repository() as repository:
        for name, value in repository.environment.items():
            monkeypatch.setenv(name, value)
        yield repository


@pytest.fixture
def said():
    return []


@pytest.fixture
def loading(tmp_path, said):
    return Loading(tmp_path, said.append)


@pytest.fixture
def load(loading):
    def load_one(**entry):
        (table,) = load_datasets(entry, loading)
        return table

    return load_one


@pytest.fixture
def visits():
    rng = np.random.default_rng(0)
    rows = 60
    frame = pd.DataFrame(
        {
            "age": rng.integers(20, 90, rows),
            "cost": rng.normal(2000, 3000, rows).round(2),
            "pain": rng.choice(["None", "mild", "sévère, acute"], rows),
            "smoker": rng.choice([True, False], rows),
            "y": rng.choice(["yes", "no"], rows),
        }
    )
    frame.loc[::7, "cost"] = None
    frame.loc[::9, "pain"] = None
    return frame
