"""A class by group, or against a fixed rate."""

from itertools import combinations
from typing import Any

import numpy as np
from scipy import stats

from ...arrays import Floats
from .carried import fisher_by_drawing, rao_scott
from .means import ROBUST, Z
from .records import Comparison, Estimate, Test
from .samples import Sample

FEWEST_EXPECTED = 5  # rows in each cell, for the chi-squared test
DRAWS = 4999  # of random tables, for Fisher's test beyond two rows and columns


def wilson(hits: Floats, n: Floats, tail: float = 0.025) -> tuple[Floats, Floats]:
    """Wilson's interval for a rate. Unlike rate ± 2 errors, it holds near 0 and 1."""
    from statsmodels.stats.proportion import proportion_confint

    low, high = proportion_confint(hits, n, 2 * tail, method="wilson")
    return np.where(hits > 0, low, 0), np.where(hits < n, high, 1)


def tallies(own: Sample, groups: Any, shape: tuple[int, int]) -> tuple[Floats, Floats]:
    """For each group and class, the sum of the weights, and of their squares if they are sampling
    weights. A row's class is its value."""
    cells = groups * shape[1] + own.values.astype(int)
    sums, squares = (
        np.bincount(cells, own.weights**power, shape[0] * shape[1]).reshape(shape)
        for power in (1, 1 + own.sampled)
    )
    return sums, squares


def _describe(found: Comparison, own: Sample, groups: Any, k: int) -> tuple[Floats, Floats]:
    """It gives each group's rate, and the n at which a plain sample would have the same error."""
    shape, positive = (k, len(found.classes)), found.positive
    sums, squares = tallies(own, groups, shape)
    rates, n, counts = sums[:, positive] / sums.sum(axis=1), sums.sum(axis=1), sums
    if own.sampled:
        counts = tallies(Sample(own.values, np.ones(own.n)), groups, shape)[0]
        hit, miss = squares[:, positive], squares.sum(axis=1) - squares[:, positive]
        robust = rates * (1 - rates) / (hit * (1 - rates) ** 2 + miss * rates**2)
        n = n**2 * np.where((rates > 0) & (rates < 1), robust, 1 / (hit + miss))
    ends = wilson(rates * n, n)
    for name, rate, row, low, high in zip(found.names[:k], rates, counts, *ends, strict=True):
        each = dict(zip(found.classes, map(round, row), strict=True))
        more = {"n": round(row.sum()), "count": round(row[positive]), "counts": each}
        found.groups.append(Estimate(name, rate, low, high, more))
    return rates, n


def _add_gap(
    found: Comparison, i: int, j: int, rates: Floats, n: Floats, p: float, phi: float = 0
) -> None:
    """Newcombe's interval, from the two Wilson intervals. `phi` is the rates' correlation."""
    (a, b), (low, high) = rates[[i, j]], wilson(rates * n, n, found.pair_tail)
    down, up = (
        np.sqrt(max(u**2 + v**2 - 2 * phi * u * v, 0))
        for u, v in ((a - low[i], high[j] - b), (high[i] - a, b - low[j]))
    )
    found.add_pair(i, j, a - b, a - b - down, a - b + up, p)


def _test(sums: Floats, squares: Floats, sampled: bool) -> Test:
    df = [(sums.shape[0] - 1) * (sums.shape[1] - 1)]
    if not sums.sum(axis=0).all():
        return Test("", np.nan, 1)
    if sampled:
        name, code = "Chi-squared test (Rao-Scott)", "rao_scott(counts, squares)"
        return Test(name, *rao_scott(sums, squares), df, code, "χ²")
    expected = np.outer(sums.sum(axis=1), sums.sum(axis=0)) / sums.sum()
    if expected.min() >= FEWEST_EXPECTED:  # SciPy's own call is too slow for a thousand pairs
        chi = ((sums - expected) ** 2 / expected).sum()
        code = "stats.chi2_contingency(counts, correction=False)"
        return Test("Chi-squared test", chi, stats.chi2.sf(chi, *df), df, code, "χ²")
    counts = sums.round().astype(int)
    if counts.shape == (2, 2):
        exact, code = stats.fisher_exact(counts), "stats.fisher_exact(counts)"
        return Test("Fisher's exact test", exact.statistic, exact.pvalue, (), code)
    name, code = f"Fisher's test, on {DRAWS:,} random tables", f"fisher_by_drawing(counts, {DRAWS})"
    return Test(name, *fisher_by_drawing(counts, DRAWS), (), code)


