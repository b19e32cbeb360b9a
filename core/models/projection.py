"""What is kept and what is lost when rows are projected onto fewer directions."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True)
class Shadow:
    feet: Floats  # (n, p): where each row lands on the line
    kept: float  # the variance along the line
    lost: float  # the squared distances to the line, averaged like a variance


def project_on_line(X: Floats, unit: Floats) -> Shadow:
    """Drop each row of X (n, p) onto the line through their mean along `unit` (p,)."""
    mean, n = X.mean(axis=0), len(X)
    along = (X - mean) @ unit
    feet = mean + np.outer(along, unit)
    return Shadow(feet, (along**2).sum() / (n - 1), ((X - feet) ** 2).sum() / (n - 1))


def rebuild(rows: Floats, mean: Floats, axes: Floats) -> Floats:
    """Rows (n, p) rebuilt from the first 0, 1, ... k of the orthonormal axes (k, p).

    Returns (k + 1, n, p).
    """
    positions = (rows - mean) @ axes.T
    pieces = positions.T[:, :, None] * axes[:, None, :]
    return mean + np.cumsum([np.zeros_like(rows), *pieces], axis=0)


def share_lost(X: Floats, axes: Floats) -> Floats:
    """The share (k + 1,) of X's variance that the first 0, 1, ... k orthonormal axes miss."""
    centred = X - X.mean(axis=0)
    kept = np.cumsum([0, *((centred @ axes.T) ** 2).sum(axis=0)])
    return (1 - kept / (centred**2).sum()).clip(0, 1)


def busiest_columns(X: Floats) -> Floats:
    """Axes (p, p) that each keep one column, the most varied first."""
    return np.eye(X.shape[1])[np.argsort(-X.var(axis=0), kind="stable")]


def random_axes(p: int, rng: np.random.Generator) -> Floats:
    """Orthonormal axes (p, p) that point nowhere in particular."""
    return np.linalg.qr(rng.standard_normal((p, p))).Q.T
