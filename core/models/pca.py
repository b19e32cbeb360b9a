"""Principal component analysis: the directions in which the rows vary most."""

from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from ..arrays import Floats
from ..errors import InputError


def with_fixed_signs(axes: Floats) -> Floats:
    """An axis and its opposite are the same axis. Make each row's largest entry positive."""
    largest = axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)]
    return axes * np.where(largest < 0, -1, 1)[:, None]


class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Principal components: the eigenvectors of the covariance matrix, largest eigenvalue first.

    They come from the SVD of the centred rows, which is more exact than forming the covariance.

    Parameters
    ----------
    n_components
        How many to keep: a count, a share of the variance between 0 and 1, or None for all.

    Example
    -------
    >>> pca = PCA(1).fit([[-2, 0], [2, 0], [0, -1], [0, 1]])
    >>> pca.explained_variance_ratio_.round(2)
    array([0.8])
    """

    def __init__(self, n_components: float | None = None) -> None:
        self.n_components = n_components

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """X: (n, p)."""
        rows = validate_data(self, X, dtype=np.float64)
        if len(rows) < 2:
            raise InputError("PCA needs at least two rows, and got 1 sample. Add more rows.")
        self.mean_: Floats = rows.mean(axis=0)
        centred = np.where(np.ptp(rows, axis=0) > 0, rows - self.mean_, 0)
        _, singular_values, axes = np.linalg.svd(centred, full_matrices=False)
        variances = singular_values**2 / (len(rows) - 1)
        shares = variances / (variances.sum() or 1)

        self.n_components_ = k = self._how_many(shares)
        self.components_ = with_fixed_signs(axes[:k])  # (k, p)
        self.singular_values_: Floats = singular_values[:k]
        self.explained_variance_: Floats = variances[:k]
        self.explained_variance_ratio_: Floats = shares[:k]
        self.n_samples_, self._n_features_out = len(rows), k
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """Each row's position (n, k) along the components."""
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        return (rows - self.mean_) @ self.components_.T

    def inverse_transform(self, X: ArrayLike) -> Floats:
        """Rows (n, p) rebuilt from their positions (n, k)."""
        check_is_fitted(self)
        return check_array(X) @ self.components_ + self.mean_

    def _how_many(self, shares: Floats) -> int:
        wanted = len(shares) if self.n_components is None else self.n_components
        if isinstance(wanted, float) and 0 < wanted < 1:
            return min(int(np.searchsorted(shares.cumsum(), wanted, "right")) + 1, len(shares))
        if wanted not in range(1, len(shares) + 1) or not isinstance(wanted, (int, Integral)):
            raise InputError(
                f"n_components={wanted!r} is not possible with this many rows and columns. "
                f"Choose a whole number from 1 to {len(shares)}, or a share between 0 and 1."
            )
        return int(wanted)
