"""AdaBoost: one-question trees, each trained with more weight on the last one's mistakes."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..arrays import Floats
from ..errors import InputError
from .forest import class_tree
from .trees import vote_of


class Round(NamedTuple):
    stump: Any  # scikit-learn's nodes
    weights: Floats  # (n,): what it was trained with. They add up to 1.
    error: float  # the weight of the rows that it gets wrong
    say: float  # α: the weight of its vote


class AdaBoost(ClassifierMixin, BaseEstimator):
    """Boost stumps: each is fitted with more weight on the rows that the last one got wrong.

    For K classes it is SAMME. It stops at a perfect stump, or one no better than chance.

    Parameters
    ----------
    n_estimators
        The most stumps to fit, 1 or more.

    Example
    -------
    >>> X, y = [[0], [1], [2], [3], [4], [5]], [0, 0, 1, 1, 0, 0]  # no one stump can do this
    >>> AdaBoost(10).fit(X, y).predict(X).tolist()
    [0, 0, 1, 1, 0, 0]
    """

    def __init__(self, n_estimators: int = 50) -> None:
        self.n_estimators = n_estimators

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (n, p). y: (n,)."""
        rows, labels = validate_data(self, X, y, dtype=np.float32)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if (K := len(self.classes_)) < 2:
            raise InputError("There is only one class. AdaBoost needs two or more.")
        if self.n_estimators < 1:
            raise InputError(
                f"n_estimators={self.n_estimators!r} gives no stump. Choose 1 or more."
            )
        weights = np.full(len(rows), 1 / len(rows))
        self.rounds_: list[Round] = []
        for _ in range(self.n_estimators):
            stump = class_tree(rows, codes, weights, max_depth=1)
            wrong = vote_of(stump, rows) != codes
            if (error := weights[wrong].sum()) >= 1 - 1 / K - 1e-12:
                break
            say = np.log((1 - error) / error) + np.log(K - 1) if error else 1.0
            self.rounds_.append(Round(stump, weights, error, say))
            if error == 0:
                break
            weights = weights * np.exp(say * wrong)
            weights /= weights.sum()
        if not self.rounds_:
            raise InputError("No stump does better than chance. Choose other columns.")
        return self

    def staged_shares(self, X: ArrayLike) -> Floats:
        """Each class's share (rounds, n, K) of the weighted vote, after each round."""
        check_is_fitted(self)
        rows, one_hot = (
            validate_data(self, X, dtype=np.float32, reset=False),
            np.eye(len(self.classes_)),
        )
        votes = np.cumsum(
            [own.say * one_hot[vote_of(own.stump, rows)] for own in self.rounds_], axis=0
        )
        return votes / np.cumsum([own.say for own in self.rounds_])[:, None, None]

    def predict(self, X: ArrayLike) -> Floats:
        winners = self.staged_shares(X)[-1].argmax(axis=1)
        return self.classes_[winners]
