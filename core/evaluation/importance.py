"""Three answers to "how much does this column matter?"."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.stats import rankdata

from ..arrays import Floats, Ints
from ..data.categories import Encoded
from ..data.dataset import spread
from ..models.forest import grow_forest
from ..progress import Progress, unwatched


def impurity_decreases(nodes: Any) -> Floats:
    """The impurity that each node's split removes, weighted by the node's share of the rows."""
    held = nodes.impurity * nodes.weighted_n_node_samples / nodes.weighted_n_node_samples[0]
    left, right = nodes.children_left, nodes.children_right
    return np.where(left < 0, 0, held - held[left] - held[right])


def impurity_importance(nodes: Any) -> Floats:
    """Each column's share (p,) of all that a tree's splits remove. A forest's is the mean."""
    totals = np.bincount(nodes.feature.clip(0), impurity_decreases(nodes), nodes.n_features)
    return totals / (totals.sum() or 1)


def by_group(values: Floats, groups: Sequence[Ints]) -> Floats:
    """Add up each group's columns: from (..., columns) to (..., groups)."""
    return np.stack([values[..., own].sum(axis=-1) for own in groups], axis=-1)


def shuffled(X: Floats, columns: Ints, rng: np.random.Generator) -> Floats:
    """A copy of X (n, p) in which these columns have been dealt to other rows, together."""
    copy = X.copy()
    copy[:, columns] = X[np.ix_(rng.permutation(len(X)), columns)]
    return copy


def permutation_importance(
    score: Callable[[Floats], float],
    X: Floats,
    groups: Sequence[Ints],
    rng: np.random.Generator,
    repeats: int = 5,
    progress: Progress = unwatched,
) -> Floats:
    """The fall in a fixed model's score (groups, repeats) on held-out rows X (n, p).

    The columns of a group, such as the one-hot columns of a category, are shuffled together.
    """
    whole, falls = score(X), np.zeros((len(groups), repeats))
    for g, columns in enumerate(groups):
        progress(g / len(groups))
        falls[g] = [whole - score(shuffled(X, columns, rng)) for _ in range(repeats)]
    return falls


def retraining_importance(
    refit_and_score: Callable[[Floats], float],
    X: Floats,
    groups: Sequence[Ints],
    rng: np.random.Generator,
    progress: Progress = unwatched,
) -> Floats:
    """The fall (groups,) when a new model is fitted to training rows X with a group shuffled."""
    return permutation_importance(refit_and_score, X, groups, rng, 1, progress)[:, 0]


def three_measures(
    train: Encoded, test: Encoded, groups: Sequence[Ints], seed: int, progress: Progress = unwatched
) -> Floats:
    """A forest's importances (3, groups): by impurity, by shuffling and by retraining."""
    forest, rng = grow_forest(train.X, train.y, seed=seed), np.random.default_rng(seed)
    impurity = np.mean([impurity_importance(nodes) for nodes in forest.trees], axis=0)
    falls = permutation_importance(partial(forest.accuracy, y=test.y), test.X, groups, rng, 4)

    def refit(X: Floats) -> float:
        return grow_forest(X, train.y, 15, seed).accuracy(test.X, test.y)

    retrained = retraining_importance(refit, train.X, groups, rng, progress)
    return np.array([by_group(impurity, groups), falls.mean(axis=1), retrained])


def join_correlated(X: Floats, groups: dict[str, Ints], least: float = 0.8) -> dict[str, Ints]:
    """Join the groups that are linked by a rank correlation of `least` or more, either way."""
    ranks = rankdata(X, axis=0)
    ranks = (ranks - ranks.mean(axis=0)) / spread(ranks)
    close, names = np.abs(ranks.T @ ranks) / len(X) >= least, list(groups)
    members = np.array([np.isin(np.arange(X.shape[1]), own) for own in groups.values()], float)
    count, labels = connected_components(members @ close @ members.T > 0, directed=False)
    joined = [
        [name for name, own in zip(names, labels, strict=True) if own == k] for k in range(count)
    ]
    return {" + ".join(own): np.concatenate([groups[name] for name in own]) for own in joined}
