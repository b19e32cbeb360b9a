"""scikit-learn grows the trees. This reads them."""

from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

from ..arrays import Floats, Ints
from ..data.dataset import Dataset
from ..errors import InputError
from ..maths.geometry import Box


def grow(X: Floats, y: Floats, depth: int, **settings: Any) -> Any:
    """The nodes of a regression tree. The rows are known to be sound, so its checks are skipped."""
    with config_context(skip_parameter_validation=True):
        tree = DecisionTreeRegressor(max_depth=depth, random_state=0, **settings)
        return tree.fit(np.asarray(X, np.float32), y, check_input=False).tree_


def leaves_of(nodes: Any, X: Floats) -> Ints:
    """The leaf (n,) that each row falls into."""
    return nodes.apply(np.asarray(X, np.float32))


def top_nodes(nodes: Any, depth: int) -> dict[int, int]:
    """The nodes down to a depth, by place: the root is 1, and k has 2k and 2k + 1 under it."""
    found = {1: 0}
    for place in range(1, 2**depth):
        if place in found and nodes.children_left[found[place]] >= 0:
            found[2 * place] = int(nodes.children_left[found[place]])
            found[2 * place + 1] = int(nodes.children_right[found[place]])
    return found


def vote_of(nodes: Any, X: Floats) -> Ints:
    """The commonest class (n,) in each row's leaf."""
    return nodes.value[:, 0].argmax(axis=1)[leaves_of(nodes, X)]


def cells(nodes: Any, box: Box) -> tuple[Floats, Floats]:
    """Each node's part of the box (nodes, 4), as left, right, bottom and top; and its cut.

    A cut (nodes, 4) is a box with no width, or with no height.
    """
    parts, cuts = np.tile(np.array(box, float), (2, nodes.node_count, 1))
    left, right, columns, thresholds = (
        nodes.children_left,
        nodes.children_right,
        nodes.feature,
        nodes.threshold,
    )
    for i in np.flatnonzero(left >= 0):
        low = 2 * columns[i]
        parts[left[i]] = parts[right[i]] = cuts[i] = parts[i]
        parts[left[i], low + 1] = parts[right[i], low] = cuts[i, low : low + 2] = thresholds[i]
    return parts, cuts


def fit_for_trees(data: Dataset) -> Dataset:
    """The same data, or an error. scikit-learn's trees keep only about 7 digits of a number."""
    for name, x in zip(data.columns, data.X.T, strict=True):
        if np.abs(x).max() > 1e30:
            raise InputError(f"“{name}” has numbers too large for a tree. Choose another column.")
        if 0 < np.ptp(x) < 1e-5 * max(np.abs(x).max(), 1):
            raise InputError(
                f"“{name}” varies too finely for a tree to see. Choose another column, or rescale "
                "it."
            )
    if not np.ptp(data.X, axis=0).any():
        raise InputError(
            "Every chosen column is constant, so there is nothing to ask. Choose others."
        )
    return data
