"""Run, fit and predict through the command line, within the test's process."""

import numpy as np
import pandas as pd
from typer.testing import CliRunner

from missmark.cli.main import app

QUICK = "--only zero --capacity linear --splits 1 --workers 0"


def command(*words):
    """Text is split at spaces, and a path is one word."""
    split = [part for w in words for part in (w.split() if isinstance(w, str) else [str(w)])]
    result = CliRunner().invoke(app, split, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def visits(n=200, seed=0):
    rng = np.random.default_rng(seed)
    age, dose = rng.normal(60, 10, n).round(1), rng.gamma(2, 1, n).round(2)
    ward = rng.choice(["average", "east", "west"], n)
    risk = (age - 60) / 10 + (ward == "east") + rng.normal(size=n) / 2
    frame = pd.DataFrame({"ward": ward, "visit_id": [f"{i:06d}" for i in rng.permutation(n)]})
    frame = frame.assign(age=age, dose=np.where(rng.random(n) < 0.2, np.nan, dose))
    return frame.assign(back=np.where(risk > 0.3, "yes", "no"))


def written(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)
