"""Where values lie, how far they spread, and how two columns vary together."""

import numpy as np

from ..arrays import Floats
from ..errors import InputError


def mean(x: Floats) -> float:
    return float(x.sum() / len(x))


def median(x: Floats) -> float:
    """The middle of the sorted values (n,), or halfway between the middle two."""
    ordered, n = np.sort(x), len(x)
    return float(ordered[(n - 1) // 2] + ordered[n // 2]) / 2


def deviations(x: Floats) -> Floats:
    """How far each value (n,) lies above the mean. Equal values give exact zeros."""
    return (x - x[0]) - mean(x - x[0])


def covariance(x: Floats, y: Floats) -> float:
    """The signed rectangles between the points and their mean, added up and divided by n - 1."""
    if len(x) < 2:
        raise InputError(f"A spread needs 2 rows or more, and has {len(x)}. Add some.")
    return float((deviations(x) * deviations(y)).sum() / (len(x) - 1))


def variance(x: Floats) -> float:
    """The same, with squares for rectangles."""
    return covariance(x, x)


def standard_deviation(x: Floats) -> float:
    return variance(x) ** 0.5


def correlation(x: Floats, y: Floats) -> float:
    """The covariance, measured in standard deviations. It is NaN if a column does not vary."""
    both = standard_deviation(x) * standard_deviation(y)
    return covariance(x, y) / both if both else np.nan


def best_line(x: Floats, y: Floats) -> tuple[float, float]:
    """The intercept and slope with the least squared misses. They are NaN if x does not vary."""
    slope = covariance(x, y) / (variance(x) or np.nan)
    return mean(y) - slope * mean(x), slope
