import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared_data():
    folder = os.environ.get("MISSMARK_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the real tables: set MISSMARK_DATA to their folder")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MISSMARK_CACHE", str(tmp_path_factory.mktemp("cache")))
