"""Four ways to fit a curve, each at many complexities at once.

Every function takes the training points x and y (n,), with x between -1 and 1, the places `at`
(m,) to predict for, and L complexities. It returns the predictions (L, m).
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.polynomial.legendre import legvander

from ..arrays import Floats
from .least_squares import ridge_path, with_ones
from .trees import grow

RIDGE_DEGREE = 12
CurveFitter: TypeAlias = Callable[[Floats, Floats, Floats, Floats], Floats]


def polynomial(x: Floats, y: Floats, at: Floats, degrees: Floats) -> Floats:
    """Least squares by QR. Legendre polynomials give the same fit as powers, with less rounding.

    k different x values settle a polynomial of degree k - 1, so the degree stops there.
    """
    top = int(min(degrees.max(), len(np.unique(x)) - 1))
    Q, R = np.linalg.qr(legvander(x, top))
    # Each column of Q adds one degree, and leaves the fit by the earlier columns as it is.
    terms = np.linalg.solve(R.T, legvander(at, top).T) * (Q.T @ y)[:, None]
    return terms.cumsum(axis=0)[np.minimum(degrees, top).astype(int)]


def nearest_neighbours(x: Floats, y: Floats, at: Floats, ks: Floats) -> Floats:
    """The mean y of the k nearest training points, or of them all if there are fewer."""
    nearest_first = np.argsort(np.abs(at[:, None] - x), axis=1, kind="stable")
    counts = np.minimum(ks, len(x)).astype(int)
    return (y[nearest_first].cumsum(axis=1)[:, counts - 1] / counts).T


def tree(x: Floats, y: Floats, at: Floats, depths: Floats) -> Floats:
    """A regression tree. A shallow tree is the top of a deep one, so one fit serves all depths."""
    deepest = max(int(depths.max()), 1)
    nodes = grow(x[:, None], y, deepest)
    here = np.zeros(len(at), int)
    by_depth = []
    for _ in range(deepest + 1):
        by_depth.append(nodes.value[here, 0, 0])
        goes_left = at <= nodes.threshold[here]
        child = np.where(goes_left, nodes.children_left[here], nodes.children_right[here])
        here = np.where(child < 0, here, child)  # a leaf has no children
    return np.array(by_depth)[depths.astype(int)]


def ridge(x: Floats, y: Floats, at: Floats, penalties: Floats) -> Floats:
    """A degree-12 polynomial that pays a penalty for its squared Legendre coefficients."""
    A, B = legvander(x, RIDGE_DEGREE)[:, 1:], legvander(at, RIDGE_DEGREE)[:, 1:]
    return ridge_path(A, y, penalties) @ with_ones(B).T
