"""One question of a tree: how mixed a group is, and how much each split unmixes it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import entr

from ..arrays import Floats, Ints

Impurity = Callable[[Ints], Floats]  # from the counts (..., K) of each class


def gini(counts: Ints) -> Floats:
    """The chance that two rows, drawn with replacement, are of different classes."""
    shares = counts / counts.sum(axis=-1, keepdims=True)
    return 1 - (shares**2).sum(axis=-1)


def entropy(counts: Ints) -> Floats:
    """-Σ p log p, in bits."""
    shares = counts / counts.sum(axis=-1, keepdims=True)
    return entr(shares).sum(axis=-1) / np.log(2)


class Splits(NamedTuple):
    thresholds: Floats  # (m,): halfway between neighbouring values
    no: Ints  # (m, K): each class's rows below the threshold
    yes: Ints  # and above it

    def gains(self, impurity: Impurity) -> Floats:
        """The fall in impurity (m,). Each side counts by its share of the rows."""
        share = self.no.sum(axis=1) / (self.no + self.yes).sum(axis=1)
        after = share * impurity(self.no) + (1 - share) * impurity(self.yes)
        return impurity(self.no + self.yes) - after


def every_split(x: Floats, y: Ints, classes: int) -> Splits:
    """Every way to cut the rows in two by the column x (n,)."""
    order = np.argsort(x)
    values, so_far = x[order], np.eye(classes, dtype=int)[y[order]].cumsum(axis=0)
    gaps = np.flatnonzero(np.diff(values) > 0)
    return Splits((values[gaps] + values[gaps + 1]) / 2, so_far[gaps], so_far[-1] - so_far[gaps])
