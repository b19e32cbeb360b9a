"""Values with a weight each. Counts give what the repeated rows would, and no row is repeated."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from scipy import stats

from ...arrays import Floats

SMALL = 50  # up to so many values, SciPy may find Wilcoxon's p exactly
FEW = 13  # and up to so many it tries every set of signs, which takes it seconds


@dataclass(frozen=True)
class Sample:
    values: Floats
    weights: Floats  # all 1 in a table that has none
    sampled: bool = False  # whether they are sampling weights, and not counts

    def __getitem__(self, rows: Any) -> "Sample":
        return Sample(self.values[rows], self.weights[rows], self.sampled)

    def of(self, values: Floats) -> "Sample":
        """Other values, from the same rows."""
        return replace(self, values=values)

    @cached_property
    def n(self) -> int:
        return len(self.values) if self.sampled else round(self.weights.sum())

    @cached_property
    def mean(self) -> float:
        return float(np.average(self.values, weights=self.weights))

    @cached_property
    def variance(self) -> float:
        """The mean square about the mean. It is exactly 0 if the values are all the same."""
        squares = np.average((self.values - self.mean) ** 2, weights=self.weights)
        return float(squares) if np.ptp(self.values) > 0 else 0.0

    @property
    def sd(self) -> float:
        return float(np.sqrt(np.divide(self.variance * self.n, self.n - 1)))

    @cached_property
    def error(self) -> float:
        """The mean's standard error. With sampling weights it is the robust one, HC1."""
        if not self.sampled or not self.variance:
            return float(self.sd / np.sqrt(self.n))
        pulls = self.weights * (self.values - self.mean) / self.weights.sum()
        return float(np.sqrt(pulls @ pulls * self.n / (self.n - 1)))

    @property
    def effective_n(self) -> float:
        """How many rows of equal weight would tell as much, by Kish's rule."""
        w = self.weights
        return float(w.sum() ** 2 / (w @ w)) if self.sampled else self.n

    def quantiles(self, shares: Sequence[float], method: Any = "higher") -> Floats:
        """`method` is "lower" or "higher", as in NumPy."""
        if np.ptp(self.weights) == 0 and self.n == len(self.values):
            return np.asarray(np.quantile(self.values, shares, method=method))
        order = np.argsort(self.values)
        passed = np.cumsum(self.weights[order])
        if self.sampled:
            places = np.multiply(shares, passed[-1])
        else:
            places = (np.floor if method == "lower" else np.ceil)(np.multiply(shares, self.n - 1))
        return self.values[order[np.searchsorted(passed, places, "right")]]

    @property
    def median(self) -> float:
        return float(np.mean([self.quantiles([0.5], way) for way in ("lower", "higher")]))

    def ranks(self) -> "Sample":
        """Equal values share the middle of their ranks."""
        places = np.unique(self.values, return_inverse=True)[1]
        ties = np.bincount(places, self.weights)
        return self.of((np.cumsum(ties) - (ties - 1) / 2)[places])


def correlation(x: Sample, y: Sample) -> float:
    together = x.of((x.values - x.mean) * (y.values - y.mean)).mean
    return float(np.clip(together / np.sqrt(x.variance) / np.sqrt(y.variance), -1, 1))


def mann_whitney(both: Sample, first: Any) -> tuple[float, float]:
    """U and p. `first` marks the rows of the first group."""
    if both.n == len(both.values):
        u, p = stats.mannwhitneyu(both.values[first], both.values[~first])
        return u, p
    ranks = both.ranks()
    n, own = both.n, ranks[first]
    lead, pairs = own.n * (own.mean - ranks.mean), float(own.n * (n - own.n))
    z = (abs(lead) - 0.5) / np.sqrt(pairs * ranks.variance / (n - 1))
    return pairs / 2 + lead, min(2 * float(stats.norm.sf(z)), 1)


def kruskal_wallis(everyone: Sample, groups: Any) -> tuple[float, float]:
    """H and p. H is n − 1 times the share of the ranks' variance that lies between groups."""
    ranks = everyone.ranks()
    sizes = np.bincount(groups, ranks.weights)
    leads = np.bincount(groups, ranks.weights * (ranks.values - ranks.mean))
    h = (ranks.n - 1) * (leads**2 / sizes).sum() / (ranks.n * ranks.variance)
    return h, float(stats.chi2.sf(h, len(sizes) - 1))


def wilcoxon(gaps: Sample) -> tuple[float, float]:
    """W and p, for the signed-rank test. Gaps of 0 are left out."""
    if gaps.n <= SMALL:
        values = np.repeat(gaps.values, gaps.weights.astype(int))
        if len(values) > FEW:
            test = stats.wilcoxon(values)
            return float(test.statistic), float(test.pvalue)
        ranks = stats.rankdata(np.abs(values := values[values != 0]))
        w = min(ranks[values > 0].sum(), ranks[values < 0].sum())
        sums = np.array(list(product((0, 1), repeat=len(values)))) @ ranks
        return w, min(2 * float(np.mean(sums <= w)), 1)
    gaps = gaps[gaps.values != 0]
    ranks = gaps.of(np.abs(gaps.values)).ranks().values
    up, down = ((gaps.weights * ranks)[side].sum() for side in (gaps.values > 0, gaps.values < 0))
    z = abs(up - down) / np.sqrt(gaps.weights @ ranks**2)
    return min(up, down), 2 * float(stats.norm.sf(z))
