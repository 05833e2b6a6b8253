import os
from pathlib import Path

import pytest
from shell import Shell

from missmark.engine.workers import steady_arithmetic

steady_arithmetic()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process runs all the commands, since a second Ray would upset the test of memory."""
    for item in items:
        if "shell" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("commands"))


@pytest.fixture(scope="session")
def shared_data():
    folder = os.environ.get("MISSMARK_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the real tables: set MISSMARK_DATA to their folder")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MISSMARK_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(autouse=True)
def forget_plugins():
    """What a test registers ends with it."""
    from missmark.suite.registry import LEARNERS, STRATEGIES

    yield
    for registry in (STRATEGIES, LEARNERS):
        registry._classes.clear()


@pytest.fixture
def shell(tmp_path, private_cache):
    return Shell(tmp_path)
