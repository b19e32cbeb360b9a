"""A class by group."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import gammaln
from scipy.stats import contingency

from ...arrays import Floats, Ints
from .records import Comparison, Estimate, Test

FEWEST_EXPECTED = 5  # rows in each cell, for the chi-squared test
DRAWS = 4999  # of random tables, for Fisher's test beyond two rows and columns


def wilson(hits: Floats, n: Floats, tail: float = 0.025) -> tuple[Floats, Floats]:
    """Wilson's interval for a rate. Unlike rate ± 2 errors, it holds near 0 and 1."""
    z, rate = stats.norm.isf(tail), hits / n
    middle, reach = rate + z**2 / (2 * n), z * np.sqrt(rate * (1 - rate) / n + z**2 / (4 * n**2))
    low, high = ((middle + side * reach) / (1 + z**2 / n) for side in (-1, 1))
    return np.where(hits > 0, low, 0), np.where(hits < n, high, 1)


def _describe(found: Comparison, counts: Ints) -> tuple[Floats, Floats]:
    hits, n = counts[:, found.positive], counts.sum(axis=1)
    for name, own, low, high in zip(found.names, counts.tolist(), *wilson(hits, n), strict=True):
        each = dict(zip(found.classes, own, strict=True))
        more = {"n": sum(own), "count": own[found.positive], "counts": each}
        found.groups.append(Estimate(name, own[found.positive] / sum(own), low, high, more))
    return hits, n


def _add_gap(
    found: Comparison, i: int, j: int, hits: Floats, n: Floats, p: float, link: float = 0
) -> None:
    """Newcombe's interval, from the two Wilson intervals. `link` is the rates' correlation."""
    (a, b), (low, high) = (hits / n)[[i, j]], wilson(hits, n, found.pair_tail)
    down, up = (
        np.sqrt(max(u**2 + v**2 - 2 * link * u * v, 0))
        for u, v in ((a - low[i], high[j] - b), (high[i] - a, b - low[j]))
    )
    found.add_pair(i, j, a - b, a - b - down, a - b + up, p)


def _test(counts: Ints) -> Test:
    if not counts.sum(axis=0).all():
        return Test("", np.nan, 1)
    if contingency.expected_freq(counts).min() >= FEWEST_EXPECTED:
        chi = stats.chi2_contingency(counts, correction=False)
        code = "stats.chi2_contingency(counts, correction=False)"
        return Test("Chi-squared test", chi.statistic, chi.pvalue, [chi.dof], code, symbol="χ²")
    if counts.shape == (2, 2):
        exact = stats.fisher_exact(counts)
        return Test(
            "Fisher's exact test", exact.statistic, exact.pvalue, (), "stats.fisher_exact(counts)"
        )
    # A large table's own probability rounds to 0, so tables are ranked by its logarithm.
    law = stats.random_table(counts.sum(axis=1), counts.sum(axis=0), seed=0)
    drawn = law.rvs(DRAWS, method="patefield")
    own, others = (-gammaln(each + 1).sum(axis=(-2, -1)) for each in (counts, drawn))
    p = (1 + (others <= own + 1e-7).sum()) / (1 + DRAWS)
    return Test(f"Fisher's test, on {DRAWS:,} random tables", float(law.pmf(counts)), p)


def independent_rates(found: Comparison) -> None:
    k, classes = len(found.names), len(found.classes)
    counts = np.bincount(found.x * classes + found.y, minlength=k * classes).reshape(k, classes)
    hits, n = _describe(found, counts)
    found.tests, two = [_test(counts)], np.column_stack([hits, n - hits])
    for i, j in combinations(range(k), 2):
        _add_gap(found, i, j, hits, n, _test(two[[i, j]]).p)
    found.effects = [Estimate("Cramér's V", contingency.association(counts))]
    if k == 2 and two.all():
        odds = contingency.odds_ratio(two, kind="sample")
        found.effects.append(Estimate("Odds ratio", odds.statistic, *odds.confidence_interval()))
    if contingency.expected_freq(counts).min() < FEWEST_EXPECTED:
        found.note("Some counts are too small for the chi-squared test, so Fisher's is used.")


def paired_rates(found: Comparison, wide: pd.DataFrame) -> None:
    """`wide` holds one of two classes, in a row for each subject and a column for each group."""
    yes = wide.to_numpy() == found.positive
    counts = np.column_stack([(wide == k).sum() for k in range(2)])
    hits, n = _describe(found, counts)
    for i, j in combinations(range(k := yes.shape[1]), 2):
        one, other = int((yes[:, i] & ~yes[:, j]).sum()), int((~yes[:, i] & yes[:, j]).sum())
        p = stats.binomtest(one, one + other).pvalue if one + other else 1.0
        link = np.nan_to_num(np.corrcoef(yes[:, i], yes[:, j])[0, 1])
        _add_gap(found, i, j, hits, n, p, link)
    if k == 2:
        found.tests = [Test("McNemar's exact test", min(one, other), p)]
    else:  # on values of 0 and 1, Friedman's test is Cochran's
        q = stats.friedmanchisquare(*yes.T.astype(float))
        found.tests = [Test("Cochran's Q test", q.statistic, q.pvalue, [k - 1], symbol="Q")]
