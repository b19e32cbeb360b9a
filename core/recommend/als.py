"""Matrix factorization by alternating least squares:

rating ≈ mean + user's bias + item's bias + user's factors · item's factors
"""

from collections.abc import Iterator
from typing import Self

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from .ratings import Ratings, Sparse, holding, need_columns


def ridge_for_each_row(targets: Sparse, inputs: Floats, penalties: Floats) -> Floats:
    """The weights (rows, k) on `inputs` (columns, k) that best fit each row's filled cells."""
    k = len(penalties)
    left, right = np.triu_indices(k)
    products = np.hstack([inputs[:, [j]] * inputs[:, j:] for j in range(k)])  # left × right
    filled = holding(targets, 1.0)
    place = np.zeros((k, k), int)
    place[left, right] = place[right, left] = np.arange(len(left))  # each matrix is symmetric
    weights = targets @ inputs
    for start in range(0, len(weights), 2000):  # in batches, to bound the memory
        rows = slice(start, start + 2000)
        grams = (filled[rows] @ products)[:, place] + np.diag(penalties)
        weights[rows] = np.linalg.solve(grams, weights[rows, :, None])[..., 0]
    return weights


def _inputs(side: Floats) -> Floats:
    """One side's factors, behind a 1 that the other side's bias multiplies."""
    return np.column_stack([np.ones(len(side)), side[:, 1:]])


class MatrixFactorization:
    """Predict ratings from a bias and a few factors for each user and item.

    It is fitted by alternating least squares. `users_` and `items_` have a row for each: the bias,
    then the factors. Both are in standard deviations of the ratings, so the penalties suit any
    scale.

    Parameters
    ----------
    factors
        How many numbers describe each user and each item, beside the bias.
    penalty
        The ridge penalty on the factors, above 0.
    bias_penalty
        The same, on the biases.
    sweeps
        How often the items and then the users are solved for.
    seed
        For the users' random start.

    Example
    -------
    >>> import pandas as pd
    >>> ratings = pd.DataFrame(
    ...     {"user": list("aabbc"), "item": list("XYXYX"), "rating": [5, 1, 4, 2, 5]}
    ... )
    >>> model = MatrixFactorization().fit(ratings)
    >>> model.predict(pd.DataFrame({"user": ["c", "c"], "item": ["X", "Y"]})).round()
    array([4., 3.])
    """

    def __init__(
        self,
        factors: int = 12,
        penalty: float = 13,
        bias_penalty: float = 4,
        sweeps: int = 10,
        seed: int = 0,
    ) -> None:
        if factors < 0 or sweeps < 0 or min(penalty, bias_penalty) <= 0:
            raise InputError("Penalties must be above 0, and factors and sweeps 0 or more.")
        self.factors, self.sweeps, self.seed = factors, sweeps, seed
        self.penalties = np.array([bias_penalty, *[penalty] * factors], float)

    def fit(self, ratings: pd.DataFrame | Ratings) -> Self:
        for _ in self.fit_in_steps(ratings):
            pass
        return self

    def fit_in_steps(self, ratings: pd.DataFrame | Ratings) -> Iterator[Self]:
        """With one side held still, each row of the other is a small ridge regression."""
        known = Ratings.of(ratings)
        self.user_ids_, self.item_ids_, self.notes_ = known.users, known.items, known.notes
        self.mean_, self.unit_ = float(known.r.mean()), float(known.r.std()) or 1.0
        self.range_ = known.r.min(), known.r.max()
        by_user = known.matrix()
        by_item = by_user.T.tocsr()
        self.users_ = np.random.default_rng(self.seed).normal(
            0, 0.1, (len(known.users), 1 + self.factors)
        )
        self.users_[:, 0] = 0
        self.items_ = np.zeros((len(known.items), 1 + self.factors))
        yield self
        for _ in range(self.sweeps):
            self.items_ = self._solve(by_item, self.users_)
            self.users_ = self._solve(by_user, self.items_)
            yield self

    def _left_to_explain(self, rows: Sparse, other: Floats) -> Floats:
        return (rows.data - self.mean_) / self.unit_ - other[rows.indices, 0]

    def _solve(self, rows: Sparse, other: Floats) -> Floats:
        return ridge_for_each_row(
            holding(rows, self._left_to_explain(rows, other)), _inputs(other), self.penalties
        )

    def parts(self, pairs: pd.DataFrame) -> Floats:
        """The terms (n, 3 + factors) of each prediction: the mean, both biases, each factor.

        A user or item that was not in the fit adds nothing.
        """
        if not hasattr(self, "users_"):
            raise InputError("The model has not been fitted. Call fit(ratings) first.")
        need_columns(pairs, "user", "item")
        u = self.user_ids_.get_indexer(pd.Index(pairs["user"]))
        i = self.item_ids_.get_indexer(pd.Index(pairs["item"]))
        user, item = self.users_[u] * (u >= 0)[:, None], self.items_[i] * (i >= 0)[:, None]
        terms = self.unit_ * np.column_stack([user[:, 0], item[:, 0], user[:, 1:] * item[:, 1:]])
        return np.column_stack([np.full(len(u), self.mean_), terms])

    def predict(self, pairs: pd.DataFrame) -> Floats:
        """A rating for each row of `user` and `item`, within the range that was seen."""
        return self.parts(pairs).sum(axis=1).clip(*self.range_)

    def fold_in(self, rows: Sparse) -> Floats:
        """The bias and factors (people, 1 + factors) of newcomers. The items stay as they are."""
        rated = np.unique(rows.indices)
        return self._solve(rows[:, rated], self.items_[rated])

    def fold_in_one_by_one(self, row: Sparse) -> Floats:
        """What `fold_in` gives (ratings, 1 + factors) after each of one person's ratings."""
        rated, left = _inputs(self.items_[row.indices]), self._left_to_explain(row, self.items_)
        grams = np.cumsum(rated[:, :, None] * rated[:, None], axis=0) + np.diag(self.penalties)
        return np.linalg.solve(grams, np.cumsum(rated * left[:, None], axis=0)[..., None])[..., 0]

    def scores(self, rows: Sparse) -> Floats:
        return self.mean_ + self.unit_ * (
            self.fold_in(rows) @ _inputs(self.items_).T + self.items_[:, 0]
        )

    def stars(self, rows: Sparse) -> Floats:
        return self.scores(rows).clip(*self.range_)

    def reasons(self, row: Sparse, wanted: Ints) -> Floats:
        rated = _inputs(self.items_[row.indices])
        pulls = np.linalg.solve(
            rated.T @ rated + np.diag(self.penalties),
            rated.T * self._left_to_explain(row, self.items_),
        )
        return self.unit_ * pulls.T @ _inputs(self.items_[wanted]).T
