import numpy as np
import pandas as pd
import pytest
from problems import quick_settings, run, suite

import missmark
from missmark.suite.registry import STRATEGIES

NAMES = [name for name in STRATEGIES.names() if name != "bayes"]


@pytest.mark.parametrize("name", NAMES)
def test_every_built_in_keeps_the_contract(name):
    assert missmark.check_strategy(name, **quick_settings(name)) is None


def awkward_table(task):
    rng, n = np.random.default_rng(0), 500
    signal, kind = rng.normal(size=n), rng.choice(["None", "b", "c"], n)
    frame = pd.DataFrame(
        {
            "huge": 1e30 * (signal + rng.normal(size=n) / 5),
            "tiny": 1e-30 * (signal + rng.normal(size=n) / 5),
            "kind": kind,
            "many": [f"v{code}" for code in rng.zipf(1.2, n) % 300],
            "constant": 3.0,
            "nearly_empty": np.where(np.arange(n) < 2, signal, np.nan),
        }
    )
    frame.iloc[::25] = np.nan
    y = signal + (kind == "b")
    labels = np.where(np.arange(n) < 2, "rare", np.where(y > 0.3, "high", "low"))
    return frame.assign(y=y if task == "regression" else labels)


@pytest.mark.parametrize("task", ["regression", "classification"])
def test_every_strategy_is_sound_on_an_awkward_table(task, tmp_path):
    entries = [{"use": name, "params": quick_settings(name)} for name in NAMES]
    masks = [
        {
            "mechanism": "mcar",
            "rate": 0.2,
            "columns": ["tiny", "kind"],
            "test": {"columns": ["huge"]},
        }
    ]
    what = suite(entries, awkward_table(task), splits=1, masks=masks, capacities=[8])
    what["datasets"][0]["categorical"] = ["many"]
    results = run(what, tmp_path).set_index("strategy")
    assert set(results["status"]) == {"ok"}
    errors = results["rmse" if task == "regression" else "nll"]
    assert errors.drop("constant").max() < errors["constant"], errors
    assert results["native_missing_rate"].between(0.15, 0.25).all()
