"""scikit-learn grows the trees. This reads them."""

from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

from ..arrays import Floats, Ints


def grow(X: Floats, y: Floats, depth: int) -> Any:
    """The nodes of a regression tree. The rows are known to be sound, so its checks are skipped."""
    with config_context(skip_parameter_validation=True):
        tree = DecisionTreeRegressor(max_depth=depth, random_state=0)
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
