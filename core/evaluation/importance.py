"""Permutation importance: keep the model fixed, shuffle a column, and see the score fall."""

from collections.abc import Callable, Sequence

import numpy as np

from ..arrays import Floats, Ints


def permutation_importance(
    score: Callable[[Floats], float],
    X: Floats,
    groups: Sequence[Ints],
    rng: np.random.Generator,
    repeats: int = 5,
) -> Floats:
    """The fall in score (groups, repeats) on held-out rows X (n, p).

    The columns of a group, such as the one-hot columns of a category, are shuffled together.
    """
    whole, falls = score(X), np.zeros((len(groups), repeats))
    for g, columns in enumerate(groups):
        shuffled = X.copy()
        for repeat in range(repeats):
            shuffled[:, columns] = X[np.ix_(rng.permutation(len(X)), columns)]
            falls[g, repeat] = whole - score(shuffled)
    return falls
