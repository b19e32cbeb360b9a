"""Six ways to step downhill. Each turns a gradient into a direction and a scale for each axis:

step = -rate * scale * direction
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from ..arrays import Floats

EPSILON = 1e-8  # added outside the square root, as torch does
RUNAWAY = 1e6  # a run that gets this far from the origin has diverged


@dataclass(frozen=True)
class Tuning:
    """An optimizer's settings. Arrays for `rate` and `momentum` tune many runs at once.

    Parameters
    ----------
    rate
        The learning rate.
    momentum
        Momentum and Nesterov: the share of the velocity that is kept.
    decay
        RMSProp: the share of its average of squares that is kept.
    betas
        Adam: the same, for each of its two averages.
    correct_bias
        Adam: whether to make up for averages that start at 0.

    Example
    -------
    >>> descend(lambda x: 2 * x, [1.0], momentum, Tuning(0.25, momentum=0.5), 2).points[:, 0]
    array([1. , 0.5, 0. ])
    """

    rate: float | Floats
    momentum: float | Floats = 0.9
    decay: float = 0.9
    betas: tuple[float, float] = (0.9, 0.999)
    correct_bias: bool = True


class Memory(NamedTuple):
    """What an optimizer carries from one step to the next. Both arrays start at zero."""

    velocity: Floats
    squares: Floats


class Update(NamedTuple):
    direction: Floats
    scale: Floats | float
    memory: Memory


Optimizer: TypeAlias = Callable[[Floats, Memory, int, Tuning], Update]


def gradient_descent(gradient: Floats, memory: Memory, t: int, tuning: Tuning) -> Update:
    """Follow the gradient, and remember nothing.

    Parameters
    ----------
    gradient
        The gradient at the present point.
    memory, t, tuning
        What every optimizer is given: its memory, the step's number from 1, and the settings.

    Example
    -------
    >>> descend(lambda x: 2 * x, [1.0], gradient_descent, Tuning(0.25), 2).points[:, 0]
    array([1.  , 0.5 , 0.25])
    """
    return Update(gradient, 1.0, memory)


def momentum(gradient: Floats, memory: Memory, t: int, tuning: Tuning) -> Update:
    """Add the gradient to a fading velocity, and follow that."""
    velocity = tuning.momentum * memory.velocity + gradient
    return Update(velocity, 1.0, memory._replace(velocity=velocity))


def nesterov(gradient: Floats, memory: Memory, t: int, tuning: Tuning) -> Update:
    """Momentum that looks ahead, by applying the velocity's update once more."""
    velocity = tuning.momentum * memory.velocity + gradient
    return Update(tuning.momentum * velocity + gradient, 1.0, memory._replace(velocity=velocity))


def adagrad(gradient: Floats, memory: Memory, t: int, tuning: Tuning) -> Update:
    """Slow each axis down by the sum of all its squared gradients so far."""
    squares = memory.squares + gradient**2
    return Update(gradient, 1 / (np.sqrt(squares) + EPSILON), memory._replace(squares=squares))


def rmsprop(gradient: Floats, memory: Memory, t: int, tuning: Tuning) -> Update:
    """AdaGrad with a fading average in place of the sum."""
    squares = tuning.decay * memory.squares + (1 - tuning.decay) * gradient**2
    return Update(gradient, 1 / (np.sqrt(squares) + EPSILON), memory._replace(squares=squares))


def adam(gradient: Floats, memory: Memory, t: int, tuning: Tuning) -> Update:
    """Momentum's direction with RMSProp's scale. Steps are counted from t = 1."""
    beta1, beta2 = tuning.betas
    velocity = beta1 * memory.velocity + (1 - beta1) * gradient
    squares = beta2 * memory.squares + (1 - beta2) * gradient**2
    memory = Memory(velocity, squares)
    if tuning.correct_bias:  # both averages began at zero, so at first they are too small
        velocity, squares = velocity / (1 - beta1**t), squares / (1 - beta2**t)
    return Update(velocity, 1 / (np.sqrt(squares) + EPSILON), memory)


@dataclass(frozen=True)
class Path:
    """Row t is the place after t steps, and the update made from there: (steps + 1, ..., d).

    A run that diverges, or meets an undefined gradient, is NaN from then on.
    """

    points: Floats
    gradients: Floats
    directions: Floats
    scales: Floats
    steps: Floats

    @property
    def last(self) -> int:
        """The last step at which a single run still has a place."""
        return int(np.isfinite(self.points).all(axis=-1).sum()) - 1

    @property
    def zigzag(self) -> Floats:
        """How far a single run has moved along each axis so far, counting both ways."""
        return np.cumsum(np.abs(np.diff(self.points, axis=0, prepend=self.points[:1])), axis=0)


def descend(
    gradient_at: Callable[[Floats], Floats],
    start: Floats | list[float],
    optimizer: Optimizer,
    tuning: Tuning,
    steps: int,
) -> Path:
    """Run an optimizer, and give the `Path` that it takes.

    Parameters
    ----------
    gradient_at
        A function from a point to the gradient there.
    start
        The first point (..., d).
    optimizer
        A function of this module, such as `gradient_descent` or `adam`.
    tuning
        Its settings.
    steps
        How many steps to take.

    Example
    -------
    >>> path = descend(lambda x: 2 * x, [4.0, -2.0], gradient_descent, Tuning(0.25), 2)
    >>> path.points[-1]
    array([ 1. , -0.5])
    """
    point = np.asarray(start, float)
    memory = Memory(np.zeros_like(point), np.zeros_like(point))
    rows = []
    with np.errstate(all="ignore"):
        for t in range(1, steps + 2):
            gradient = gradient_at(point)
            direction, scale, memory = optimizer(gradient, memory, t, tuning)
            step = -tuning.rate * scale * direction
            rows.append((point, gradient, direction, scale * np.ones_like(point), step))
            point = point + step
            point = np.where(np.abs(point).max(axis=-1, keepdims=True) < RUNAWAY, point, np.nan)
    return Path(*(np.array(column) for column in zip(*rows, strict=True)))
