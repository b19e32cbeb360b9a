"""A small random forest, and columns planted in its table to see what it makes of them."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier

from ..arrays import Floats, Ints
from ..data.categories import Encoded
from ..data.dataset import Dataset, hold_out
from ..errors import InputError
from .trees import leaves_of, vote_of


@dataclass(frozen=True)
class Forest:
    trees: list[Any]  # scikit-learn's nodes
    draws: Floats = field(default_factory=lambda: np.empty((0, 0)))  # (B, n): of each row

    def votes(self, X: Floats) -> Ints:
        """Each tree's class (B, m) for each row."""
        rows = np.asarray(X, np.float32)
        return np.array([vote_of(nodes, rows) for nodes in self.trees])

    def predict(self, X: Floats) -> Ints:
        shares = sum(nodes.value[leaves_of(nodes, X), 0] for nodes in self.trees)
        return np.argmax(shares, axis=1)

    def accuracy(self, X: Floats, y: Ints) -> float:
        return float((self.predict(X) == y).mean())


def class_tree(X: Floats, y: Ints, weights: Floats | None = None, **settings: Any) -> Any:
    with config_context(skip_parameter_validation=True):
        tree = DecisionTreeClassifier(**{"random_state": 0, **settings})
        return tree.fit(np.asarray(X, np.float32), y, weights, check_input=False).tree_


def grow_forest(
    X: Floats,
    y: Ints,
    trees: int = 30,
    seed: int = 0,
    columns: int | str | None = "sqrt",
    depth: int | None = None,
) -> Forest:
    """Each tree gets rows redrawn at random, and at each split a random few of the columns.

    With `columns=None`, a split sees them all, and this is bagging.
    """
    rng, n = np.random.default_rng(seed), len(y)
    draws = rng.multinomial(n, np.full(n, 1 / n), trees).astype(float)
    state = np.random.RandomState(seed)  # scikit-learn takes no Generator
    settings = {"max_features": columns, "max_depth": depth, "random_state": state}
    return Forest([class_tree(X, y, drawn, **settings) for drawn in draws], draws)


def halves(data: Encoded, seed: int = 0) -> tuple[Encoded, Encoded]:
    """Training and held-out rows. Each has half of every class."""
    if len(data.y) < 10:
        raise InputError(f"A forest needs 10 rows or more, and the data has {len(data.y)}.")
    if np.abs(data.X).max() > 1e30:
        raise InputError("Some numbers are too large for a tree. Leave their column out.")
    order = np.lexsort([np.random.default_rng(seed).random(len(data.y)), data.y])
    return data.rows(np.sort(order[::2])), data.rows(np.sort(order[1::2]))


def _with_column(data: Encoded, name: str, values: Floats) -> Encoded:
    while name in (*data.columns, *data.origins):
        name += "′"
    X = np.column_stack([data.X, values])
    return replace(data, X=X, columns=(*data.columns, name), origins=(*data.origins, name))


def plant_noise(data: Encoded, seed: int = 0) -> Encoded:
    """Add two columns that know nothing: one with two values, and one with a value for each row."""
    coin, number = np.random.default_rng(seed).random((2, len(data.y)))
    return _with_column(_with_column(data, "noise: coin", coin > 0.5), "noise: number", number)


def plant_twins(data: Encoded, name: str, twins: int) -> Encoded:
    """Add exact copies of one of the table's columns."""
    own, more = data.groups[name], data
    for k in range(twins):
        twin = f"twin {k + 1} of {name}"
        more = replace(
            more,
            X=np.column_stack([more.X, data.X[:, own]]),
            columns=(*more.columns, *(f"twin {k + 1} of {data.columns[j]}" for j in own)),
            origins=(*more.origins, *[twin] * len(own)),
        )
    return more


def train_on_few(data: Dataset, most: int) -> tuple[Dataset, Dataset]:
    """About `most` training rows at the most. The rest, a third or more, are held out."""
    train, test = hold_out(data, max(1 / 3, 1 - most / len(data.y)))
    if not len(test.y):
        raise InputError("Each class has one row, so none can be held out. Choose another target.")
    return train, test
