"""The target as numbers to regress on, and which columns have most to do with it."""

import numpy as np

from missmark.data.table import Sample

MOST_CLASSES = 10
TAILS = 0.5, 99.5
"""Numbers are clipped at these percentiles, so that no single row decides a test."""
BINS = 8
MOST_SCREENED_ROWS, MOST_SCREENED_CELLS = 5_000, 5_000_000


def responses(sample: Sample, rows: np.ndarray) -> tuple[np.ndarray, list[str | None]]:
    """A column for a numeric target or for the second of two classes, or one for each common class.

    The list names each column's class.
    """
    y = sample.y[rows]
    if not sample.classes:
        return clipped(y)[:, None], [None]
    commonest = np.argsort(-np.bincount(y), kind="stable")[:MOST_CLASSES]
    codes = np.array([1]) if len(sample.classes) == 2 else commonest
    return (y[:, None] == codes).astype(float), [sample.classes[code] for code in codes]


def clipped(values: np.ndarray) -> np.ndarray:
    low, high = np.percentile(values, TAILS)
    return values.clip(low, high) if low < high else values


def by_relevance(sample: Sample, rows: np.ndarray) -> np.ndarray:
    """All columns, by how much of the target's variance their bins or levels explain."""
    most = min(MOST_SCREENED_ROWS, MOST_SCREENED_CELLS // len(sample.columns))
    rows = rows[:: len(rows) // most + 1]
    y = responses(sample, rows)[0]
    y = y / (np.abs(y).max() or 1)
    explained = np.zeros(len(sample.columns))
    for j, values in enumerate(sample.x[rows].T):
        if not (seen := ~np.isnan(values)).any():
            continue
        values, centred = values[seen], y[seen] - y[seen].mean(axis=0)
        if not sample.columns[j].levels:
            values = np.searchsorted(np.sort(values), values) * BINS // len(values)
        bins = values.astype(int)
        counts = np.bincount(bins)
        between = sum(np.bincount(bins, each) ** 2 / counts.clip(1) for each in centred.T)
        by_chance = (np.count_nonzero(counts) - 1) * np.square(centred).sum() / len(bins)
        explained[j] = np.sum(between) - by_chance
    return np.argsort(-explained, kind="stable")
