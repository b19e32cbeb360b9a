"""Nearest neighbours: a new row gets the class that is commonest among the rows nearest to it."""

import numpy as np
from scipy.spatial import KDTree

from ..arrays import Floats, Ints


def nearest_rows(X: Floats, at: Floats, k: int) -> Ints:
    """For each of the places (m, p), its k nearest rows (m, k) of X, or all if there are fewer."""
    return np.atleast_2d(KDTree(X).query(at, list(range(1, min(k, len(X)) + 1)))[1])


def vote(X: Floats, y: Ints, at: Floats, k: int, classes: int = 2) -> Floats:
    """Each class's share (m, classes) of the neighbours' votes."""
    return np.eye(classes).take(y[nearest_rows(X, at, k).T], axis=0).mean(axis=0)
