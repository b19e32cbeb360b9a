"""Stochastic gradient descent for a straight line, y = intercept + slope * x."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints

# The share of the learning rate that is left, given the share of training that is done.
SCHEDULES: dict[str, Callable[[float], float]] = {
    "constant": lambda done: 1.0,
    "step": lambda done: 0.1 ** int(3 * done),
    "cosine": lambda done: (1 + np.cos(np.pi * done)) / 2,
}


@dataclass(frozen=True)
class Training:
    """Row t is the state after t steps."""

    weights: Floats  # (steps + 1, 2): intercept and slope
    losses: Floats  # (steps + 1,), on all the rows
    rates: Floats  # (steps + 1,): the rate of the step that led here
    batches: list[Ints]  # the rows behind that step
    best: Floats  # (2,): the least-squares line
    lowest: float  # its loss

    @property
    def floor(self) -> float:
        """How far the loss stays above its lowest, on average, in the last tenth of the steps."""
        return float(self.losses[-max(len(self.losses) // 10, 1) :].mean() - self.lowest)


def line_loss(weights: Floats, x: Floats, y: Floats) -> Floats:
    """Half the mean squared error of each line (..., 2), multiplied out so that it is quick."""
    A = np.column_stack([np.ones_like(x), x])
    squares = ((weights @ (A.T @ A)) * weights).sum(axis=-1) - 2 * weights @ (A.T @ y) + y @ y
    return squares / (2 * len(y))


def sgd(
    x: Floats,
    y: Floats,
    start: list[float],
    *,
    rate: float,
    batch_size: int,
    epochs: int,
    shuffle: bool,
    schedule: str,
    rng: np.random.Generator,
) -> Training:
    """Each epoch deals the rows (n,) into batches, and takes one step for each batch."""
    A, n = np.column_stack([np.ones_like(x), x]), len(y)
    orders = [rng.permutation(n) if shuffle else np.arange(n) for _ in range(epochs)]
    batches = [order[i : i + batch_size] for order in orders for i in range(0, n, batch_size)]
    weights, rates = [np.asarray(start, float)], [rate]
    for t, batch in enumerate(batches):
        errors = A[batch] @ weights[-1] - y[batch]
        gradient = errors @ A[batch] / len(batch)
        rates.append(rate * SCHEDULES[schedule](t / len(batches)))
        weights.append(weights[-1] - rates[-1] * gradient)
    path, best = np.array(weights), np.linalg.lstsq(A, y)[0]
    lowest = float(line_loss(best, x, y))
    return Training(
        path, line_loss(path, x, y), np.array(rates), [np.arange(0), *batches], best, lowest
    )
