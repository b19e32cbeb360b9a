"""Whitening: move, turn and scale a cloud until its covariance is the identity."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..data.dataset import spread
from ..errors import InputError
from ..maths.linear import rotation


@dataclass(frozen=True)
class Whitening:
    mean: Floats  # (2,)
    angle: float  # of the cloud's long axis, in degrees
    variances: Floats  # (2,): along the long axis and across it; the covariance's eigenvalues
    scales: Floats  # (2,)

    def after(self, X: Floats, moves: float) -> Floats:
        """Rows (n, 2) after so many moves: centre, rotate, scale, rotate back.

        Three moves are PCA whitening, and four are ZCA whitening.
        """
        centre, turn, scale, back = np.clip(moves - np.arange(4), 0, 1)
        turned = (X - centre * self.mean) @ rotation(-turn * self.angle).T
        return turned * self.scales**scale @ rotation(back * self.angle).T


def covariance(X: Floats) -> Floats:
    """The covariance (..., p, p) of rows (..., n, p)."""
    centred = X - X.mean(axis=-2, keepdims=True)
    return centred.swapaxes(-1, -2) @ centred / (X.shape[-2] - 1)


def correlation(S: Floats) -> Floats:
    """The correlation (...) that covariances (..., 2, 2) hold. NaN if a column is constant."""
    product = S[..., 0, 0] * S[..., 1, 1]
    return S[..., 0, 1] / np.sqrt(np.where(product > 1e-20, product, np.nan))


def whitening(X: Floats, epsilon: float = 0.0) -> Whitening:
    """X: (n, 2). Each axis is divided by the root of its variance plus `epsilon`."""
    if len(X) < 2:
        raise InputError("A covariance needs two or more points. Add some.")
    variances, axes = np.linalg.eigh(covariance(X))
    variances, (x, y) = variances[::-1].clip(0), axes[:, 1]
    if variances[1] + epsilon <= 1e-13 * variances[0]:
        raise InputError(
            "The covariance is singular: the points have no spread in one direction, and "
            "whitening would divide by zero. Raise epsilon."
        )
    angle = (np.degrees(np.arctan2(y, x)) + 90) % 180 - 90
    return Whitening(X.mean(axis=0), float(angle), variances, 1 / np.sqrt(variances + epsilon))


def standardising(X: Floats) -> Whitening:
    """The same moves without the rotations: each column is divided by its own spread."""
    variances = whitening(X, epsilon=1 + X.var()).variances
    return Whitening(X.mean(axis=0), 0.0, variances, np.sqrt(1 - 1 / len(X)) / spread(X))
