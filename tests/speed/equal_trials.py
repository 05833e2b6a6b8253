"""`equal_trials.py OUT STRATEGY,... FRAME...` runs any release on the same rows and holes.

Releases split a table differently, so this script puts splits of its own in their place. Their many
test rows keep the noise low.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import missmark
from missmark.data.table import Table

SPLITS, TRAINING_ROWS, VALIDATION_ROWS, UNITS = 10, 810, 90, 16


def sample(table, seed, split, usual=Table.sample):
    rows = np.random.default_rng(split).permutation(len(table.y))
    parts = map(np.sort, np.split(rows, [TRAINING_ROWS, TRAINING_ROWS + VALIDATION_ROWS]))
    named = dict(zip(("train", "validation", "test"), parts, strict=True))
    return replace(usual(table, seed, split), **named)


if __name__ == "__main__":
    out, strategies, *paths = sys.argv[1:]
    Table.sample = sample
    tables = [{"frame": pd.read_pickle(p), "target": "y", "name": Path(p).stem} for p in paths]
    suite = {
        "datasets": tables,
        "masks": [{"mechanism": "none"}],
        "splits": SPLITS,
        "capacities": [UNITS],
    }
    suite |= {"strategies": strategies.split(","), "references": ["constant"]}
    missmark.run(suite, out=out, workers=0)
