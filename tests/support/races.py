"""Simulated races, row by row. `python tests/support/races.py` prints the figures of the docs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from missmark.api.evidence import BLOCKS, disagreement
from missmark.api.schedule import FEWEST_ROWS, growing
from missmark.leaderboard.stats import ties
from missmark.leaderboard.stats.blocks import LEVEL, Design
from missmark.leaderboard.stats.stopping import FIT_NOISE, MARGIN, Evidence, gaps_at_a_look

SPLITS = 10
CLOSE = (0, *[0.011] * 7)
"""Each entry's true gap. This is the hardest case: every rival is just beyond the margin."""
SPREAD = (0, 0.01, 0.02, 0.04, 0.07, 0.1, 0.2, 0.3)


@dataclass(frozen=True)
class Case:
    rows: int
    gaps: tuple[float, ...]
    fit_noise: float = 1
    """As a multiple of what the rule assumes."""
    heavy_tails: bool = False
    fixed_test: bool = False


def residuals_of(case, rng):
    """(splits, test rows, entries). An entry's residual is the shared noise plus its own."""
    own_variance = 1.05 * np.square(1 + np.array(case.gaps)) - 1
    shape = 1 if case.fixed_test else SPLITS, case.rows // SPLITS, 1 + len(case.gaps)
    draws = rng.standard_t(3, shape) / 3**0.5 if case.heavy_tails else rng.normal(size=shape)
    residuals = draws[..., :1] + draws[..., 1:] * np.sqrt(own_variance)
    sd = case.fit_noise * FIT_NOISE * np.sqrt(own_variance / (1 + own_variance) / 2)
    return residuals * (1 + sd * rng.normal(size=(SPLITS, 1, len(sd))))


def race(case, rng):
    residuals = residuals_of(case, rng)
    rows, entries = residuals.shape[1:]
    kept = np.arange(rows) % BLOCKS != np.arange(-1, BLOCKS)[:, None]
    errors = np.sqrt((kept / kept.sum(axis=1, keepdims=True)) @ np.square(residuals))
    products = residuals.transpose(0, 2, 1) @ residuals
    tested = {end: rows * (1 if case.fixed_test else end) for end in growing(SPLITS)}
    looks = [end for end, count in tested.items() if count >= FEWEST_ROWS]
    running, splits, called_worse = np.arange(entries), np.full(entries, SPLITS), False
    for end in looks:
        own = errors[:end][..., running]
        apart = disagreement(products[:end].sum(axis=0)[np.ix_(running, running)])
        gaps = gaps_at_a_look(Evidence(own[:, 0], own[:, 1:], apart, 3.0), entries, len(looks))
        stopped = gaps.stopped()
        called_worse |= running[0] == 0 and 0 in stopped and gaps.low[0, gaps.leader] > 0
        splits[running[stopped]], running = end, np.delete(running, stopped)
        if len(running) == 1:
            splits[running] = end
            break
    scores = errors[:, 0]
    if running[0] == 0 and len(running) > 1 and not case.fixed_test:
        design = Design(np.zeros(SPLITS, int), np.arange(SPLITS), np.full(SPLITS, 1 / 8))
        p = ties.by_error(scores[:, running], design, entries - len(running))
        called_worse = p[0].min() < LEVEL
    chosen = running[scores[:, running].mean(axis=0).argmin()]
    return {
        "best stopped": running[0] != 0,
        "best called worse": called_worse,
        "choice beyond the margin": case.gaps[chosen] > MARGIN,
        "the same with every cell": case.gaps[scores.mean(axis=0).argmin()] > MARGIN,
        "cells run": splits.mean() / SPLITS,
    }


def rates(case, repeats):
    rng = np.random.default_rng(0)
    return pd.DataFrame([race(case, rng) for _ in range(repeats)]).astype(float).mean()


CASES = {
    "2,500 rows, close": Case(2_500, CLOSE),
    "20,000 rows, close": Case(20_000, CLOSE),
    "20,000 rows, all equal": Case(20_000, (0,) * 8),
    "2,500 rows, close, heavy tails": Case(2_500, CLOSE, heavy_tails=True),
    "20,000 rows, close, a fixed test set": Case(20_000, CLOSE, fixed_test=True),
    "20,000 rows, close, twice the fit noise": Case(20_000, CLOSE, fit_noise=2),
    "20,000 rows, close, four times": Case(20_000, CLOSE, fit_noise=4),
    "2,500 rows, spread": Case(2_500, SPREAD),
    "20,000 rows, spread": Case(20_000, SPREAD),
}

if __name__ == "__main__":
    table = pd.DataFrame({name: rates(case, 1_000) for name, case in CASES.items()}).T
    print(table.to_string(float_format="{:.1%}".format))