def independent_rates(found: Comparison) -> None:
    k, own = len(found.names), found.sample
    rates, n = _describe(found, own, found.x, k)
    sums, squares = tallies(own, found.x, (k, len(found.classes)))
    found.tests = [_test(sums, squares, own.sampled)]
    two, two_squares = tallies(own.of(own.values != found.positive), found.x, (k, 2))
    for i, j in combinations(range(k), 2):
        _add_gap(found, i, j, rates, n, _test(two[[i, j]], two_squares[[i, j]], own.sampled).p)
    chi = stats.chi2_contingency(sums / sums.sum(), correction=False)
    found.effects = [Estimate("Cramér's V", np.sqrt(chi.statistic / (min(sums.shape) - 1)))]
    if k == 2 and two.all():
        odds = two[0, 0] / two[0, 1] / (two[1, 0] / two[1, 1])
        reach = np.exp(Z * np.sqrt((two_squares / two**2).sum()))
        found.effects.append(Estimate("Odds ratio", odds, odds / reach, odds * reach))
    if (chi.expected_freq * own.effective_n).min() < FEWEST_EXPECTED * (1 - 1e-9):
        if own.sampled:
            found.warn("Some cells have too few rows for the test, so its p is rough.", "tiny")
        else:
            found.note(
                "Some counts are too small for the chi-squared test, so Fisher's is used.", "fisher"
            )


def _corrected_phi(table: Floats) -> float:
    """The correlation of two yes-or-no columns, as in method 10 of Newcombe (1998)."""
    lead = table[0, 0] * table[1, 1] - table[0, 1] * table[1, 0]
    lead = max(lead - table.sum() / 2, 0) if lead > 0 else lead
    return float(lead and lead / np.sqrt(table.sum(axis=0).prod() * table.sum(axis=1).prod()))


def paired_rates(found: Comparison, wide: Sample) -> None:
    """`wide` holds a class, in a row for each subject and a column for each group."""
    from statsmodels.stats.contingency_tables import cochrans_q, mcnemar

    (n, k), yes = wide.values.shape, wide.values == found.positive
    stacked = Sample(wide.values.ravel(), np.repeat(wide.weights, k), wide.sampled)
    rates = _describe(found, stacked, np.tile(np.arange(k), n), k)[0]
    for i, j in combinations(range(k), 2):
        table, squares = tallies(wide.of(yes[:, j]), yes[:, i], (2, 2))
        changed = table[0, 1] + table[1, 0]
        robust = wide.sampled and changed > 0
        if robust:  # so many rows of equal weight would give the same error
            table *= changed / (squares[0, 1] + squares[1, 0])
        elif wide.sampled:
            table *= wide.effective_n / table.sum()
        test = mcnemar(table * (1 - np.eye(2)), exact=not robust, correction=False)
        _add_gap(found, i, j, rates, np.full(k, table.sum()), test.pvalue, _corrected_phi(table))
    if k > 2:
        q = cochrans_q(yes)
        found.tests = [
            Test("Cochran's Q test", q.statistic, q.pvalue, [k - 1], "cochrans_q(wide)", "Q")
        ]
    elif robust:
        code = "mcnemar(counts * changed.sum() / (changed**2).sum(), False, correction=False)"
        found.tests = [
            Test(f"McNemar's test{ROBUST}", test.statistic, test.pvalue, [1], code, "χ²")
        ]
    else:
        found.tests = [
            Test("McNemar's exact test", test.statistic, test.pvalue, (), "mcnemar(counts)")
        ]


def one_rate(found: Comparison, fixed: float) -> None:
    own = found.sample
    (rate,), (n,) = _describe(found, own, 0, 1)
    if own.sampled:  # the score test, which Wilson's interval inverts
        z = (rate - fixed) / np.sqrt(fixed * (1 - fixed) / n)
        code = f"robust_rate(y, {fixed!r})"
        test = Test(f"Test of one rate{ROBUST}", z, 2 * stats.norm.sf(abs(z)), (), code, "z")
    else:
        p = stats.binomtest(found.groups[0].more["count"], own.n, fixed).pvalue
        code = f"stats.binomtest(int(w[y == 1].sum()), int(w.sum()), {fixed!r})"
        test = Test("Exact binomial test", rate, p, (), code)
    found.tests, group = [test], found.groups[0]
    found.add_pair(0, 1, rate - fixed, group.low - fixed, group.high - fixed, test.p)
