import importlib.util
import re
import sys
from pathlib import Path

import numpy as np
import pytest

from missmark.core.errors import InputError
from missmark.data.masks.contract import MECHANISMS, mechanism
from missmark.data.masks.mask import expand_masks

PAGE = Path(__file__).parents[2] / "docs" / "mechanisms.md"
ENTRY = {"mechanism": "dropout", "rate": 0.3}


@pytest.fixture(autouse=True)
def forget_plugins(monkeypatch):
    for name in MECHANISMS.summaries():
        MECHANISMS.get(name)
    monkeypatch.setattr(MECHANISMS, "_classes", dict(MECHANISMS._classes))


@pytest.fixture
def example():
    return re.search(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]


@pytest.fixture(params=["file", "notebook"])
def load(request, tmp_path, monkeypatch):
    def run(source):
        if request.param == "notebook":
            exec(source, {"__name__": "builtins"})
            return
        path = tmp_path / f"plugin{len(list(tmp_path.iterdir()))}.py"
        path.write_text(source)
        spec = importlib.util.spec_from_file_location("my_mechanism", path)
        monkeypatch.setitem(sys.modules, spec.name, importlib.util.module_from_spec(spec))
        spec.loader.exec_module(sys.modules[spec.name])

    return run


def test_the_documented_plugin_works(example, load, normal, draw):
    load(example)
    holes = draw(normal, "dropout", rate=0.3, columns=["c1", "c2", "c3"], reverse=True)
    assert holes.rate == pytest.approx(0.3, abs=0.01)
    assert (holes.hidden[:, 1] >= holes.hidden[:, 2]).all()
    assert not holes.hidden[:, 0].any()
    assert MECHANISMS.summaries()["dropout"].startswith("Once a row")


def test_editing_a_plugin_changes_its_fingerprint(example, load):
    prints = []
    for source in (example, example, example.replace("rng.random(", "rng.uniform(size=")):
        load(source)
        as_test = {"mechanism": "mcar", "rate": 0.1, "test": ENTRY}
        prints.append([expand_masks(entry)[0].code_fingerprint for entry in (ENTRY, as_test)])
    assert prints[0] == prints[1]
    assert set(prints[1]).isdisjoint(prints[2])


def test_a_careless_plugin_cannot_harm_the_sample(awkward, draw):
    @mechanism("careless")
    class Careless:
        has_rate = False

        def fit(self, rows, rate, rng):
            rows.x[:] = 0

        def hide(self, rows, rng):
            rows.x[:] = 0
            rows.maskable[:] = True
            return np.ones(rows.x.shape, dtype=bool)

    hidden = draw(awkward, "careless", columns="c5").hidden
    assert (hidden[:, 5] == ~np.isnan(awkward.x[:, 5])).all()
    assert hidden.sum() == hidden[:, 5].sum()


def test_faulty_plugins_are_refused_before_training(normal):
    with pytest.raises(InputError, match="needs a method named 'fit'"):
        mechanism("empty")(type("Empty", (), {}))

    @mechanism("chances")
    class Chances:
        def fit(self, rows, rate, rng):
            self.rate = rate

        def hide(self, rows, rng):
            return np.full(rows.x.shape, self.rate)

    with pytest.raises(InputError, match=r"hide\(\) must return booleans"):
        expand_masks({"mechanism": "chances", "rate": 0.3})[0].check(normal)
