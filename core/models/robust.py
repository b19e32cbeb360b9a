"""Lines that make three different losses small. A line is (intercept, slope)."""

import numpy as np
from scipy.special import log_expit

from ..arrays import Floats


def squared(error: Floats) -> Floats:
    return error**2


def absolute(error: Floats) -> Floats:
    return np.abs(error)


def huber(error: Floats, delta: float) -> Floats:
    """Half the square up to `delta`, and a straight line beyond it."""
    return np.where(np.abs(error) <= delta, error**2 / 2, delta * (np.abs(error) - delta / 2))


def log_odds(p: Floats) -> Floats:
    """The margin at which the true class gets the probability p."""
    return np.log(p / (1 - p))


def cross_entropy(margin: Floats) -> Floats:
    """−log p, where p = 1 / (1 + exp(−margin)) is the probability given to the true class."""
    return -log_expit(margin)


def hinge(margin: Floats) -> Floats:
    return np.maximum(0, 1 - margin)


def zero_one(margin: Floats) -> Floats:
    return np.where(margin <= 0, 1.0, 0.0)


def likelihood(p: Floats, outcomes: Floats) -> Floats:
    """For each p (m,), the chance of exactly these outcomes (n,) of 0 and 1, in this order."""
    return np.where(outcomes, p[:, None], 1 - p[:, None]).prod(axis=1)


def squares_line(x: Floats, y: Floats, weights: Floats | float = 1.0) -> Floats:
    """The weighted least-squares line (..., 2) for x (n,) and one or many y (..., n)."""
    w = weights * np.ones_like(y)
    w /= w.sum(axis=-1, keepdims=True)
    dx = x - (w @ x)[..., None]
    slope = (w * dx * y).sum(axis=-1) / (w * dx**2).sum(axis=-1)
    return np.stack([(w * y).sum(axis=-1) - slope * (w @ x), slope], axis=-1)


def errors_of(line: Floats, x: Floats, y: Floats) -> Floats:
    return y - line[..., :1] - line[..., 1:] * x


def huber_line(x: Floats, y: Floats, delta: float) -> Floats:
    """Refit again and again, giving less weight to each point that is further off than `delta`."""
    line = squares_line(x, y)
    for _ in range(300):
        line = squares_line(x, y, delta / np.maximum(np.abs(errors_of(line, x, y)), delta))
    return line


def absolute_line(x: Floats, y: Floats) -> Floats:
    """The line (2,) of least absolute error. It passes through two points, so try each pair."""
    i, j = np.nonzero(x[:, None] < x)
    slopes = (y[j] - y[i]) / (x[j] - x[i])
    lines = np.column_stack([y[i] - slopes * x[i], slopes])
    return lines[absolute(errors_of(lines, x, y)).sum(axis=1).argmin()]
