"""What a run of one real table adds to its manifest, for the report to show."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from missmark.api.rebuild import rebuilding_line
from missmark.data.diagnosis.holes import diagnose_holes
from missmark.data.table import Table
from missmark.leaderboard.cells import Manifest, prepare
from missmark.leaderboard.one_table.calibration import calibration, claims
from missmark.store.columns import CELL
from missmark.store.database import Store
from missmark.suite.suite import Suite


def with_diagnosis(
    manifest: Manifest, suite: Suite, table: Table, results: pd.DataFrame, store: Store
) -> Manifest:
    sample, mask = table.sample(suite.file.seed, 0), suite.masks[0].label
    cells = prepare(results, [manifest])
    shares: np.ndarray = np.zeros(0)
    if sample.classes:
        weights = None if sample.weights is None else sample.weights[table.learning]
        shares = np.bincount(sample.y[table.learning], weights, len(sample.classes))
    scored = cells[~cells["reference"] & (cells["status"] == "ok")]
    diagnosis = {
        "holes": diagnose_holes(sample, table.groups, suite.file.seed),
        "class_shares": {
            str(name): float(share / np.sum(shares))
            for name, share in zip(sample.classes, shares, strict=True)
        },
        "mask": mask,
        "calibration": _calibrations(scored[scored["mask"] == mask], table, store),
        "usage": {e: rebuilding_line(suite, results, e) for e in scored["entry"].unique()},
    }
    return manifest | {"datasets": [manifest["datasets"][0] | {"diagnosis": diagnosis}]}


def _calibrations(cells: pd.DataFrame, table: Table, store: Store) -> dict[str, Any]:
    """Over the first round of splits, in which no row is tested twice."""
    chosen = cells[cells["headline"] & (cells["split"] < table.distinct_splits)]
    entries = {tuple(cell): entry for *cell, entry in chosen[[*CELL, "entry"]].to_numpy()}
    parts = defaultdict(list)
    for cell, held_out, predictions in store.predictions(entries.__contains__):
        parts[entries[cell]].append(claims(held_out, predictions))
    return {entry: found for entry, own in parts.items() if (found := calibration(own))}
