import pytest

import missmark

PLUGIN = """
import numpy as np, torch
import missmark

class Sound:
    def fit(self, x):
        self.fill = np.nan_to_num(np.ma.masked_invalid(x).mean(axis=0).filled(0))
    def transform(self, x):
        return np.where(np.isnan(x), self.fill, x)

@missmark.strategy("faulty")
class Faulty({base}):
    {body}
"""
FAULTS = {
    "left holes": ("Sound", "def transform(self, x): return x.copy()"),
    "changed observed cells": ("Sound", "def transform(self, x): return np.nan_to_num(x) * 0.9"),
    "transform changed its input": (
        "Sound",
        "def transform(self, x): return np.nan_to_num(x, copy=False)",
    ),
    "forward changed its input": (
        "torch.nn.Module",
        "def forward(self, values, observed): return values.mul_(2)",
    ),
    "vary under a fixed seed": (
        "Sound",
        "def fit(self, x): self.fill = np.random.default_rng().normal()",
    ),
    "depends on the other test rows": (
        "Sound",
        "def transform(self, x): self.fit(x); return super().transform(x)",
    ),
    "sum to one": (
        "",
        "def fit(self, x, y): pass\n    def predict_proba(self, x): return np.ones((len(x), 3))",
    ),
    "predicts empty rows: transform left holes": (
        "Sound",
        "def transform(self, x): return np.where(np.isnan(x), np.nanmean(x, 1)[:, None], x)",
    ),
    "empty and constant columns.*left holes": (
        "Sound",
        "def fit(self, x): self.fill = np.nanmedian(x, axis=0)",
    ),
    "keep nothing between fits": (
        "Sound",
        "seen = []\n    def fit(self, x): self.seen.append(x); super().fit(np.vstack(self.seen))",
    ),
    "far worse than a constant": (
        "",
        "def fit(self, x, y): pass\n    def predict(self, x): return -np.nansum(x, axis=1) / 3",
    ),
    "an imputer gets no labels": ("Sound", "def fit(self, x, y): pass"),
    "cannot be pickled": ("Sound", "def fit(self, x): super().fit(x); self.rule = lambda: 0"),
    "work on a copy": ("", "async def fit(self, problem): problem.train.x[0] = 0"),
    r"plugin_file.py\", line 13, in fit": ("Sound", "def fit(self, x): 1 / 0"),
}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("message", FAULTS)
def test_each_fault_is_caught_with_advice(message, tmp_path):
    base, body = FAULTS[message]
    path = tmp_path / "plugin_file.py"
    path.write_text(PLUGIN.format(base=base, body=body))
    with pytest.raises(AssertionError, match=message):
        missmark.check_strategy(path)


def test_a_sound_plugin_passes(tmp_path):
    path = tmp_path / "plugin_file.py"
    path.write_text(PLUGIN.format(base="Sound", body="pass"))
    assert missmark.check_strategy(path) is None
