"""Tests that SciPy and statsmodels lack. An exported script carries the source of those it uses."""

from typing import Any

import numpy as np
from scipy import special, stats


def repeated_anova(values: Any) -> tuple[float, float, float]:
    """F, p and the first df, from a row for each subject and a column for each group.

    statsmodels' AnovaRM has no correction of the df, and its memory grows as the subjects squared.
    """
    n = len(values)
    own = values - values.mean(axis=1, keepdims=True)  # each subject against their own mean
    rest = own - own.mean(axis=0)
    spread = rest.T @ rest
    f = (n - 1) * n * (own.mean(axis=0) ** 2).sum() / spread.trace()
    df = spread.trace() ** 2 / (spread**2).sum()  # k − 1, shrunk as Greenhouse and Geisser did
    return f, float(stats.f.sf(f, df, df * (n - 1))), df


def fisher_by_drawing(counts: Any, draws: int) -> tuple[float, float]:
    """The table's probability, and the share of random tables that are no more likely."""
    law = stats.random_table(counts.sum(axis=1), counts.sum(axis=0), seed=0)
    drawn = law.rvs(draws, method="patefield")
    # A large table's own probability rounds to 0, so tables are ranked by its logarithm.
    own, others = (-special.gammaln(each + 1).sum(axis=(-2, -1)) for each in (counts, drawn))
    return float(law.pmf(counts)), (1 + (others <= own + 1e-7).sum()) / (1 + draws)


def rao_scott(sums: Any, squares: Any) -> tuple[float, float]:
    """Chi-squared and p, from each cell's sum of sampling weights and of their squares.

    Pearson's statistic is divided by its robust variance for each degree of freedom.
    """
    shares = sums / sums.sum()
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    expected, df = np.outer(rows, columns), (len(rows) - 1) * (len(columns) - 1)
    variance = (1 / rows - 1) @ squares @ (1 / columns - 1) / sums.sum() ** 2
    chi = ((shares - expected) ** 2 / expected).sum() / (variance / df)
    return chi, float(stats.chi2.sf(chi, df))
