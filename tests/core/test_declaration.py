import pytest

from missmark.core.declaration import kind_of
from missmark.core.fingerprints.classes import built_in_fingerprint
from missmark.core.registry import summary_of
from missmark.learners.boosting import LEAVES
from missmark.suite.registry import STRATEGIES, declaration_of
from missmark.suite.strategy_config import configure_strategy


@pytest.mark.parametrize("name", STRATEGIES.built_in)
def test_the_table_of_built_ins_agrees_with_their_classes(name):
    read = declaration_of(name)
    assert read.kind == kind_of(read.cls)
    assert read.summary == summary_of(read.cls)
    assert (
        configure_strategy(name, read, tune=read.tune).tune == configure_strategy(name, read).tune
    )


def test_boosting_gets_the_same_grid_alone_and_after_an_imputer():
    assert declaration_of("gradient-boosting").tune == {"leaves": list(LEAVES)}


def test_a_built_ins_fingerprint_covers_the_parts_that_it_uses(monkeypatch):
    monkeypatch.setattr(
        "missmark.core.fingerprints.classes._of_files",
        lambda _, files: {path.stem for path in files},
    )
    files = built_in_fingerprint.__wrapped__("missmark.strategies.supmiwae", "SupMiwae")
    assert files > {"supmiwae", "shared_miwae", "autoencoder", "likelihood", "pixels"}
    assert not files & {"forest", "zero"}
