"""Least squares: the flat fit that makes the sum of squared errors as small as it can be."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import qr, solve_triangular
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from ..arrays import Flags, Floats
from ..data.dataset import spread
from ..errors import FitWarning, InputError


def with_ones(X: Floats) -> Floats:
    """X (n, p) behind a column of ones, whose coefficient is the intercept."""
    return np.column_stack([np.ones(len(X)), X])


def standard_design(X: Floats) -> tuple[Floats, Floats]:
    """Ones and standardised columns A (n, p + 1), which lose the least to rounding.

    Also the matrix (p + 1, p + 1) that turns coefficients of A into an intercept and ones of X.
    """
    centre, unit = X.mean(axis=0), spread(X)
    back = np.diag([1, *(1 / unit)])
    back[0, 1:] = -centre / unit
    return with_ones(np.where(np.ptp(X, axis=0) > 0, (X - centre) / unit, 0)), back


def independent_columns(A: Floats) -> Flags:
    """Which columns of A (n, p) cannot be made from the ones before them."""
    R = qr(A, mode="r", check_finite=False)[0][: A.shape[1]]  # the same columns, in the fewest rows
    basis, new = R[:, :0], []
    for column in R.T:
        rest = column - basis @ (basis.T @ column)
        rest -= basis @ (basis.T @ rest)  # a second pass takes out the rounding of the first
        new.append(np.linalg.norm(rest) > 1e-9 * np.linalg.norm(column))
        if new[-1]:
            basis = np.column_stack([basis, rest / np.linalg.norm(rest)])
    return np.array(new)


def warn_of_repeats(aliased: Flags) -> None:
    if aliased.any():
        warnings.warn(
            f"The columns at {np.flatnonzero(aliased).tolist()} are constant, or follow from "
            "earlier ones. Their coefficients are set to 0. Remove them, or add a penalty.",
            FitWarning,
            stacklevel=3,
        )


class LeastSquares(RegressorMixin, BaseEstimator):
    """Linear regression by QR, with standard errors.

    Without a penalty, a column that follows from earlier ones is marked in `aliased_`. Its
    coefficient is 0 and its standard error is NaN.

    Parameters
    ----------
    alpha
        The ridge penalty on the squared coefficients, 0 or more.

    Example
    -------
    >>> fit = LeastSquares().fit([[1], [2], [3], [4]], [1, 3, 2, 5])
    >>> fit.coef_.round(2), fit.coef_stderr_.round(2)
    (array([1.1]), array([0.52]))
    """

    def __init__(self, alpha: float = 0.0) -> None:
        self.alpha = alpha

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (n, p). y: (n,)."""
        rows, target = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        if not 0 <= self.alpha < np.inf:
            raise InputError(f"alpha={self.alpha!r} is no penalty. Choose 0 or more.")
        A, back = standard_design(rows)
        n, level = len(rows), target.mean(dtype=float)
        # The penalty is extra rows that ask each coefficient to be 0.
        penalty = np.sqrt(self.alpha) * np.eye(len(back))[1 : len(back) if self.alpha else 1]
        A = np.vstack([A, penalty @ back])
        used = independent_columns(A)
        Q, R = np.linalg.qr(A[:, used])
        beta = np.append(level, np.zeros(len(back) - 1))
        for _ in range(2):  # the second pass fits what rounding left over from the first
            left = np.append(target - with_ones(rows) @ beta, -penalty @ beta)
            beta += back[:, used] @ solve_triangular(R, Q.T @ left)
        self.intercept_, self.coef_ = float(beta[0]), beta[1:]
        self.aliased_: Flags = ~used[1:]
        warn_of_repeats(self.aliased_)

        self.leverage_: Floats = (Q[:n] ** 2).sum(axis=1)
        self.residuals_: Floats = target - level - Q[:n] @ (Q[:n].T @ (target - level))
        self.df_residual_ = round(n - float(self.leverage_.sum()), 8)
        self.sigma_ = float(np.linalg.norm(self.residuals_) / np.sqrt(self.df_residual_ or np.nan))
        # How far each coefficient moves for a unit change in each y: (p + 1, n)
        pulls = back[:, used] @ solve_triangular(R, Q[:n].T)
        errors = np.where(used, self.sigma_ * np.linalg.norm(pulls, axis=1), np.nan)
        self.intercept_stderr_, self.coef_stderr_ = float(errors[0]), errors[1:]
        return self

    def predict(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        return rows @ self.coef_ + self.intercept_


def squared_errors(lines: Floats, x: Floats, y: Floats) -> Floats:
    """The sum of squared errors (...) of lines (..., 2), each an intercept and a slope."""
    return ((y - lines @ with_ones(x).T) ** 2).sum(axis=-1)


def ridge_path(X: Floats, y: Floats, penalties: Floats) -> Floats:
    """The intercept and coefficients (L, p + 1) for each of L penalties, from one SVD."""
    centre = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - centre, full_matrices=False)
    slopes = (s / (s**2 + penalties[:, None]) * (U.T @ (y - y.mean()))) @ Vt
    return np.column_stack([y.mean() - slopes @ centre, slopes])


def ridge_refits(
    X: Floats, y: Floats, penalties: Floats, rng: np.random.Generator, refits: int = 40
) -> tuple[Floats, Floats]:
    """Paths (refits, L, p + 1) on redrawn rows, and the mean squared error (L,) on the rest."""
    paths, errors = [], []
    for _ in range(refits):
        drawn = rng.integers(len(y), size=len(y))
        paths.append(ridge_path(X[drawn], y[drawn], penalties))
        rest = np.setdiff1d(np.arange(len(y)), drawn)
        errors.append((y[rest] - paths[-1] @ with_ones(X[rest]).T) ** 2)
    return np.array(paths), np.hstack(errors).mean(axis=1)
