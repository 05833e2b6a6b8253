"""Two tests for each incomplete column, on held-out rows. docs/diagnosis.md explains them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import stdtr

from missmark.core.hashing import derive_rng
from missmark.core.metrics import auc
from missmark.data.diagnosis.relevance import responses
from missmark.data.diagnosis.ridge import FOLDS, HeldOutRidge
from missmark.data.diagnosis.terms import FEWEST_ROWS, make_terms, standardised, waves
from missmark.data.table import Sample, by_source

LEVEL = 0.02
"""For each question, over all columns. Together they leave a margin below 5%."""
MOST_ROWS, MOST_COLUMNS = 10_000, 100


@dataclass(frozen=True)
class Units:
    """The rows under test. Those of a group share a fold, and count as one piece of evidence."""

    groups: np.ndarray
    weights: np.ndarray
    folds: np.ndarray

    def only(self, rows: np.ndarray) -> "Units":
        groups = np.unique(self.groups[rows], return_inverse=True)[1]
        return Units(groups, self.weights[rows], self.folds[rows])

    def chance(self, a: np.ndarray, b: np.ndarray, inflation: float = 1.0) -> float:
        """The p-value of so large a positive covariance between `a` and `b`.

        The groups' own spread misjudges its variance when the holes or a class are rare, and the
        variance under independence does when the noise is uneven, so the largest counts.
        """
        terms, groups = self.weights * a * b, self.groups
        means = np.bincount(groups, self.weights * a) / np.bincount(groups, self.weights)
        variance = max(
            np.square(np.bincount(groups, terms)).sum(),
            np.square(means).mean() * np.square(np.bincount(groups, self.weights * b)).sum(),
            np.square(a).mean() * np.square(self.weights * b).sum(),
        )
        if variance < 1e-12 or len(means) < 2:
            return 1.0
        return float(stdtr(len(means) - 1, -terms.sum() / np.sqrt(variance * inflation)))


def diagnose_holes(sample: Sample, groups: np.ndarray | None, seed: int) -> list[dict[str, Any]]:
    """A record for each incomplete column. One that could not be tested has only its share.

    A fixed test set plays no part, since the answers guide the choice of a model.
    """
    known = np.arange(len(sample.y))
    if sample.test_blocks is not None:
        known = np.delete(known, sample.test)
    shares = np.isnan(sample.x)[known].mean(axis=0)
    records: dict[tuple[int, ...], dict[str, Any]] = {
        tuple(features): {"column": name, "share_missing": float(shares[features[0]])}
        for name, features in by_source(sample.columns).items()
        if shares[features[0]]
    }
    rng = derive_rng("diagnosis", seed)
    rows = np.sort(rng.permutation(known)[:MOST_ROWS])
    counts = np.isnan(sample.x[rows]).sum(axis=0)
    scarcer = np.minimum(counts, len(rows) - counts)
    tested = [features for features in records if scarcer[features[0]] >= FEWEST_ROWS]
    if tested := sorted(tested, key=lambda features: -scarcer[features[0]])[:MOST_COLUMNS]:
        codes = np.unique(rows if groups is None else groups[rows], return_inverse=True)[1]
        weights = np.ones(len(rows)) if sample.weights is None else sample.weights[rows]
        folds = rng.permutation(codes.max() + 1)[codes] % FOLDS
        units = Units(codes, weights / weights.mean(), folds)
        for features, found in zip(tested, _test(sample, rows, units, tested), strict=True):
            records[features] |= found
    return list(records.values())


def _test(
    sample: Sample, rows: np.ndarray, units: Units, tested: list[tuple[int, ...]]
) -> list[dict[str, Any]]:
    targets, classes = responses(sample, rows)
    y, firsts = standardised(targets), [features[0] for features in tested]
    holes = np.isnan(sample.x[rows[:, None], firsts]).astype(float)
    ridge = HeldOutRidge(make_terms(sample, rows, y), units.weights, units.folds)
    hidden = tested + [features for features in tested for _ in classes]
    predicted, freedom = ridge.predict(np.hstack([holes, np.tile(y, len(tested))]), hidden)
    expected_y = np.hsplit(predicted[:, len(tested) :], len(tested))
    centred = holes - np.average(holes, axis=0, weights=units.weights)
    # Predicted from one another, two folds would count each coincidence between them twice.
    from_earlier, later = ridge.predict(centred, tested, earlier_only=True)[0], units.folds > 0
    later_units, found = units.only(later), []
    for k, own in enumerate(holes.T):
        p, shifts, removed = _informative(y, expected_y[k], own, predicted[:, k], freedom, units)
        strongest = int(np.argmin(p))
        p_informative = min(1.0, p[strongest] * len(classes) * len(tested))
        guess = from_earlier[later, k]
        guess = guess - _by_fold(guess, later_units)
        p_depends = min(1.0, later_units.chance(centred[later, k], guess) * len(tested))
        scores = np.column_stack([-predicted[:, k], predicted[:, k]])
        found.append(
            {
                "informative": bool(p_informative < LEVEL),
                "shifted_class": classes[strongest],
                "target_shift": float(shifts[strongest] * targets[:, strongest].std()),
                "error_removed": removed,
                "p_informative": float(p_informative),
                "depends_on_others": bool(p_depends < LEVEL),
                "auc_from_others": auc(own.astype(int), scores, units.weights),
                "p_depends_on_others": float(p_depends),
            }
        )
    return found


def _informative(
    y: np.ndarray,
    expected_y: np.ndarray,
    holes: np.ndarray,
    expected_holes: np.ndarray,
    freedom: float,
    units: Units,
) -> tuple[list[float], np.ndarray, float]:
    """Whether what the other columns leave of the holes goes with what they leave of the target.

    For each column of `y` a p-value and the shift in rows with a hole; and the share of the
    squared error that knowing the holes removes on held-out rows.
    """
    # Chances bend near 0 and 1, so both predictions are refined by curves of the two.
    curves = [np.ones(len(y)), expected_holes, waves(expected_holes, 4), expected_y]
    curves += [expected_y**2, expected_y**3, expected_y * expected_holes[:, None]]
    design, both = np.column_stack(curves), np.column_stack([holes, y])
    weighted = design.T * units.weights
    left = both - design @ np.linalg.lstsq(weighted @ design, weighted @ both)[0]
    surprise, errors = left[:, 0], left[:, 1:]
    inflation = len(y) / max(len(y) - freedom - design.shape[1], 1)
    p = [2 * min(units.chance(e, sign * surprise, inflation) for sign in (1, -1)) for e in errors.T]

    in_fold = (units.folds == np.arange(FOLDS)[:, None]) * units.weights * surprise
    covariances, variances = in_fold @ errors, in_fold @ surprise[:, None] + 1e-9
    from_others = (covariances.sum(axis=0) - covariances) / (variances.sum() - variances)
    after = errors - from_others[units.folds] * surprise[:, None]
    before, remaining = (units.weights @ np.square(each).sum(axis=1) for each in (errors, after))
    removed = float((before - remaining) / (before + 1e-9))
    return p, covariances.sum(axis=0) / variances.sum(), removed


def _by_fold(values: np.ndarray, units: Units) -> np.ndarray:
    """For each row, the mean of its fold."""
    totals = np.bincount(units.folds, units.weights * values)
    return totals[units.folds] / np.bincount(units.folds, units.weights)[units.folds]
