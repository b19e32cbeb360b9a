"""How well scores sort positives (y = 1) from negatives (y = 0).

A row is flagged when its score is at or above the threshold, so equal scores move together.
"""

from dataclasses import astuple, dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, Ints
from ..errors import InputError


def _ratio(top: Floats, bottom: Floats) -> Floats:
    """top / bottom, or NaN where there is nothing to divide by."""
    return top / np.where(bottom > 0, bottom, np.nan)


@dataclass(frozen=True)
class Confusion:
    """True and false positives and negatives, at each of T thresholds. All are (T,)."""

    thresholds: Floats
    tp: Floats
    fp: Floats
    fn: Floats
    tn: Floats

    @property
    def total(self) -> Floats:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def prevalence(self) -> float:
        return float(((self.tp + self.fn) / self.total)[0])

    @property
    def recall(self) -> Floats:
        """Also called the true positive rate."""
        return _ratio(self.tp, self.tp + self.fn)

    @property
    def fpr(self) -> Floats:
        return _ratio(self.fp, self.fp + self.tn)

    @property
    def precision(self) -> Floats:
        return _ratio(self.tp, self.tp + self.fp)

    @property
    def f1(self) -> Floats:
        return _ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def accuracy(self) -> Floats:
        return _ratio(self.tp + self.tn, self.total)

    @property
    def balanced_accuracy(self) -> Floats:
        return (self.recall + 1 - self.fpr) / 2

    def at_prevalence(self, share: float, people: float = 1000) -> Self:
        """The counts that the same test expects among `people`, if `share` are positive."""
        positives, negatives = share * people, (1 - share) * people
        tp, fp = self.recall * positives, self.fpr * negatives
        return type(self)(self.thresholds, tp, fp, positives - tp, negatives - fp)

    def corners(self) -> Self:
        """Without the thresholds that lie on a level stretch of the ROC curve."""
        rises = np.diff(self.tp) != 0
        keep = np.append(True, rises) | np.append(rises, True)
        return type(self)(*(part[keep] for part in astuple(self)))

    def cost(self, of_miss: float, of_false_alarm: float = 1.0) -> Floats:
        return of_miss * self.fn + of_false_alarm * self.fp


def _by_class(y: Ints, scores: Floats) -> tuple[Floats, Floats]:
    """The positives' scores and the negatives' scores, each sorted."""
    y, scores = np.asarray(y), np.asarray(scores, float)
    if y.shape != scores.shape or not np.isfinite(scores).all():
        raise InputError("Every row needs one finite score. Leave out the rows that have none.")
    if set(np.unique(y)) != {0, 1}:
        raise InputError("ROC needs both positives and negatives. Label them 1 and 0.")
    return np.sort(scores[y == 1]), np.sort(scores[y == 0])


def confusion(y: Ints, scores: Floats, thresholds: Floats | list[float]) -> Confusion:
    """Count the four outcomes at each threshold. y and scores: (n,)."""
    positives, negatives = _by_class(y, scores)
    fn = np.searchsorted(positives, thresholds)  # how many score below the threshold
    tn = np.searchsorted(negatives, thresholds)
    return Confusion(np.asarray(thresholds), len(positives) - fn, len(negatives) - tn, fn, tn)


def roc_curve(y: Ints, scores: Floats) -> Confusion:
    """Lower the threshold through every different score, starting above them all."""
    return confusion(y, scores, [np.inf, *np.unique(scores)[::-1]])


def auc(y: Ints, scores: Floats) -> float:
    """The area under the ROC curve. A tie between the classes is a sloping piece of it."""
    curve = roc_curve(y, scores)
    return float(np.trapezoid(curve.recall, curve.fpr))


def pair_credit(y: Ints, scores: Floats) -> Floats:
    """For each pair (positives, negatives): 1 in the right order, 1/2 if tied, and otherwise 0.

    Both run from the highest score to the lowest. The mean of the result is the AUC.
    """
    positives, negatives = _by_class(y, scores)
    return (1 + np.sign(positives[::-1, None] - negatives[::-1])) / 2


def cheapest_threshold(curve: Confusion, of_miss: float) -> tuple[float, float]:
    """The threshold with the lowest cost, and that cost. Infinity means: flag nobody."""
    costs = curve.cost(of_miss)
    return float(curve.thresholds[costs.argmin()]), float(costs.min())
