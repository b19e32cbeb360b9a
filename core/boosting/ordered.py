"""CatBoost's two remedies for leaks, from Prokhorenkova and others (2018).

The rows come in a random order, and each row may learn only from those before it.
"""

import numpy as np

from ..arrays import Floats, Ints
from ..models.trees import grow, leaves_of


def target_statistic(
    categories: Ints, y: Floats, usable: Floats, prior: float, weight: float
) -> Floats:
    """The mean label (..., n) of each row's category, pulled towards the prior.

    `usable` (n, n) is 1 where row i may use row j's label.
    """
    peers = (categories[..., :, None] == categories[..., None, :]) * usable
    total = (peers * y[..., None, :]).sum(axis=-1)
    return (total + weight * prior) / (peers.sum(axis=-1) + weight)


def leaky_statistic(categories: Ints, y: Floats, prior: float = 0.5, weight: float = 1) -> Floats:
    """Plain target encoding. Every row uses every label, and so its own."""
    return target_statistic(categories, y, np.ones((y.shape[-1],) * 2), prior, weight)


def ordered_statistic(categories: Ints, y: Floats, prior: float = 0.5, weight: float = 1) -> Floats:
    """Every row uses only the labels before it."""
    return target_statistic(categories, y, np.tri(y.shape[-1], k=-1), prior, weight)


def category_tables(
    tables: int, rows: int, levels: int, signal: float, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """Categories and labels (tables, rows). With no signal, every label is a coin toss."""
    categories = rng.integers(levels, size=(tables, rows))
    chances = 0.5 + signal * (categories % 2 - 0.5)
    return categories, (rng.random((tables, rows)) < chances).astype(int)


def ordered_boosting(
    X: Floats, y: Floats, at: Floats, trees: int, rate: float, depth: int, start: float = 0
) -> tuple[Floats, Floats]:
    """Supporting model i is boosted on the first i rows, for i from 0 to n, with squared loss.

    Returns each row's residual (n,) from the model that has seen only the rows before it, and
    every model's predictions (n + 1, m) at the places `at` (m, p).

    As in the paper's algorithm 2, each model steps along its own gradients. There the models
    share each tree's splits, to save time. Here they do not, so nothing at all leaks.
    """
    n, everywhere = len(y), np.vstack([X, at])
    models = np.full((n + 1, len(everywhere)), float(start))
    for i in range(1, n + 1):
        for _ in range(trees):
            nodes = grow(X[:i], y[:i] - models[i, :i], depth)
            models[i] += rate * nodes.value[leaves_of(nodes, everywhere), 0, 0]
    return y - np.diagonal(models)[:n], models[:, n:]
