"""What the stored predictions of one table's entries say, in the form that a race tests."""

from collections import defaultdict

import numpy as np
import pandas as pd

from missmark.core.hashing import derive_rng
from missmark.core.metrics import SCORERS
from missmark.data.table import Table
from missmark.leaderboard.cells import as_error
from missmark.leaderboard.stats.stopping import Evidence
from missmark.store.columns import CELL
from missmark.store.database import Store

BLOCKS = 40


def evidence_of(cells: pd.DataFrame, entries: list[str], table: Table, store: Store) -> Evidence:
    """From prepared headline cells, of which each entry has one with a score on each trial."""
    metric, cells = cells["metric"].iloc[0], cells[cells["entry"].isin(entries)]
    places = {tuple(cell): entries.index(e) for *cell, e in cells[[*CELL, "entry"]].to_numpy()}
    predicted: dict[tuple[int, str], dict[int, np.ndarray]] = defaultdict(dict)
    rows = {}
    for cell, held_out, predictions in store.predictions(places.__contains__):
        _, split, mask, *_ = cell
        rows[split, mask] = held_out.y("test"), held_out.test["weight"], held_out.test["row"]
        predicted[split, mask][places[cell]] = held_out.predicted(predictions, "test")

    blocks, errors, products = row_blocks(table), defaultdict(list), np.zeros((len(entries),) * 2)
    for (split, mask), (y, weights, numbers) in rows.items():
        own = np.stack([predicted[split, mask][place] for place in range(len(entries))])
        errors[split].append(jackknife(metric, y, own, weights, blocks[numbers]))
        products += residual_products(y, own, weights)
    by_split = np.array([np.mean(masks, axis=0) for masks in errors.values()])
    return Evidence(
        by_split[:, 0], by_split[:, 1:], disagreement(products), cells["baseline"].iloc[0]
    )


def row_blocks(table: Table) -> np.ndarray:
    """A row keeps its block in every split and under every mask, and a group's rows share one."""
    units = np.arange(len(table.y)) if table.groups is None else table.groups
    return derive_rng("race blocks").permutation(units.max() + 1)[units] % BLOCKS


def jackknife(
    metric: str, y: np.ndarray, predicted: np.ndarray, weights: np.ndarray, blocks: np.ndarray
) -> np.ndarray:
    """(1 + BLOCKS, entries) errors: on all the rows, and then without each block."""
    errors = np.full((1 + BLOCKS, len(predicted)), np.nan)
    for block in range(-1, BLOCKS):
        if (kept := blocks != block).any():
            scores = [SCORERS[metric](y[kept], own[kept], weights[kept]) for own in predicted]
            errors[1 + block] = as_error(np.array(scores), metric)
    return np.where(np.isnan(errors), errors[0], errors)  # a block may hold a whole class


def residual_products(y: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    truth = y[:, None] if predicted.ndim == 2 else y[:, None] == np.arange(predicted.shape[2])
    residuals = (predicted.reshape(len(predicted), len(y), -1) - truth) * np.sqrt(weights)[:, None]
    return np.einsum("irc,jrc->ij", residuals, residuals)


def disagreement(products: np.ndarray) -> np.ndarray:
    """0 for the same predictions, and 1 for errors that have nothing in common."""
    sums = np.add.outer(products.diagonal(), products.diagonal())
    distances = np.maximum(sums - 2 * products, 0)
    return np.divide(distances, sums, out=np.zeros_like(sums), where=sums > 0)
