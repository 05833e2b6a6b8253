import pytest

from missmark.engine import scheduler


@pytest.fixture
def stack_sizes(monkeypatch):
    sizes, train_stack = [], scheduler.train_stack
    monkeypatch.setattr(scheduler, "train_stack", lambda m: sizes.append(len(m)) or train_stack(m))
    return sizes
