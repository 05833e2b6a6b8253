"""Whatever changes what a strategy computes must change its key."""

import sys
import threading

import pytest
import torch
from problems import run, suite
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from missmark.core.errors import InputError
from missmark.core.fingerprints.values import value_fingerprint

NOTEBOOK = """
import functools
import numpy as np

def helper():
    return {value}

class Holder:
    def get(self):
        return {value}

by_partial, cached, instance = functools.partial(helper), functools.cache(helper), Holder()
array = np.array([{value}])

class Strategy:
    def fit(self, x):
        return {use}
"""
IMPUTER = """
import json, pathlib
import numpy as np, missmark
{top}

@missmark.strategy("{name}")
class Imputer:
    def fit(self, x): pass
    def transform(self, x): return np.nan_to_num(x, nan=FILL)
"""


@pytest.mark.parametrize("use", ["helper()", "by_partial()", "cached()", "instance.get()", "array"])
def test_a_notebooks_class_changes_with_whatever_it_reaches(use):
    def of(value):
        scope = {"__name__": "__main__"}
        exec(NOTEBOOK.format(value=value, use=use), scope)
        return value_fingerprint(scope["Strategy"])

    assert of(1) == of(1) != of(2)


def test_settings_that_cannot_be_pickled_are_still_told_apart():
    def pipeline(penalty):
        return value_fingerprint(make_pipeline(FunctionTransformer(lambda x: x), Ridge(penalty)))

    def network(seed):
        torch.manual_seed(seed)
        return value_fingerprint(torch.nn.Sequential(torch.nn.Linear(2, 2)))

    assert pipeline(1) == pipeline(1) != pipeline(2)
    assert network(1) == network(1) != network(2)
    assert value_fingerprint(threading.Lock()) != value_fingerprint(threading.Lock())


@pytest.mark.parametrize(
    ("top", "edited", "text", "by_path"),
    [
        ("from fills.core import FILL", "fills/core.py", "FILL = {}", False),
        ("from fills.core import FILL", "fills/core.py", "FILL = {}", True),
        (
            "FILL = json.loads(pathlib.Path(__file__).with_name('c.json').read_text())",
            "c.json",
            "{}",
            False,
        ),
    ],
)
def test_an_edit_within_one_process_takes_effect(top, edited, text, by_path, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "fills").mkdir()
    (tmp_path / "fills/__init__.py").touch()
    (tmp_path / "editable.py").write_text(IMPUTER.format(top=top, name="editable"))
    what = suite([{"imputer": "editable.Imputer"} if by_path else "editable"], splits=1)
    scores = []
    for value in (0, 9, 0):
        (tmp_path / edited).write_text(text.format(value))
        plugins = [] if by_path else tmp_path / "editable.py"
        scores.append(run(what, tmp_path / "run", plugins=plugins)["rmse"].item())
    assert scores[0] == scores[2] != scores[1]
    for name in ("editable", "fills", "fills.core"):
        sys.modules.pop(name, None)


def test_two_plugins_cannot_share_a_helpers_name(tmp_path):
    for name in ("first_plugin", "second_plugin"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "same_helper.py").write_text("FILL = 0")
        text = IMPUTER.format(top="from same_helper import FILL", name=name)
        (tmp_path / name / f"{name}.py").write_text(text)
    with pytest.raises(InputError, match="same_helper, which is already loaded from"):
        run(suite(["zero"]), tmp_path / "run", plugins=sorted(tmp_path.glob("*/*_plugin.py")))
