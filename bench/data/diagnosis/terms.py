"""The observed values as terms of a regression: curves, levels and products of two columns.

A term is zero in a hole, and averages zero where it is observed. So it tells the value of a cell
and not whether the cell is missing, and holes that merely come together show no dependence.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve

from missmark.data.diagnosis.relevance import by_relevance, clipped
from missmark.data.table import Sample

MOST_TERMS, MOST_PRODUCTS, MOST_ANCHOR_TERMS = 500, 40, 120
MOST_LEVELS = 60
WAVES = 6
MINOR = 0.5
"""The sd of a curve's or a product's term beside a straight line's, which shrinks it more."""
FEWEST_ROWS = 10
"""Fewer holes, or fewer observed cells, than this are too few to learn from."""


@dataclass(frozen=True)
class Block:
    columns: tuple[int, ...]
    seen: np.ndarray
    values: np.ndarray
    """The terms, for the rows that are `seen`."""


@dataclass(frozen=True)
class Terms:
    values: np.ndarray
    """Rows by terms."""
    sources: np.ndarray
    """The two columns behind each term, which are the same unless it is a product."""

    def of(self, columns: tuple[int, ...]) -> np.ndarray:
        return np.flatnonzero(np.isin(self.sources, columns).any(axis=1))


def make_terms(sample: Sample, rows: np.ndarray, y: np.ndarray) -> Terms:
    """From the columns that have most to do with the target `y`, while there is room."""
    blocks, room = [], MOST_TERMS
    for j in by_relevance(sample, rows).tolist():
        values = sample.x[rows, j]
        seen = ~np.isnan(values)
        if seen.sum() < FEWEST_ROWS or not np.ptp(values[seen]):
            continue
        expand = _levels if sample.columns[j].levels else _curve
        if (block := Block((j,), seen, expand(values[seen]))).values.shape[1] > room:
            break
        blocks.append(block)
        room -= block.values.shape[1]
    if not blocks:
        return Terms(np.zeros((len(rows), 0)), np.zeros((0, 2), int))
    blocks += _products(blocks, y)
    whole = [_spread(b, b.values) for b in blocks if (~b.seen).sum() < FEWEST_ROWS]
    anchors = np.hstack([np.ones((len(rows), 1)), *whole])[:, :MOST_ANCHOR_TERMS]
    gram = anchors.T @ anchors
    return Terms(
        np.hstack([_spread(block, _beyond(anchors, gram, block)) for block in blocks]),
        np.array([(b.columns[0], b.columns[-1]) for b in blocks for _ in b.values.T]),
    )


def waves(values: np.ndarray, count: int) -> np.ndarray:
    """Cosines of the values' ranks, which add up to any smooth curve."""
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(counts) - counts / 2) / len(values)
    return np.cos(np.pi * ranks[:, None] * np.arange(1, min(count, len(counts) - 1) + 1))[place]


def standardised(values: np.ndarray) -> np.ndarray:
    centred = values - values.mean(axis=0)
    spread = centred.std(axis=0)
    return centred / np.where(spread > 1e-9 * np.abs(values).max(axis=0), spread, np.inf)


def _curve(values: np.ndarray) -> np.ndarray:
    line, bends = standardised(clipped(values)[:, None]), waves(values, WAVES)
    if bends.shape[1] == 1:  # of two values, a line says all
        return line
    return np.hstack([line, MINOR * standardised(np.hstack([line**2, bends]))])


def _levels(codes: np.ndarray) -> np.ndarray:
    levels, counts = np.unique(codes, return_counts=True)
    kept = levels[np.argsort(-counts, kind="stable")][: 1 if len(levels) == 2 else MOST_LEVELS]
    return standardised((codes[:, None] == kept).astype(float))


def _products(blocks: list[Block], y: np.ndarray) -> list[Block]:
    """Of the columns' first terms: the pairs whose product goes most with the target."""
    lines = np.hstack([_spread(block, block.values[:, :1]) for block in blocks])
    left = standardised(y - y.mean(axis=0) - lines @ np.linalg.lstsq(lines, y - y.mean(axis=0))[0])
    strength = sum(np.square((lines.T * each) @ lines) for each in left.T)
    strength = strength / (np.square(lines).T @ np.square(lines) + 1)
    pairs = np.transpose(np.triu_indices(len(blocks), 1))
    products = []
    for a, b in pairs[np.argsort(-strength[*pairs.T], kind="stable")[:MOST_PRODUCTS]]:
        if (seen := blocks[a].seen & blocks[b].seen).sum() >= FEWEST_ROWS:
            values = MINOR * standardised((lines[seen, a] * lines[seen, b])[:, None])
            products.append(Block(blocks[a].columns + blocks[b].columns, seen, values))
    return products


def _beyond(anchors: np.ndarray, gram: np.ndarray, block: Block) -> np.ndarray:
    """An incomplete block's terms, less what the complete columns (the anchors) predict of them.

    Where holes follow a complete column, the mean is a biased fill, and that bias would pass for
    a message of the holes.
    """
    if (~block.seen).sum() < FEWEST_ROWS:
        return block.values
    absent, width = anchors[~block.seen], len(gram)
    penalty = np.diag(np.where(np.arange(width), width / 4, 0.0))
    products = anchors.T @ _spread(block, block.values)
    slopes = solve(gram - absent.T @ absent + penalty, products, assume_a="pos")
    return block.values - (anchors @ slopes)[block.seen]


def _spread(block: Block, values: np.ndarray) -> np.ndarray:
    whole = np.zeros((len(block.seen), values.shape[1]))
    whole[block.seen] = values
    return whole
