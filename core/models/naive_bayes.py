"""Naive Bayes: a bell curve for each class and column, with their evidence multiplied."""

from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..arrays import Flags, Floats
from ..data.dataset import Dataset, spread
from ..errors import InputError


def log_bell(x: Floats, mean: Floats, variance: Floats) -> Floats:
    """The logarithm of a bell curve's height at x."""
    return -((x - mean) ** 2 / variance + np.log(2 * np.pi * variance)) / 2


class NaiveBayes(ClassifierMixin, BaseEstimator):
    """Gaussian naive Bayes: each class has a bell curve for each column.

    Where a class does not vary in a column, `flat_` is set, and its bell gets a billionth of the
    column's variance. A column that does not vary at all gives no evidence.

    Parameters
    ----------
    priors
        A positive weight for each class, in sorted order. None takes each class's share of the
        rows.

    Example
    -------
    >>> model = NaiveBayes(priors=[3, 1]).fit([[0], [2], [4], [6]], ["a", "a", "b", "b"])
    >>> model.predict_proba([[3]]).round(2)  # halfway, so the priors decide
    array([[0.75, 0.25]])
    """

    def __init__(self, priors: ArrayLike | None = None) -> None:
        self.priors = priors

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (n, p). y: (n,)."""
        rows, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        self.classes_, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        if len(sizes) < 2:
            raise InputError("There is only one class. Naive Bayes needs two or more.")
        priors = np.asarray(sizes if self.priors is None else self.priors, float)
        if priors.shape != sizes.shape or not (priors > 0).all():
            raise InputError(f"Give a positive prior for each of the {len(sizes)} classes.")
        self.priors_: Floats = priors / priors.sum()
        groups = [rows[codes == k] for k in range(len(sizes))]
        self.means_: Floats = np.array([own.mean(axis=0) for own in groups])  # (K, p)
        self.flat_: Flags = np.array([np.ptp(own, axis=0) == 0 for own in groups])
        variances = np.array([own.var(axis=0) for own in groups])
        self.variances_: Floats = np.maximum(variances, 1e-9 * spread(rows) ** 2)
        self.varies_: Flags = np.ptp(rows, axis=0) > 0
        return self

    def evidence(self, X: ArrayLike) -> Floats:
        """The log likelihood (n, p, K) of each cell, under each class."""
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        return log_bell(rows[..., None], self.means_.T, self.variances_.T) * self.varies_[:, None]

    def beliefs(self, X: ArrayLike) -> Floats:
        """Each class's probability (n, p + 1, K), before any column and then after each."""
        so_far = np.pad(self.evidence(X).cumsum(axis=1), [(0, 0), (1, 0), (0, 0)])
        return softmax(np.log(self.priors_) + so_far, axis=-1)

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self.beliefs(X)[:, -1]

    def predict(self, X: ArrayLike) -> Floats:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]


def with_copies(data: Dataset, most: int, copies: int) -> Dataset:
    """The first `most` columns, and then some exact copies of the very first."""
    own = data.columns[:most]
    names = (*own, *(f"copy {k + 1} of the first" for k in range(copies)))
    return replace(data, X=data.X[:, [*range(len(own)), *[0] * copies]], columns=names)
