"""Logistic regression: a straight line in the log-odds, fitted by Newton's method."""

import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog
from scipy.special import expit, log_expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..arrays import Flags, Floats, Ints
from ..errors import FitWarning, InputError
from ..maths.geometry import ellipse
from .least_squares import independent_columns, standard_design, warn_of_repeats


def probability(z: Floats) -> Floats:
    """From the log-odds: 1 / (1 + exp(−z))."""
    return expit(z)


def odds_ratio(w: Floats) -> Floats:
    """What one more unit multiplies the odds by. It stops short of overflowing."""
    return np.exp(w.clip(-700, 700))


@dataclass(frozen=True)
class LogLoss:
    """The summed cross-entropy of rows A (n, p) with labels y (n,) of 0 and 1, plus a penalty."""

    A: Floats
    y: Ints
    penalty: Floats  # (p,): each weight w costs half of this times w²

    def value(self, w: Floats) -> Floats:
        """w: (..., p)."""
        margins = (w @ self.A.T) * (2 * self.y - 1)
        return -log_expit(margins).sum(axis=-1) + w**2 @ self.penalty / 2

    def gradient(self, w: Floats) -> Floats:
        return self.A.T @ (expit(self.A @ w) - self.y) + self.penalty * w

    def hessian(self, w: Floats) -> Floats:
        z = self.A @ w
        return (self.A.T * expit(z) * expit(-z)) @ self.A + np.diag(self.penalty)

    def least_curvature(self, w: Floats) -> float:
        """It is never negative, since the loss is convex."""
        return float(np.linalg.eigvalsh(self.hessian(w))[0])

    def bowl(self, w: Floats) -> Floats:
        """The contour through w (2,) of the bowl with the same slope and curvature there."""
        inverse, gradient = np.linalg.pinv(self.hessian(w), hermitian=True), self.gradient(w)
        step = -inverse @ gradient
        return ellipse(w + step, inverse, abs(float(gradient @ step)) ** 0.5)


def newton_step(gradient: Floats, hessian: Floats) -> Floats:
    """−H⁻¹g, to the bottom of the bowl with this slope and curvature. It is 0 at the bottom."""
    step = -np.linalg.lstsq(hessian, gradient)[0]
    return step * (-gradient @ step >= 1e-13)  # twice what is left to gain


def downhill(loss: LogLoss, w: Floats, step: Floats) -> Floats:
    """The step, halved until the loss does not rise. Far from the bottom it can overshoot."""
    ceiling = loss.value(w) * (1 + 1e-12)
    while loss.value(w + step) > ceiling:
        step = step / 2
    return step


def newton(loss: LogLoss, start: Floats, most_steps: int = 100) -> Floats:
    """The weights (steps + 1, p) at any start, and after each step from there."""
    path = [w := start]
    while (
        len(path) <= most_steps and (step := newton_step(loss.gradient(w), loss.hessian(w))).any()
    ):
        path.append(w := w + downhill(loss, w, step))
    return np.array(path)


def is_separated(A: Floats, y: Ints) -> bool:
    """Whether some weights put no row on the wrong side, and at least one on the right side."""
    signed = A * (2 * y - 1)[:, None]
    best = linprog(-signed.sum(axis=0), -signed, np.zeros(len(y)), bounds=(-1, 1))
    return bool(best.fun and -best.fun > 1e-5)


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """Logistic regression for two classes, by Newton's method, with standard errors.

    `path_` (steps + 1, p + 1) holds the intercept and coefficients after each step. If the classes
    are separated and there is no penalty, no best weights exist: `separated_` is then True, and
    the standard errors are NaN. `aliased_` is as in `LeastSquares`.

    Parameters
    ----------
    C
        A finite one adds the penalty |coef|² / 2C, as in scikit-learn. The default adds none.
    max_iter
        The most steps to take.

    Example
    -------
    >>> fit = LogisticRegression().fit([[0], [0], [0], [1], [1], [1]], [0, 0, 1, 0, 1, 1])
    >>> fit.predict_proba([[1]]).round(2)
    array([[0.33, 0.67]])
    """

    def __init__(self, C: float = np.inf, max_iter: int = 100) -> None:
        self.C, self.max_iter = C, max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (n, p). y: (n,)."""
        loss = self._loss(X, y)
        w = np.zeros(loss.A.shape[1])
        path = [w]
        for _ in range(self.max_iter):
            gradient, hessian = loss.gradient(w), loss.hessian(w)
            step = newton_step(gradient, hessian)
            if not step.any():
                break
            w = w + downhill(loss, w, step)
            path.append(w)
        self._record(loss, np.array(path))
        return self

    def _loss(self, X: ArrayLike, y: ArrayLike) -> LogLoss:
        """The loss of weights for standardised columns, less any that follow from the others."""
        rows, labels = validate_data(self, X, y, dtype=np.float64)
        index = self._two_classes(labels)
        if not self.C > 0:
            raise InputError(f"C={self.C!r} is not possible. Choose a number above 0.")
        A, back = standard_design(rows)
        penalty = np.append(0, np.diag(back)[1:] ** 2 / self.C)
        used = independent_columns(A) if np.isinf(self.C) else np.ones(len(back), bool)
        self.aliased_: Flags = ~used[1:]
        self._back = back[:, used]  # from those weights to the columns' own units
        return LogLoss(A[:, used], index, penalty[used])

    def _record(self, loss: LogLoss, path: Floats) -> None:
        back, used = self._back, np.append(True, ~self.aliased_)
        self.path_: Floats = path @ back.T
        self.intercept_, self.coef_ = self.path_[-1, :1], self.path_[-1:, 1:]
        self.n_iter_ = np.array([len(path) - 1])
        certain = np.abs(loss.A @ path[-1]).max() > 15  # only then is the slow check needed
        self.separated_ = bool(np.isinf(self.C) and certain and is_separated(loss.A, loss.y))
        covariance = back @ np.linalg.pinv(loss.hessian(path[-1]), hermitian=True) @ back.T
        errors = np.where(used & (not self.separated_), np.diag(covariance).clip(0) ** 0.5, np.nan)
        self.intercept_stderr_, self.coef_stderr_ = errors[:1], errors[None, 1:]
        self._warn()

    def _two_classes(self, labels: Floats) -> Ints:
        check_classification_targets(labels)
        self.classes_, index = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("There is only one class. Add rows of a second class.")
        if len(self.classes_) > 2:
            raise InputError(
                f"Only binary classification is supported. There are {len(self.classes_)} "
                "classes: choose two, or use scikit-learn's OneVsRestClassifier."
            )
        return index

    def _warn(self) -> None:
        warn_of_repeats(self.aliased_)
        if self.separated_:
            words = "The classes are separated, so the weights grow without end. Give a finite C."
            warnings.warn(words, FitWarning, stacklevel=4)
        elif self.n_iter_[0] >= self.max_iter:
            warnings.warn("The fit has not settled. Raise max_iter.", FitWarning, stacklevel=4)

    def decision_function(self, X: ArrayLike) -> Floats:
        """The log-odds (n,) of the second class."""
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        return rows @ self.coef_[0] + self.intercept_[0]

    def predict_proba(self, X: ArrayLike) -> Floats:
        return expit(np.outer(self.decision_function(X), [-1, 1]))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        return log_expit(np.outer(self.decision_function(X), [-1, 1]))

    def predict(self, X: ArrayLike) -> Floats:
        second = self.decision_function(X) > 0
        return self.classes_[second.astype(int)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
