"""Gradient-based one-side sampling, from Ke and others (2017), algorithm 2."""

import numpy as np

from ..arrays import Flags, Floats


def uniform_weights(n: int, kept: int, rng: np.random.Generator, draws: int = 1) -> Floats:
    """Weights (draws, n): `kept` random rows stand for all n, and the others get 0."""
    return np.where(rng.permuted(np.tile(np.arange(n) < kept, (draws, 1)), axis=1), n / kept, 0)


def largest(gradients: Floats, a: float) -> Flags:
    """Which rows (n,) are the share a with the largest gradients."""
    ranks = np.argsort(np.argsort(-np.abs(gradients), kind="stable"))
    return ranks < round(a * len(gradients))


def goss_weights(
    gradients: Floats, a: float, b: float, rng: np.random.Generator, draws: int = 1
) -> Floats:
    """Weights (draws, n). The share a with the largest gradients get 1.

    A random share b of all the rows is drawn from the rest, and gets (1 − a) / b.
    """
    n, weights = len(gradients), np.ones((draws, len(gradients)))
    rest = np.flatnonzero(~largest(gradients, a))
    weights[:, rest] = uniform_weights(len(rest), min(round(b * n), len(rest)), rng, draws)
    return weights


def split_gains(x: Floats, gradients: Floats, weights: Floats, cuts: Floats) -> Floats:
    """The variance gain (..., cuts) of splitting x (n,) at each cut, for weights (..., n).

    As in LightGBM's code, a side's rows are counted with their weights.
    """
    left = (x[:, None] <= cuts).astype(float)
    sides = [((weights * gradients) @ side, weights @ side) for side in (left, 1 - left)]
    return np.sum([total**2 / np.maximum(rows, 1) for total, rows in sides], axis=0) / len(x)


def gain_errors(
    x: Floats, gradients: Floats, a: float, b: float, cuts: Floats, seed: int, draws: int = 60
) -> tuple[float, float]:
    """The mean error in gain of GOSS, and of a uniform sample of as many rows."""
    rng, n = np.random.default_rng(seed), len(x)
    exact = split_gains(x, gradients, np.ones(n), cuts)
    samples = (
        goss_weights(gradients, a, b, rng, draws),
        uniform_weights(n, round((a + b) * n), rng, draws),
    )
    goss, uniform = (np.abs(split_gains(x, gradients, w, cuts) - exact).mean() for w in samples)
    return float(goss), float(uniform)
