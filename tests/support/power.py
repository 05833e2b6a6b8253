"""False positives and power of the set that may hold the best, by simulation.

    python tests/support/power.py

prints the figures that docs/statistics.md sums up. In every design, the first entry is truly a
best one. Folds are real ones, of least squares on noisy copies of five columns.
"""

from dataclasses import dataclass

import numpy as np

FOLD_OVERLAP = 1 / 9


@dataclass(frozen=True)
class Case:
    name: str
    tables: int
    splits: int
    step: float  # how much worse the last entry is when they differ, in units of the noise
    noise: str = "equal"  # or "erratic" for the first entry, "skewed", or "folds" for real fits
    taste: float = 0.0  # how much each table favours some entries; asks about new tables

    @property
    def overlap(self):
        return FOLD_OVERLAP if self.noise == "folds" else 0.0


CASES = [
    Case("1 table, 10 overlapping folds", 1, 10, 0.5, "folds"),
    Case("3 tables, 10 overlapping folds", 3, 10, 0.3, "folds"),
    Case("8 tables, 10 overlapping folds", 8, 10, 0.2, "folds"),
    Case("1 table, 10 fresh splits", 1, 10, 3),
    Case("the same, the best 3 times as erratic", 1, 10, 3, "erratic"),
    Case("the same, with skewed errors", 1, 10, 3, "skewed"),
    Case("2 tables, 2 fresh splits", 2, 2, 8),
    Case("3 tables, 3 fresh splits, the best erratic", 3, 3, 4, "erratic"),
    Case("new tables: 6, with strong favourites", 6, 3, 20, taste=5),
    Case("new tables: 8, the best erratic", 8, 3, 8, "erratic", taste=2),
    Case("new tables: 20, with mild favourites", 20, 2, 2.5, taste=1),
]


def simulated_errors(rng, case, handicaps):
    """(trials, entries). Tables differ in scale, and splits in difficulty."""
    if case.noise == "folds":
        return np.concatenate([cross_validated(rng, handicaps) for _ in range(case.tables)])
    shape = case.tables, case.splits, len(handicaps)
    noise = rng.exponential(size=shape) - 1 if case.noise == "skewed" else rng.normal(size=shape)
    noise += case.taste * rng.normal(size=(case.tables, 1, len(handicaps)))
    if case.noise == "erratic":
        noise[..., 0] *= 3
    scale = 0.01 / (1 + np.arange(case.tables)[:, None, None] % 3) ** 2
    difficulty = rng.uniform(1, 1.2, (*shape[:2], 1))
    return (difficulty + scale * (noise + handicaps)).reshape(-1, len(handicaps))


def cross_validated(rng, handicaps, rows=200, columns=5):
    """Least squares over the ten folds of one table. Each entry sees its own noisy columns."""
    truth = rng.normal(size=(10, rows // 10, columns))
    y = truth.sum(axis=-1, keepdims=True) + rng.normal(size=(10, rows // 10, 1))
    blur = (0.4 + handicaps)[:, None, None, None]
    x = truth + blur * rng.normal(size=(len(handicaps), *truth.shape))
    gram, moment = x.mT @ x, x.mT @ y
    weights = np.linalg.solve(*(each.sum(axis=1, keepdims=True) - each for each in (gram, moment)))
    return np.sqrt(((x @ weights - y) ** 2).mean(axis=(2, 3))).T


def kept(errors, case):
    """Whether each entry stays in the set."""
    from missmark.leaderboard.stats import ties
    from missmark.leaderboard.stats.blocks import LEVEL, Design

    sources, splits = np.divmod(np.arange(len(errors)), case.splits)
    design = Design(sources, splits, np.full(len(errors), case.overlap))
    if case.tables == 1:
        return ties.by_error(errors, design).min(axis=1) >= LEVEL
    these, new = ties.by_rank(errors, design)
    return (new if case.taste else these).min(axis=1) >= LEVEL


def rates(case, entries, experiments, rule=kept):
    """How often the best is dropped among equals; any one is; and a worse one among unequals."""
    rng = np.random.default_rng(0)
    equal, unequal = (
        np.array([rule(simulated_errors(rng, case, handicaps), case) for _ in range(count)])
        for handicaps, count in (
            (np.zeros(entries), experiments),
            (np.linspace(0, case.step, entries), experiments // 4),
        )
    )
    return 1 - equal[:, 0].mean(), 1 - equal.all(axis=1).mean(), 1 - unequal[:, 1:].mean()


def main(rule=kept, experiments=2000):
    print("| design | best dropped | any dropped | worse dropped |\n|---|--:|--:|--:|")
    for case in CASES:
        columns = zip(*(rates(case, k, experiments, rule) for k in (2, 3, 11)), strict=True)
        cells = [
            " / ".join(f"{100 * rate:.{digits}f}" for rate in column)
            for column, digits in zip(columns, (1, 0, 0), strict=True)
        ]
        print(f"| {' | '.join([case.name, *cells])} |", flush=True)


if __name__ == "__main__":
    main()
