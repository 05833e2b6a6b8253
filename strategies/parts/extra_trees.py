"""Extremely randomised trees (Geurts et al. 2006), grown a level at a time for many trees at once.

A node tries a few columns, each cut at a random point of its range, and takes the cut that lowers
the squared error most. Here the cuts are judged on a sample of the node's rows, which gives all of
a level's nodes one array shape. That is several times faster than one tree after another.
"""

from typing import NamedTuple

import numpy as np

FEWEST_JUDGES, MOST_JUDGES = 6, 48
"""A level's cuts are judged on as many rows as its nodes hold on average, within these bounds."""
LEAST_GAIN = 1e-20


class Nodes(NamedTuple):
    """Trees whose roots come first. A row goes to the left child, or to the node after that one if
    its value in the column is above the number. A leaf is its own child; its number is its answer.
    """

    column: np.ndarray
    number: np.ndarray
    left: np.ndarray


def grow_extra_trees(
    x: np.ndarray,
    y: np.ndarray,
    n_classes: int,
    rows_of_trees: np.ndarray,
    tries: int,
    smallest_split: int,
    rng: np.random.Generator,
) -> Nodes:
    """`rows_of_trees` has each tree's rows in random order. A leaf's column is -1."""
    # `rows` holds the rows of one node after another, and `sizes` how many each node has.
    rows, sizes = rows_of_trees.ravel(), np.full(len(rows_of_trees), rows_of_trees.shape[1])
    nodes, count = np.arange(len(sizes)), len(sizes)
    splits, leaves = [], []
    while len(nodes):
        starts = sizes.cumsum() - sizes
        judges = min(max(len(rows) // len(nodes), FEWEST_JUDGES), MOST_JUDGES)
        sample = rows.take(starts + np.arange(judges)[:, None] % sizes)
        targets = _scores(y.take(sample), n_classes, rng)
        column, cut, gain = _best_cuts(x, sample, targets, tries, rng)
        # A sample may miss a rare value, so only a node that was judged whole is known to be done.
        cut[(gain < LEAST_GAIN) & (sizes <= judges)] = np.inf
        left = count + 2 * np.arange(len(nodes))
        splits.append((nodes, column, cut, left))
        right = x.take(rows * x.shape[1] + column.repeat(sizes)) > cut.repeat(sizes)
        n_right = np.add.reduceat(right, starts, dtype=np.intp)
        rows = np.concatenate([rows.compress(~right), rows.compress(right)])
        nodes, count = np.concatenate([left, left + 1]), count + 2 * len(nodes)
        sizes = np.concatenate([sizes - n_right, n_right])
        grows = ((sizes >= smallest_split).reshape(2, -1) & (n_right > 0)).ravel()
        stays = grows.repeat(sizes)
        leaves.append((nodes.compress(~grows), sizes.compress(~grows), rows.compress(~stays)))
        nodes, sizes, rows = nodes.compress(grows), sizes.compress(grows), rows.compress(stays)
    trees = Nodes(np.full(count, -1), np.empty(count, np.float32), np.arange(count))
    nodes, *fields = map(np.concatenate, zip(*splits, strict=True))
    for field, values in zip(trees, fields, strict=True):
        field[nodes] = values
    nodes, sizes, rows = map(np.concatenate, zip(*leaves, strict=True))
    trees.number[nodes] = _answers(y.take(rows), sizes, n_classes, rng)
    return trees


def _scores(y: np.ndarray, n_classes: int, rng: np.random.Generator) -> np.ndarray:
    """Each node gives the classes random scores, whose mean squared error is Gini's impurity."""
    if n_classes <= 2:
        return y
    scores = rng.random(n_classes + y.shape[1], np.float32)
    return scores.take(y.astype(np.intp) + np.arange(y.shape[1]))


def _best_cuts(
    x: np.ndarray, sample: np.ndarray, y: np.ndarray, tries: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each node's best column, cut and gain. Nodes are the last axis."""
    (judges, nodes), width = sample.shape, x.shape[1]
    draws = rng.random((tries + 1, nodes), np.float32)
    first = (draws[0] * width).astype(np.intp)
    columns = rng.permutation(width).take(first + np.arange(tries)[:, None], mode="wrap")
    values = x.take((sample * width)[:, None] + columns)
    low = np.fmin.reduce(values)
    cuts = low + draws[1:] * (np.fmax.reduce(values) - low)
    right = (values > cuts).astype(np.float32)
    centred = y - y[0]  # exactly zero in a pure node
    centred -= np.add.reduce(centred) / judges
    n_right = np.add.reduce(right)
    totals = np.einsum("jtn,jn->tn", right, centred)
    gains = totals * totals / np.maximum(n_right * (judges - n_right), 1) - (n_right == 0)
    best = gains.argmax(axis=0) * nodes + np.arange(nodes)
    return columns.take(best), cuts.take(best), gains.take(best)


def _answers(
    y: np.ndarray, sizes: np.ndarray, n_classes: int, rng: np.random.Generator
) -> np.ndarray:
    """Each leaf's mean or commonest class, with ties broken at random."""
    leaf = np.arange(len(sizes)).repeat(sizes)
    if not n_classes:
        return np.bincount(leaf, y, len(sizes)) / np.maximum(sizes, 1)
    votes = np.bincount(leaf * n_classes + y.astype(np.intp), minlength=len(sizes) * n_classes)
    return (votes + rng.random(len(votes))).reshape(-1, n_classes).argmax(axis=1)
