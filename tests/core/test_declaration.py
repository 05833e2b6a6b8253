import pytest

import missmark
from missmark import learners
from missmark.core.declaration import kind_of
from missmark.core.fingerprints import modules
from missmark.core.registry import summary_of
from missmark.suite.registry import LEARNERS, STRATEGIES, declaration_of
from missmark.suite.settings import checked_settings

BUILT_IN = [(registry, name) for registry in (STRATEGIES, LEARNERS) for name in registry.built_in]


@pytest.mark.parametrize(("registry", "name"), BUILT_IN, ids=[name for _, name in BUILT_IN])
def test_the_table_of_built_ins_agrees_with_their_classes(registry, name):
    if extra := learners.BUILT_IN[name].extra if registry is LEARNERS else "":
        pytest.importorskip(extra)
    listed = registry.declaration(name)
    assert listed.kind == kind_of(listed.cls)
    assert listed.summary == summary_of(listed.cls)
    assert checked_settings(listed, {}, listed.tune) == checked_settings(listed, {}, {})


def test_boosting_gets_the_same_grid_alone_and_after_an_imputer():
    assert declaration_of("gradient-boosting").tune == LEARNERS.declaration("boosting").tune


@pytest.mark.parametrize(
    ("module", "covered", "apart"),
    [
        (
            "strategies.supmiwae",
            {"supmiwae", "autoencoder", "pixels", "linear"},
            {"forest", "zero"},
        ),
        ("strategies.gradient_boosting", {"boosting", "estimator"}, {"linear"}),
        ("learners.boosting", {"boosting"}, {"forest"}),
    ],
)
def test_a_built_ins_fingerprint_covers_the_files_that_it_uses(module, covered, apart, monkeypatch):
    files = set()
    monkeypatch.setattr(modules, "file_fingerprint", lambda path: files.add(path.stem) or "")
    modules.imports_fingerprint([f"missmark.{module}"], with_libraries=False)
    assert files >= covered
    assert not files & apart


@pytest.mark.parametrize("register", [missmark.strategy, missmark.learner])
def test_an_annotation_that_only_a_type_checker_can_resolve_is_named(register):
    class Model:
        def fit(self, x: Frame, y): ...  # noqa: F821

        def predict(self, x): ...

    with pytest.raises(missmark.InputError, match=r"Model\.fit has an annotation with Frame"):
        register("model")(Model)
