"""A forest that predicts one column from others, kept in a seventh of scikit-learn's memory."""

import math

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from missmark.strategies.parts.extra_trees import Nodes, grow_extra_trees

PATHS_AT_ONCE = 2**15
STEPS_AT_ONCE = 5
"""The levels that paths descend before those that have reached a leaf are set aside."""


class Forest:
    def __init__(
        self,
        x: np.ndarray,
        y: np.ndarray,
        n_classes: int,
        trees: int,
        extra: bool,
        tries: int,
        smallest_split: int,
        seed: int,
        most_rows: int | None = None,
    ) -> None:
        """Extra trees split at random, each on up to `most_rows` rows. Otherwise a tree takes the
        best splits of a bootstrap.

        A split tries `tries` columns. `x` may have holes, which each split sends to one side.
        """
        self._n_classes, self._holed = n_classes, bool(np.isnan(x).any())
        rng, inputs, y = np.random.default_rng(seed), self._inputs(x)[:, :-1], y.astype(np.float32)
        tries = min(tries, x.shape[1])
        if extra:
            rows = np.array([rng.permutation(len(y))[:most_rows] for _ in range(trees)])
            groups = np.array_split(rows, min(math.ceil(rows.size / PATHS_AT_ONCE), trees))
            inputs, counts = np.ascontiguousarray(inputs), [len(group) for group in groups]
            parts = [
                grow_extra_trees(inputs, y, n_classes, group, tries, smallest_split, rng)
                for group in groups
            ]
        else:
            counts = [1] * trees
            parts = [_best_tree(inputs, y, n_classes, tries, smallest_split, rng) for _ in counts]
        sizes = [len(part.left) for part in parts]
        starts = np.cumsum(sizes) - sizes
        column, number, left = map(np.concatenate, zip(*parts, strict=True))
        self._roots = np.concatenate(list(map(np.arange, starts, starts + counts)))
        self.nodes = Nodes(
            column.astype(np.min_scalar_type(-inputs.shape[1])),
            number,
            (left + starts.repeat(sizes)).astype(np.int32),
        )

    def predict(self, x: np.ndarray) -> np.ndarray:
        """The trees' mean in one column, or each class's share of their votes."""
        inputs, size = self._inputs(x), math.ceil(PATHS_AT_ONCE / len(self._roots))
        chunks = (inputs[start : start + size] for start in range(0, len(x), size))
        answers = np.concatenate([self._answers(chunk) for chunk in chunks])
        if not self._n_classes:
            return answers.mean(axis=1, dtype=float, keepdims=True)
        votes = answers.astype(int) + self._n_classes * np.arange(len(x))[:, None]
        tally = np.bincount(votes.ravel(), minlength=len(x) * self._n_classes)
        return tally.reshape(len(x), -1) / len(self._roots)

    def _inputs(self, x: np.ndarray) -> np.ndarray:
        """A hole is above no number, so it goes left: with low values, or in the negated copy with
        high ones. Leaves read the last column, all holes, so that a path stays at its leaf."""
        copies = [x, -x] if self._holed else [x]
        return np.concatenate([*copies, np.full((len(x), 1), np.nan)], axis=1, dtype=np.float32)

    def _answers(self, inputs: np.ndarray) -> np.ndarray:
        """Each tree's answer for each row, found by walking all the paths together."""
        column, number, left = self.nodes
        node = np.tile(self._roots, len(inputs))
        row_start = np.arange(0, inputs.size, inputs.shape[1]).repeat(len(self._roots))
        path, reached = np.arange(len(node)), np.empty_like(node)
        while len(path):
            for _ in range(STEPS_AT_ONCE):
                right = inputs.take(row_start + column.take(node)) > number.take(node)
                node = np.add(left.take(node), right, dtype=np.intp)
            reached[path] = node
            inner = (column.take(node) >= 0).nonzero()[0]
            path, node, row_start = path.take(inner), node.take(inner), row_start.take(inner)
        return number.take(reached).reshape(len(inputs), -1)


def _best_tree(
    x: np.ndarray,
    y: np.ndarray,
    n_classes: int,
    tries: int,
    smallest_split: int,
    rng: np.random.Generator,
) -> Nodes:
    """One tree of a random forest, from scikit-learn."""
    tree = (DecisionTreeClassifier if n_classes else DecisionTreeRegressor)(
        max_features=tries, min_samples_split=smallest_split, random_state=rng.integers(2**31)
    )
    drawn = np.bincount(rng.integers(len(y), size=len(y)), minlength=len(y))
    # Below every value, so that a hole goes left.
    low = np.fmin.reduce(x, initial=0) - 1
    grown = tree.fit(np.where(np.isnan(x), low, x), y, sample_weight=drawn).tree_
    values, inner = grown.value[:, 0], grown.feature >= 0
    answers = tree.classes_[values.argmax(axis=1)] if n_classes else values[:, 0]
    # The root, and then each inner node's two children side by side.
    order = np.r_[0, np.column_stack([grown.children_left, grown.children_right])[inner].ravel()]
    place = np.argsort(order)
    return Nodes(
        np.where(inner, grown.feature, -1)[order],
        np.where(inner, grown.threshold, answers).astype(np.float32)[order],
        np.where(inner, place[grown.children_left], place)[order],
    )
