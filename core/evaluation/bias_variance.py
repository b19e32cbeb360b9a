"""Where a fitted curve's error comes from, measured by fitting it again and again."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..models.curves import CurveFitter

GRID = np.linspace(-1, 1, 201)[1::2]  # the middles of 100 equal steps


def noisy_sample(
    truth: Callable[[Floats], Floats], n: int, noise: float, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """x and y (n,). Each of n equal steps from -1 to 1 gets one x, so no wide gap is left."""
    x = 2 * (np.arange(n) + rng.uniform(size=n)) / n - 1
    return x, truth(x) + noise * rng.standard_normal(n)


def squared_error(predictions: Floats, y: Floats) -> Floats:
    """The mean squared error (...) of predictions (..., n)."""
    return ((predictions - y) ** 2).mean(axis=-1)


@dataclass(frozen=True)
class Decomposition:
    """For L complexities. `test_error` is measured on its own, not added up from the rest."""

    curves: Floats  # (refits, L, grid)
    mean_curve: Floats  # (L, grid)
    bias_squared: Floats  # (L,)
    variance: Floats  # (L,)
    noise: float
    test_error: Floats  # (L,)

    @property
    def total(self) -> Floats:
        return self.bias_squared + self.variance + self.noise


def decompose(
    fit: CurveFitter,
    levels: Floats,
    truth: Callable[[Floats], Floats],
    n: int,
    noise: float,
    rng: np.random.Generator,
    refits: int = 150,
) -> Decomposition:
    """Fit to many training sets of n points. Score each fit on new noise.

    The three terms and the test error are all averaged over the same inputs, `GRID`.
    """
    fits, test_errors = [], []
    for _ in range(refits):
        x, y = noisy_sample(truth, n, noise, rng)
        _, new_noise = noisy_sample(np.zeros_like, len(GRID), noise, rng)
        fits.append(fit(x, y, GRID, levels))
        test_errors.append(squared_error(fits[-1], truth(GRID) + new_noise))
    curves = np.array(fits)
    mean_curve = curves.mean(axis=0)
    variance = curves.var(axis=0, ddof=1).mean(axis=-1)
    # The mean of a limited number of fits still wobbles a little, and that is not bias.
    bias_squared = np.maximum(squared_error(mean_curve, truth(GRID)) - variance / refits, 0)
    test_error = np.mean(test_errors, axis=0)
    return Decomposition(curves, mean_curve, bias_squared, variance, noise**2, test_error)


@dataclass(frozen=True)
class LearningCurve:
    """Errors at S training sizes: the median over the random splits."""

    sizes: Floats  # (S,)
    training_error: Floats  # (S,)
    validation_error: Floats  # (S,)
    at: Floats  # (grid,), in the units of x
    curves: Floats  # (splits, S, grid)
    order: Floats  # (n,): the first split trains on the first `size` of these rows


def learning_curve(
    fit: CurveFitter, level: float, x: Floats, y: Floats, rng: np.random.Generator, splits: int = 15
) -> LearningCurve:
    """Hold out a third of the rows (n,), and fit to more and more of the rest."""
    if len(x) < 15:
        raise InputError(
            f"A learning curve needs 15 rows, and the data has {len(x)}. Add more rows."
        )
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        raise InputError("A constant column leaves nothing to learn. Choose columns that vary.")
    middle, half = (x.max() + x.min()) / 2, np.ptp(x) / 2
    unit = np.round((x - middle) / half, 9)
    most = len(x) - len(x) // 3
    sizes = np.unique(np.geomspace(min(10, most // 2), most, 20).round().astype(int))
    orders = [rng.permutation(len(x)) for _ in range(splits)]
    errors = np.empty((splits, len(sizes), 2))
    curves = np.empty((splits, len(sizes), len(GRID)))
    for i, order in enumerate(orders):
        for j, size in enumerate(sizes):
            train, held_out = order[:size], order[most:]
            at = np.concatenate([unit[train], unit[held_out], GRID])
            predicted = fit(unit[train], y[train], at, np.array([level]))[0]
            on_train, on_held_out, curves[i, j] = np.split(predicted, [size, -len(GRID)])
            errors[i, j] = (
                squared_error(on_train, y[train]),
                squared_error(on_held_out, y[held_out]),
            )
    training, validation = np.median(errors, axis=0).T
    return LearningCurve(sizes, training, validation, middle + half * GRID, curves, orders[0])
