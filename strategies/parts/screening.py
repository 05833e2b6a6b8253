"""Which columns of a wide table are worth trying as predictors of each other one."""

import numpy as np

from missmark.core.layout import Layout

MOST_ROWS = 5000


def likeliest_predictors(x: np.ndarray, layout: Layout, count: int) -> list[np.ndarray]:
    """For each column, the `count` others that say most about it, in the table's order.

    A pair scores the sum of the squared correlations between the one's inputs and the other's,
    less what chance would give. Squares count as inputs too, so that a U shape is noticed.
    """
    d = x.shape[1]
    if d - 1 <= count:
        return [np.delete(np.arange(d), j) for j in range(d)]
    inputs = _standardised(layout.expand(x[:: 1 + len(x) // MOST_ROWS]))
    numbers, seen = layout.level < 0, (~np.isnan(inputs)).astype(np.float32)
    values, pairs = np.nan_to_num(inputs), np.maximum(seen.T @ seen, 1)
    squares = np.nan_to_num(_standardised(np.square(inputs[:, numbers])))
    scores = np.square(values.T @ values / pairs) - 1 / pairs
    curved = np.square(values.T @ squares / pairs[:, numbers]) - 1 / pairs[:, numbers]
    scores[:, numbers] = np.maximum(scores[:, numbers], curved)
    starts = [block.start for block in layout.blocks]
    by_column = np.add.reduceat(np.add.reduceat(scores, starts), starts, axis=1)
    np.fill_diagonal(by_column, -np.inf)
    return [np.sort(np.argsort(-row, kind="stable")[:count]) for row in by_column]


def _standardised(x: np.ndarray) -> np.ndarray:
    counts = np.maximum((~np.isnan(x)).sum(axis=0), 1)
    centred = x - np.nansum(x, axis=0) / counts
    sd = np.sqrt(np.nansum(np.square(centred), axis=0) / counts)
    return (centred / np.where(sd > 1e-9, sd, 1)).astype(np.float32)
