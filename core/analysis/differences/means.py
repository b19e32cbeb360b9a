"""A number by group."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from ...arrays import Floats
from .records import Comparison, Estimate, Test


def mean_of(name: str, values: Floats, tail: float = 0.025) -> Estimate:
    n, mean, sd = len(values), values.mean(), values.std(ddof=1)
    reach = stats.t.isf(tail, n - 1) * sd / np.sqrt(n)
    more = {"n": n, "sd": float(sd), "median": float(np.median(values))}
    return Estimate(name, mean, mean - reach, mean + reach, more)


def independent_means(found: Comparison, samples: Sequence[Any]) -> None:
    found.groups = [mean_of(name, own) for name, own in zip(found.names, samples, strict=True)]
    n, means, sd = np.array([(g.more["n"], g.value, g.more["sd"]) for g in found.groups]).T
    sd = np.where([np.ptp(own) > 0 for own in samples], sd, 0)
    errors, k = sd**2 / n, len(samples)  # each mean's squared standard error
    for i, j in combinations(range(k), 2):
        gap, error = means[i] - means[j], np.sqrt(errors[i] + errors[j]) or np.nan
        df = error**4 / (errors[i] ** 2 / (n[i] - 1) + errors[j] ** 2 / (n[j] - 1))
        reach = stats.t.isf(found.pair_tail, df) * error
        found.add_pair(i, j, gap, gap - reach, gap + reach, 2 * stats.t.sf(abs(gap) / error, df))
    within = ((n - 1) * sd**2).sum()
    if k == 2:
        a, b = samples
        t, u = stats.ttest_ind(a, b, equal_var=False), stats.mannwhitneyu(a, b)
        code = "stats.ttest_ind(*samples, equal_var=False)"
        main = Test("Welch's t-test", t.statistic, t.pvalue, [t.df], code, symbol="t")
        rank = Test(
            "Mann-Whitney U test",
            u.statistic,
            u.pvalue,
            (),
            "stats.mannwhitneyu(*samples)",
            symbol="U",
        )
        d = (means[0] - means[1]) / np.sqrt(within / (n.sum() - 2))
        reach = 1.96 * np.sqrt((1 / n).sum() + d**2 / (2 * n.sum()))
        found.effects = [Estimate("Cohen's d", d, d - reach, d + reach)] if within else []
    else:
        f, h = stats.f_oneway(*samples, equal_var=False), stats.kruskal(*samples)
        unshared = ((1 - (1 / errors) / (1 / errors).sum()) ** 2 / (n - 1)).sum()
        code = "stats.f_oneway(*samples, equal_var=False)"
        main = Test(
            "Welch's ANOVA",
            f.statistic,
            f.pvalue,
            [k - 1, (k**2 - 1) / 3 / unshared],
            code,
            symbol="F",
        )
        rank = Test(
            "Kruskal-Wallis test",
            h.statistic,
            h.pvalue,
            [k - 1],
            "stats.kruskal(*samples)",
            symbol="H",
        )
        between = (n * (means - np.average(means, weights=n)) ** 2).sum()
        found.effects = [Estimate("η²", between / (between + within))]
    _settle(found, main, rank, usable=bool(sd.any() if k == 2 else sd.all()))


def paired_means(found: Comparison, wide: pd.DataFrame) -> None:
    """`wide` has a row for each subject and a column for each group."""
    values, (n, k) = wide.to_numpy(float), wide.shape
    samples: list[Any] = list(values.T)
    found.groups = [mean_of(name, own) for name, own in zip(found.names, samples, strict=True)]
    for i, j in combinations(range(k), 2):
        gap = mean_of("", samples[i] - samples[j], found.pair_tail)
        p = 2 * stats.t.sf(abs(gap.value) * np.sqrt(n) / (gap.more["sd"] or np.nan), n - 1)
        found.add_pair(i, j, gap.value, gap.low, gap.high, p)
    own = values - values.mean(axis=1, keepdims=True)  # each subject against their own mean
    rest = own - own.mean(axis=0)
    varies = bool(np.abs(rest).max() > 1e-12 * np.abs(values).max())
    if k == 2:
        # Equal differences must tie, though rounding has parted them.
        digits = 11 - int(np.log10(np.abs(values).max()))
        a, b = samples
        t, w = stats.ttest_rel(a, b), stats.wilcoxon((a - b).round(digits))
        main = Test(
            "Paired t-test", t.statistic, t.pvalue, [t.df], "stats.ttest_rel(*samples)", symbol="t"
        )
        code = f"stats.wilcoxon(np.subtract(*samples).round({digits}))"
        rank = Test("Wilcoxon signed-rank test", w.statistic, w.pvalue, (), code, symbol="W")
        d = t.statistic / np.sqrt(n)
        reach = 1.96 * np.sqrt(1 / n + d**2 / (2 * n))
        found.effects = [Estimate("Cohen's d of the pairs", d, d - reach, d + reach)] * varies
    else:
        between, spread = n * (own.mean(axis=0) ** 2).sum(), rest.T @ rest
        f = (n - 1) * between / spread.trace()
        df = spread.trace() ** 2 / (spread**2).sum()  # k − 1, shrunk as Greenhouse and Geisser did
        name = "Repeated-measures ANOVA (Greenhouse-Geisser)"
        main = Test(name, f, stats.f.sf(f, df, df * (n - 1)), [df, df * (n - 1)], symbol="F")
        q, code = stats.friedmanchisquare(*samples), "stats.friedmanchisquare(*samples)"
        rank = Test("Friedman test", q.statistic, q.pvalue, [k - 1], code, symbol="χ²")
        found.effects = [Estimate("Partial η²", between / (between + spread.trace()))]
    _settle(found, main, rank, varies)


def _settle(found: Comparison, main: Test, rank: Test, usable: bool) -> None:
    found.tests = [main, rank] if usable else [rank]
    if not usable:
        words = f"{main.name} needs values that vary in each group, so only the rank test is given."
        found.warn(words, "constant")
    elif min(main.p, rank.p) < 0.05 and max(main.p, rank.p) > 0.1:
        found.warn(
            "The test of means and the rank test disagree. Look at the points for outliers or a "
            "long tail before you trust either.",
            "disagree",
        )
