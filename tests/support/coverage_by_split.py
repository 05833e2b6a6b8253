"""Coverage and power of the gap's interval on a fixed test set and in windows, by simulation.

    python tests/support/coverage_by_split.py

prints the figures that docs/statistics.md sums up. Two entries fit least squares on their own noisy
copies of five columns, and each split hides a new fifth of the cells.
"""

import numpy as np
from scipy.signal import lfilter

from missmark.data.splits import TEST_BLOCKS, deal_blocks
from missmark.data.windows import Timeline
from missmark.leaderboard.fixed_test import moves_of
from missmark.leaderboard.stats.blocks import Design
from missmark.leaderboard.stats.gaps import gaps

COLUMNS, SPLITS, OBSERVED, BLUR = 5, 10, 0.8, 0.5


def draw_rows(rng, rows, blur, group_size=1):
    """(entries, rows, columns) and the target. Half of all variance is shared within a group."""

    def noise(*shape):
        shared = rng.normal(size=(*shape[:-2], rows // group_size, shape[-1]))
        return (shared.repeat(group_size, axis=-2) + rng.normal(size=shape)) / np.sqrt(2)

    truth = noise(rows, COLUMNS)
    return truth + blur * noise(2, rows, COLUMNS), truth.sum(axis=1) + noise(rows, 1)[:, 0]


def hidden(rng, x, times):
    return x * (rng.random((times, 1, *x.shape[1:])) < OBSERVED)


def solve(x, y):
    return np.linalg.solve(x.mT @ x, (x.mT @ y)[..., None])


def interval(errors, repeats, overlap=0.0):
    order = np.argsort(np.arange(len(errors)) % repeats, kind="stable")
    count = len(order)
    design = Design(np.zeros(count, int), order % repeats, np.full(count, overlap))
    gap = gaps(errors[order, 1:], errors[order, :1], np.ones(count), design)[0]
    return gap.low.item(), gap.high.item()


def fixed_test(rng, handicap, rows=200, group_size=1, splits=SPLITS):
    """The true gap, its interval, and the interval that takes the splits for folds."""
    blur, train = np.array([BLUR, BLUR + handicap])[:, None, None], 200
    x, y = draw_rows(rng, train, blur)
    # Fits beyond those that are scored give the truth, which is their mean risk.
    used = rng.random((6 * SPLITS, 1, train, 1)) < 0.9
    w = solve(hidden(rng, x, len(used)) * used, y)
    risk = 1 + (1 - 2 * OBSERVED * w + OBSERVED * w**2 * (1 + blur**2)).sum(axis=(2, 3))
    risk = np.sqrt(risk[splits:]).mean(axis=0)
    x, y = draw_rows(rng, rows, blur, group_size)
    squares = ((hidden(rng, x, splits) @ w[:splits])[..., 0] - y) ** 2
    others = deal_blocks(np.arange(rows) // group_size, 0)[:, None] != np.arange(TEST_BLOCKS)
    whole, without = np.sqrt(squares.mean(axis=2)), np.sqrt(squares @ others / others.sum(axis=0))
    moved = whole + np.column_stack([moves_of(without[:, entry], splits) for entry in (0, 1)])
    return risk[1] / risk[0] - 1, interval(moved, splits), interval(whole, splits, rows / train)


def windows(rng, handicap, drift=0.0, rows=400):
    """Each entry's noise wanders; `drift` is its correlation one window later."""
    blur = np.array([BLUR, BLUR + handicap])[:, None, None]
    if drift:
        step = drift ** (2 * SPLITS / rows)
        walk = lfilter([np.sqrt(1 - step**2)], [1, -step], rng.normal(size=(2, 2 * rows)))
        blur = blur * np.exp(0.4 * walk[:, rows:, None])
    x, y = draw_rows(rng, rows, blur)
    timeline, errors = Timeline(np.arange(rows), None), []
    for split, own in enumerate(hidden(rng, x, SPLITS)):
        train, _, test = timeline.split(split)
        predicted = (own[:, test] @ solve(own[:, train], y[train]))[..., 0]
        errors.append(np.sqrt(((predicted - y[test]) ** 2).mean(axis=1)))
    errors = np.array(errors)
    return 0.0, interval(errors, len(timeline.periods())), interval(errors, SPLITS, 0.08)


CASES = {
    "test set of 200 rows": (fixed_test, {}),
    "the same, 3 splits": (fixed_test, {"splits": 3}),
    "the same, in 20 groups": (fixed_test, {"group_size": 10}),
    "test set of 50 rows": (fixed_test, {"rows": 50}),
    "test set of 2,000 rows": (fixed_test, {"rows": 2000}),
    "windows of 400 rows": (windows, {}),
    "the same, drift of 0.3": (windows, {"drift": 0.3}),
    "the same, drift of 0.7": (windows, {"drift": 0.7}),
}
HANDICAP = 0.3


def rates(case, experiments):
    """Coverage among equal entries and power against a worse one: ours, and taken for folds."""
    rng, (simulate, options) = np.random.default_rng(0), CASES[case]
    equal = [simulate(rng, 0.0, **options) for _ in range(experiments)]
    worse = [simulate(rng, HANDICAP, **options) for _ in range(experiments // 4)]
    covered = [[low <= truth <= high for low, high in both] for truth, *both in equal]
    return np.mean(covered, axis=0), np.mean(
        [[low > 0 for low, _ in each[1:]] for each in worse], 0
    )


if __name__ == "__main__":
    print("| design | coverage | power | coverage if taken for folds |\n|---|--:|--:|--:|")
    for name in CASES:
        (ours, as_folds), (power, _) = rates(name, 1000)
        print(f"| {name} | {ours:.1%} | {power:.0%} | {as_folds:.1%} |", flush=True)
