"""The targets of Le Morvan et al. 2021, each as E f(T) for T ~ N(t, v). At v = 0 that is f(t)."""

from collections.abc import Callable

import numpy as np

Link = Callable[[np.ndarray, np.ndarray | float], np.ndarray]

WAVE_STEEPNESS = 20 * np.sqrt(np.pi / 8)
WAVE_STEPS = ((2, 0.8), (-4, 1.0), (2, 1.2))
"""The height and position of each of the wave's smooth steps."""


def linear(t: np.ndarray, v: np.ndarray | float) -> np.ndarray:
    return t


def bowl(t: np.ndarray, v: np.ndarray | float) -> np.ndarray:
    return (t - 1) ** 2 + v


def wave(t: np.ndarray, v: np.ndarray | float) -> np.ndarray:
    from scipy.special import ndtr

    width = np.sqrt(1 / WAVE_STEEPNESS**2 + v)
    return t - 1 + sum(height * ndtr((t - at) / width) for height, at in WAVE_STEPS)


def step(t: np.ndarray, v: np.ndarray | float) -> np.ndarray:
    from scipy.special import ndtr

    above = np.where(v > 0, ndtr((t - 1) / np.sqrt(np.where(v > 0, v, 1))), t > 1)
    return t + 3 * above


def signal_variance(link: Link, mean: float, variance: float) -> float:
    """Var f(T), by quadrature."""
    z = np.linspace(-9, 9, 36_001)
    weights, values = np.exp(-(z**2) / 2), link(mean + np.sqrt(variance) * z, 0.0)
    return float(np.average((values - np.average(values, weights=weights)) ** 2, weights=weights))
