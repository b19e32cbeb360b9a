"""Two coefficients on a budget, and twin columns that compete for one.

The loss of β is (β - best)ᵀ G (β - best) above its least, where `best` is least squares' answer.
"""

import numpy as np

from ..arrays import Floats
from .lasso import moments, solve_batch
from .least_squares import ridge_path

DIAMOND = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])


def extra_loss(beta: Floats, best: Floats, G: Floats) -> Floats:
    """beta: (..., 2)."""
    return np.vecdot((beta - best) @ G, beta - best)


def best_in_diamond(best: Floats, G: Floats, budgets: Floats) -> Floats:
    """The best β (m, 2) with |β₁| + |β₂| within each budget (m,). Each edge is tried."""
    starts, edges = (
        budgets[:, None, None] * DIAMOND[:-1],
        budgets[:, None, None] * np.diff(DIAMOND, axis=0),
    )
    along = np.vecdot((best - starts) @ G, edges) / np.vecdot(edges @ G, edges)
    tried = starts + along.clip(0, 1)[..., None] * edges
    found = tried[np.arange(len(budgets)), extra_loss(tried, best, G).argmin(axis=1)]
    return np.where((np.abs(best).sum() <= budgets)[:, None], best, found)


def best_in_circle(best: Floats, G: Floats, budgets: Floats) -> Floats:
    """The best β (m, 2) no longer than each budget (m,). It halves its way to ridge's penalty."""
    steepness, axes = np.linalg.eigh(G)
    low, high = np.full(len(budgets), -40.0), np.full(len(budgets), 20.0)
    for _ in range(50):
        middle = (low + high) / 2
        beta = best @ axes * steepness / (steepness + np.exp(middle)[:, None])
        over = np.vecdot(beta, beta) > budgets**2
        low, high = np.where(over, middle, low), np.where(over, high, middle)
    return beta @ axes.T


def twin_fits(likeness: float, penalty: float, samples: int, seed: int) -> tuple[Floats, Floats]:
    """The lasso's and ridge's coefficients (samples, 2), on fresh samples of 30 rows.

    The two columns have the correlation `likeness`, and y is half of each, plus noise.
    """
    first, other, noise = np.random.default_rng(seed).standard_normal((3, samples, 30))
    X = np.stack([first, likeness * first + np.sqrt(1 - likeness**2) * other], axis=-1)
    pairs = list(zip(X / X.std(axis=1, keepdims=True), X.mean(axis=-1) + noise, strict=True))
    G, c = map(np.array, zip(*(moments(*pair) for pair in pairs), strict=True))
    ridge = [ridge_path(*pair, np.array([30 * penalty]))[0, 1:] for pair in pairs]
    return solve_batch(G, c, np.full(samples, penalty)), np.array(ridge)
