"""Smaller trees inside a large one. Each is a flag for every node: whether it still asks."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..arrays import Flags, Floats, Ints
from ..errors import InputError
from .forest import class_tree
from .trees import leaves_of


def branches(nodes: Any) -> Flags:
    """(nodes, nodes): row i marks node i and all that hang under it."""
    under, left, right = (
        np.eye(nodes.node_count, dtype=bool),
        nodes.children_left,
        nodes.children_right,
    )
    for i in np.flatnonzero(left >= 0)[::-1]:  # a child is numbered after its parent
        under[i] |= under[left[i]] | under[right[i]]
    return under


def growth(nodes: Any) -> Flags:
    """The trees (splits + 1, nodes) on the way, for one that was grown best split first."""
    left = nodes.children_left
    return (left >= 0) & (left < 2 * np.arange(nodes.n_leaves)[:, None])


def weakest_links(nodes: Any) -> tuple[Floats, Flags]:
    """Rising prices of a leaf (m,), and the tree (m, nodes) that is best from each price on.

    Each time, the branch that removes the least impurity for each leaf it adds is cut off.
    """
    left, right, under = nodes.children_left, nodes.children_right, branches(nodes)
    cost, asks = (
        nodes.impurity * nodes.weighted_n_node_samples / nodes.weighted_n_node_samples[0],
        left >= 0,
    )
    gain = cost - cost[left] - cost[right]
    prices, trees = [0.0], [asks]
    while asks.any():
        worth = np.where(asks, under @ (gain * asks) / (under & asks).sum(axis=1).clip(1), np.inf)
        asks = asks & ~under[worth <= worth.min() + 1e-12].any(axis=0)
        prices.append(max(worth.min(), 0))
        trees.append(asks)
    return np.array(prices), np.array(trees)


def stops(nodes: Any, asks: Flags) -> Ints:
    """In each smaller tree (m, nodes), where the rows that are bound for each node now end."""
    ends, left, right = (
        np.tile(np.arange(nodes.node_count), (len(asks), 1)),
        nodes.children_left,
        nodes.children_right,
    )
    for i in np.flatnonzero(left >= 0):
        for child in (left[i], right[i]):
            ends[:, child] = np.where(asks[:, i], child, ends[:, i])
    return ends


def answers(nodes: Any, y: Floats, classify: bool) -> Floats:
    """What each node would say as a leaf: the commonest class of y, or the mean."""
    return np.unique(y)[nodes.value[:, 0].argmax(axis=1)] if classify else nodes.value[:, 0, 0]


class PrunedTree(ClassifierMixin, BaseEstimator):
    """A decision tree that is grown in full, and then cut back by cost-complexity pruning.

    Parameters
    ----------
    alpha
        The price of a leaf, 0 or more. A larger one leaves a smaller tree.

    Example
    -------
    >>> X, y = [[0], [1], [2], [3], [4], [5]], [0, 0, 0, 1, 1, 0]
    >>> [PrunedTree(alpha).fit(X, y).n_leaves_ for alpha in (0, 1)]
    [3, 1]
    """

    def __init__(self, alpha: float = 0.0) -> None:
        self.alpha = alpha

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (n, p). y: (n,)."""
        rows, labels = validate_data(self, X, y, dtype=np.float32)
        check_classification_targets(labels)
        if not self.alpha >= 0:
            raise InputError(f"alpha={self.alpha!r} is no price. Choose 0 or more.")
        self.classes_, codes = np.unique(labels, return_inverse=True)
        self.nodes_ = class_tree(rows, codes)
        self.alphas_, trees = weakest_links(self.nodes_)
        asks = trees[np.flatnonzero(self.alphas_ <= self.alpha)[-1:]]
        self.stops_, self.n_leaves_ = stops(self.nodes_, asks)[0], int(asks.sum()) + 1
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float32, reset=False)
        return self.nodes_.value[self.stops_[leaves_of(self.nodes_, rows)], 0]

    def predict(self, X: ArrayLike) -> Floats:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]
