"""The noise of choosing a test set, where every split is scored on the same one.

Such splits differ only in their training and masks, so their spread says nothing of how another
test set would have scored. A jackknife over blocks of the test rows does. Each split's error is
moved by how much better or worse its entry does on one block, and the moves sum to zero. The mean
is then still the whole test set's, and the spread holds both kinds of noise.
"""

import json

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.core.metrics import HIGHER_IS_BETTER


def block_moves(cells: pd.DataFrame) -> pd.Series:
    """What to add to each cell's error. It is zero for a cell without a jackknife."""
    moves = pd.Series(0.0, cells.index)
    if "jackknife" not in cells:
        return moves
    scored = cells[(cells["jackknife"].fillna("") != "") & np.isfinite(cells["error"])]
    for (dataset, _, _), own in scored.groupby(["dataset", "mask", "entry"]):
        if not own["headline"].any():
            continue
        repeats = np.unique(cells.loc[cells["dataset"] == dataset, "repeat"])
        without = _errors_without_each_block(own[own["headline"]])
        moves[own.index] = moves_of(without, len(repeats))[np.searchsorted(repeats, own["repeat"])]
    return moves


def moves_of(without: np.ndarray, repeats: int) -> np.ndarray:
    """One for each repeat, from the (splits, blocks) errors with each block left out.

    With fewer repeats than blocks, a repeat takes several blocks.
    """
    blocks = without.shape[1]
    errors = pd.DataFrame(without).mean()  # a block that holds a whole class leaves no AUC
    pseudo_values = (blocks - 1) * (errors.mean() - errors).fillna(0)
    return np.bincount(np.arange(blocks) % repeats, pseudo_values, repeats) * repeats / blocks


def _errors_without_each_block(cells: pd.DataFrame) -> np.ndarray:
    metric = cells["metric"].iloc[0]
    try:
        scores = np.array([json.loads(text)[metric] for text in cells["jackknife"]], float)
        scores = scores.reshape(len(cells), -1)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"the results' column jackknife has no list of {metric} scores") from None
    return -scores if metric in HIGHER_IS_BETTER else scores
