"""Slopes of a curve, and of the loss of a straight line through points."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..data.dataset import sample_rows, select
from ..data.tables import load_table
from .geometry import direction


class Curve(NamedTuple):
    """A curve for x from 0 to 4. Its derivative is NaN where it has none."""

    height: Callable[[Floats], Floats]
    derivative: Callable[[Floats], Floats]


CURVES = {
    "ball": Curve(lambda x: 20 * x - 5 * x**2, lambda x: 20 - 10 * x),
    "valley": Curve(lambda x: (x - 2) ** 2, lambda x: 2 * (x - 2)),
    "hills": Curve(lambda x: 2 + np.sin(2 * x), lambda x: 2 * np.cos(2 * x)),
    "corner": Curve(lambda x: np.abs(x - 2), lambda x: np.where(x == 2, np.nan, np.sign(x - 2))),
}


def chord_slope(height: Callable[[Floats], Floats], x: Floats, run: Floats) -> Floats:
    """The rise over the run, from x to x + run."""
    return (height(x + run) - height(x)) / run


@cache
def penguins() -> tuple[Floats, Floats]:
    """Thirty penguins' flipper lengths in cm, and their weights in kg."""
    data = select(load_table("penguins"), ["flipper_length_mm", "body_mass_g"])
    flipper, mass = sample_rows(data, 30).X.T
    return flipper / 10, mass / 1000


def misses(weights: Floats, x: Floats, y: Floats) -> Floats:
    """How far each line w x + b, given as weights (..., 2), passes above the points: (..., n)."""
    return weights[..., :1] * x + weights[..., 1:] - y


def loss(weights: Floats, x: Floats, y: Floats) -> Floats:
    """The mean squared miss (...)."""
    return (misses(weights, x, y) ** 2).mean(axis=-1)


def gradient(weights: Floats, x: Floats, y: Floats) -> Floats:
    """The loss's slope along w, and its slope along b: (..., 2)."""
    miss = misses(weights, x, y)
    return 2 * np.stack([(miss * x).mean(axis=-1), miss.mean(axis=-1)], axis=-1)


def walk(w: float, rate: float, steps: int, x: Floats, y: Floats) -> Floats:
    """Each w (steps + 1,) on the way down, with b held at 0."""
    path = [w]
    for _ in range(steps):
        slope = gradient(np.array([path[-1], 0]), x, y)[0]
        path.append(path[-1] - rate * slope)
    return np.array(path)


def contours(above: Floats, x: Floats, y: Floats, k: int = 97) -> tuple[Floats, Floats]:
    """The best weights (2,), and rings (m, k, 2) on which the loss is `above` (m,) its least."""
    A = np.column_stack([x, np.ones(len(x))])
    best = np.linalg.lstsq(A, y)[0]
    steepness, axes = np.linalg.eigh(A.T @ A / len(x))
    ring = direction(np.linspace(0, 360, k)) / np.sqrt(steepness) @ axes.T
    return best, best + np.sqrt(above)[:, None, None] * ring
