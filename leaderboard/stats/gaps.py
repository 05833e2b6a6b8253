"""How much more error one entry has than another.

The gap is the ratio of the two mean errors on a data set, averaged geometrically over the data
sets, less one. It involves no third entry.
"""

import numpy as np

from missmark.leaderboard.stats.blocks import NO_SPREAD, Design
from missmark.leaderboard.stats.paired import Differences, paired

FLOOR = 0.1
"""Below this share of the baseline error, differences count in place of ratios."""


def log_error(error: np.ndarray, baseline: np.ndarray) -> np.ndarray:
    """The logarithm, continued below the floor by its tangent, so that zero is not far away."""
    floor = FLOOR * baseline
    return np.log(np.maximum(error, floor)) + np.minimum(error / floor - 1, 0)


def gaps(
    errors: np.ndarray, opponents: np.ndarray, baselines: np.ndarray, design: Design
) -> tuple[Differences, Differences]:
    """On these data sets, and on new ones, from finite (trials, entries) errors.

    `baselines` has each trial's error without features. A gap of 0.05 is 5% more error.
    """
    baseline = design.by_dataset(baselines)[:, None, None]
    own, other = design.blocks.means(errors)[:, :, None], design.blocks.means(opponents)[:, None, :]
    own_mean, other_mean = design.datasets.means(own), design.datasets.means(other)
    log_ratio = log_error(own_mean, baseline) - log_error(other_mean, baseline)
    own_slope, other_slope = (1 / np.maximum(m, FLOOR * baseline) for m in (own_mean, other_mean))
    spread = design.datasets.spread

    # For the test, each data set's differences are scaled so that their mean is its log ratio.
    # On one data set the test is therefore that of the metric itself.
    slope = (own_slope + other_slope) / 2
    np.divide(log_ratio, own_mean - other_mean, out=slope, where=np.abs(log_ratio) > NO_SPREAD)
    tests = paired((own - other) * spread(slope), design)
    # The interval of a ratio must also allow for the noise in its divisor: the delta method.
    deviations = (own - spread(own_mean)) * spread(own_slope)
    deviations = deviations - (other - spread(other_mean)) * spread(other_slope)
    intervals = paired(spread(log_ratio) + deviations, design)
    return _as_gaps(tests[0], intervals[0]), _as_gaps(tests[1], intervals[1])


def _as_gaps(test: Differences, interval: Differences) -> Differences:
    """Where the two put a bound on different sides of zero, the test is the more exact."""
    low = np.where(test.low * interval.low > 0, interval.low, test.low)
    high = np.where(test.high * interval.high > 0, interval.high, test.high)
    with np.errstate(over="ignore"):
        return Differences(np.expm1(test.mean), np.expm1(low), np.expm1(high), test.p_worse)
