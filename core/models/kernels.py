"""Kernels: inner products in a larger space, worked out without going there."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from ..arrays import Floats, Ints
from ..errors import InputError
from ..evaluation.validation import deal_folds
from ..progress import Progress, unwatched
from .libsvm import solve
from .svm import signs

MAX_ITERATIONS = 20_000
LARGEST = 1e30  # libsvm keeps kernel values in single precision


def rbf(A: Floats, B: Floats, gamma: float) -> Floats:
    """For rows A (m, p) and B (n, p), a value (m, n): 1 for twins, and fading with distance."""
    return np.exp(-gamma * cdist(A, B, "sqeuclidean"))


def polynomial(A: Floats, B: Floats, gamma: float, degree: int) -> Floats:
    return (gamma * A @ B.T + 1) ** degree


def height(X: Floats, shape: str) -> Floats:
    """A third coordinate (n,) for points (n, 2)."""
    return (X**2).sum(axis=1) if shape == "bowl" else X[:, 0] * X[:, 1]


def lift(X: Floats, shape: str, h: float) -> Floats:
    """The feature map: from points (n, 2) to points (n, 3)."""
    return np.column_stack([X, h * height(X, shape)])


def lift_kernel(A: Floats, B: Floats, shape: str, h: float) -> Floats:
    """The inner products (m, n) of the lifted points, from the flat ones."""
    return A @ B.T + h**2 * np.outer(height(A, shape), height(B, shape))


@dataclass(frozen=True)
class KernelFit:
    support: Ints  # (s,): the rows that are support vectors
    weights: Floats  # (s,): alpha times the label, which is -1 or +1
    b: float
    converged: bool

    def terms(self, K: Floats) -> Floats:
        """Each support vector's say (m, s), from the kernel (m, s) between places and them."""
        return K * self.weights

    def decision(self, K: Floats) -> Floats:
        return K @ self.weights + self.b


def kernel_svm(K: Floats, y: Ints, C: float) -> KernelFit:
    """The solver sees the kernel (n, n) between the rows, and never the rows themselves."""
    signs(y)  # says so if a class is missing
    if not np.abs(K).max() < LARGEST:
        raise InputError("The kernel's values overflow. Lower gamma or the degree.")
    fit = KernelFit(*solve(K, y, C, 1e-3, MAX_ITERATIONS))
    if not np.isfinite([*fit.weights, fit.b]).all():
        raise InputError("The solver's numbers overflow. Lower gamma or the degree.")
    return fit


def fold_errors(K: Floats, y: Ints, C: float, folds: Ints) -> Floats:
    """The share wrong (folds,) in each fold, while it is held out."""
    errors = []
    for held in folds == np.unique(folds)[:, None]:
        rest = np.flatnonzero(~held)
        fit = kernel_svm(K[np.ix_(rest, rest)], y[rest], C)
        errors.append(np.mean((fit.decision(K[np.ix_(held, rest[fit.support])]) > 0) != y[held]))
    return np.array(errors)


def even_folds(y: Ints) -> Ints:
    """Up to five folds that each hold both classes."""
    if (smallest := int(np.bincount(y, minlength=2).min())) < 2:
        raise InputError("Cross-validation needs two points in each class. Add more.")
    return deal_folds(y, min(5, smallest))


def error_map(
    X: Floats, y: Ints, costs: Floats, gammas: Floats, progress: Progress = unwatched
) -> Floats:
    """The error (folds, costs, gammas) of the RBF kernel, in each fold."""
    folds, columns = even_folds(y), list[list[Floats]]()
    for gamma in gammas:
        progress(len(columns) / len(gammas))
        K = rbf(X, X, gamma)
        columns.append([fold_errors(K, y, C, folds) for C in costs])
    return np.transpose(columns)
