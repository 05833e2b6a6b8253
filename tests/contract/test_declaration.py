from dataclasses import replace

import pytest

from missmark.adapters.kinds import kind_of
from missmark.code.classes import built_in_fingerprint
from missmark.contract import declaration
from missmark.contract.declaration import STRATEGIES, declaration_of
from missmark.contract.recipe import make_recipe
from missmark.learners.boosting import LEAVES


@pytest.mark.parametrize("name", STRATEGIES.built_in)
def test_a_built_in_read_from_its_source_is_what_its_decorator_registers(name):
    read = declaration_of(name)
    assert replace(read, defined=read.cls) == declaration._DECLARED[name]
    assert read.kind == kind_of(read.cls)
    assert read.summary
    assert make_recipe(name, read, tune=read.tune).tune == make_recipe(name, read).tune


def test_boosting_gets_the_same_grid_alone_and_after_an_imputer():
    assert declaration_of("gradient-boosting").tune == {"leaves": list(LEAVES)}


def test_a_built_ins_fingerprint_covers_the_parts_that_it_uses(monkeypatch):
    monkeypatch.setattr(
        "missmark.code.classes._of_files", lambda _, files: {path.stem for path in files}
    )
    files = built_in_fingerprint.__wrapped__("missmark.strategies.supmiwae", "SupMiwae")
    assert files > {"supmiwae", "shared_miwae", "autoencoder", "likelihood", "pixels"}
    assert not files & {"forest", "zero"}
