"""A forest of scikit-learn's trees, kept in a seventh of their memory."""

import numpy as np
import sklearn
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

PATHS_AT_ONCE = 2**16
SMALLEST_REGRESSION_SPLIT = 5
LARGEST_THRESHOLD = np.finfo(np.float32).max


class Forest:
    def __init__(
        self,
        x: np.ndarray,
        y: np.ndarray,
        n_classes: int,
        trees: int,
        extra: bool,
        smallest_leaf: int,
        seed: int,
        breadth: int = 1,
    ) -> None:
        """Extra trees split at random on all rows; otherwise, the best split of a bootstrap.

        A split tries `breadth` times the root of the number of columns. `x` may have holes, which
        each split sends to one of its sides.
        """
        self._n_classes, width, holed = n_classes, x.shape[1], bool(np.isnan(x).any())
        columns = breadth * int(np.sqrt(width + 1))
        rng = np.random.RandomState(seed)
        tree = (DecisionTreeClassifier if n_classes else DecisionTreeRegressor)(
            splitter="random" if extra else "best",
            max_features=min(max(columns, 1 + extra), width),
            min_samples_split=2 if n_classes else SMALLEST_REGRESSION_SPLIT,
            min_samples_leaf=smallest_leaf,
            random_state=rng,
        )
        x, y, parts = np.asfortranarray(x, np.float32), y.astype(int) if n_classes else y.copy(), []
        with sklearn.config_context(skip_parameter_validation=True):
            for _ in range(trees):
                drawn = (
                    None
                    if extra
                    else np.bincount(rng.randint(len(y), size=len(y)), minlength=len(y))
                )
                # scikit-learn looks for holes only while it checks the input.
                nodes = tree.fit(x, y, sample_weight=drawn, check_input=holed).tree_
                values = nodes.value[:, 0]
                answers = tree.classes_[values.argmax(axis=1)] if n_classes else values[:, 0]
                inner, thresholds = (
                    nodes.feature >= 0,
                    np.minimum(nodes.threshold, LARGEST_THRESHOLD),
                )
                numbers = np.where(inner, thresholds, answers).astype(np.float32)
                features = nodes.feature + width * (inner & (nodes.missing_go_to_left == 0))
                # Trees are stored depth first, so a left child is the next node.
                to_right = nodes.children_right - np.arange(nodes.node_count)
                features = features.astype(np.min_scalar_type(-2 * width))
                parts.append((features, numbers, to_right.astype(np.int32)))
        self._features, self._numbers, self._to_right = map(
            np.concatenate, zip(*parts, strict=True)
        )
        self._roots = np.cumsum([0] + [len(part[0]) for part in parts[:-1]])

    def predict(self, x: np.ndarray) -> np.ndarray:
        """The trees' mean in one column, or each class's share of their votes."""
        chunks = np.array_split(
            x.astype(np.float32), 1 + len(x) * len(self._roots) // PATHS_AT_ONCE
        )
        answers = np.concatenate([self._leaves(chunk) for chunk in chunks])
        if not self._n_classes:
            return answers.mean(axis=1, dtype=float, keepdims=True)
        votes = answers.astype(int) + self._n_classes * np.arange(len(x))[:, None]
        tally = np.bincount(votes.ravel(), minlength=len(x) * self._n_classes)
        return tally.reshape(len(x), -1) / len(self._roots)

    def _leaves(self, x: np.ndarray) -> np.ndarray:
        """Each tree's answer for each row, found by walking all the paths together."""
        # A hole passes no threshold, so it goes left. Splits that send it right read a second copy.
        x = np.hstack([x, np.where(np.isnan(x), np.float32(np.inf), x)])
        node = np.tile(self._roots, len(x))
        row_start = np.repeat(np.arange(len(x)) * x.shape[1], len(self._roots))
        path, answers = np.arange(len(node)), np.empty(len(node), np.float32)
        while len(path):
            feature, number = self._features.take(node), self._numbers.take(node)
            answers[path] = number
            inner = np.flatnonzero(feature >= 0)
            path, node, row_start = path.take(inner), node.take(inner), row_start.take(inner)
            right = x.take(row_start + feature.take(inner)) > number.take(inner)
            node += np.where(right, self._to_right.take(node), 1)
        return answers.reshape(len(x), len(self._roots))
