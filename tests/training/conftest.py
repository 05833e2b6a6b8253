import pytest

from missmark.contract import session


@pytest.fixture
def stack_sizes(monkeypatch):
    sizes, train_stack = [], session.train_stack
    monkeypatch.setattr(session, "train_stack", lambda m: sizes.append(len(m)) or train_stack(m))
    return sizes
