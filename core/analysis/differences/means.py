"""A number by group, or against a fixed number."""

from itertools import combinations

import numpy as np
from scipy import stats

from ...arrays import Floats, Ints
from .carried import repeated_anova
from .records import Comparison, Estimate, Test
from .samples import Sample, kruskal_wallis, mann_whitney, wilcoxon

Z = stats.norm.isf(0.025)
ROBUST = ", with robust errors"


def mean_of(name: str, own: Sample, tail: float = 0.025) -> Estimate:
    reach = stats.t.isf(tail, own.n - 1) * own.error
    more = {"n": own.n, "sd": own.sd, "median": own.median}
    return Estimate(name, own.mean, own.mean - reach, own.mean + reach, more)


def independent_means(found: Comparison, everyone: Sample, groups: Ints) -> None:
    order = np.argsort(groups.astype(np.uint8), kind="stable")
    samples = [everyone[own] for own in np.split(order, np.cumsum(np.bincount(groups))[:-1])]
    found.groups = [mean_of(name, own) for name, own in zip(found.names, samples, strict=True)]
    n, means, errors = np.array([(own.n, own.mean, own.error**2) for own in samples], float).T
    k, sampled = len(samples), everyone.sampled
    for i, j in combinations(range(k), 2):
        gap, error = means[i] - means[j], np.sqrt(errors[i] + errors[j]) or np.nan
        df = error**4 / (errors[i] ** 2 / (n[i] - 1) + errors[j] ** 2 / (n[j] - 1))
        reach, p = stats.t.isf(found.pair_tail, df) * error, 2 * stats.t.sf(abs(gap) / error, df)
        found.add_pair(i, j, gap, gap - reach, gap + reach, p)
    rank = None
    if k == 2:
        code = "stats.ttest_ind(*samples, equal_var=False)"
        code = "robust_welch(samples)" if sampled else code
        main = Test("Welch's t-test" + ROBUST * sampled, gap / error, p, [df], code, "t")
        if not sampled:
            u, p = mann_whitney(everyone, groups == 0)
            rank = Test("Mann-Whitney U test", u, p, (), "stats.mannwhitneyu(*samples)", "U")
        found.effects = [_cohens_d(*samples)] if errors.any() else []
    else:
        from statsmodels.stats.oneway import anova_generic

        f = anova_generic(means, errors * n, n, use_var="unequal")
        code = "robust_welch(samples)" if sampled else "stats.f_oneway(*samples, equal_var=False)"
        main = Test("Welch's ANOVA" + ROBUST * sampled, f.statistic, f.pvalue, f.df, code, "F")
        if not sampled:
            h, p = kruskal_wallis(everyone, groups)
            rank = Test("Kruskal-Wallis test", h, p, [k - 1], "stats.kruskal(*samples)", "H")
        found.effects = [Estimate("η²", everyone.of(means[groups]).variance / everyone.variance)]
    _settle(found, main, rank, usable=bool(errors.any() if k == 2 else errors.all()))


def _cohens_d(a: Sample, b: Sample) -> Estimate:
    """With Bonett's (2008) interval, which allows unequal spreads. Their variances are averaged."""
    variance = (a.sd**2 + b.sd**2) / 2
    d = (a.mean - b.mean) / np.sqrt(variance)
    from_means = sum(own.error**2 * own.n / (own.n - 1) for own in (a, b)) / variance
    from_spreads = sum((own.sd**2 / variance) ** 2 / (own.effective_n - 1) for own in (a, b))
    reach = Z * np.sqrt(from_means + d**2 * from_spreads / 8)
    return Estimate("Cohen's d", d, d - reach, d + reach)


def _gaps(first: Sample, second: Floats | float) -> tuple[Sample, int]:
    """Equal gaps must tie, though rounding has parted them. It gives the decimals kept, too."""
    digits = 11 - int(np.log10(max(np.abs(first.values).max(), np.abs(second).max())))
    return first.of((first.values - second).round(digits)), digits


def _add_gap(found: Comparison, i: int, j: int, gaps: Sample) -> tuple[float, float]:
    """It gives t and p."""
    error = gaps.error or np.nan
    reach, t = stats.t.isf(found.pair_tail, gaps.n - 1) * error, gaps.mean / error
    p = 2 * float(stats.t.sf(abs(t), gaps.n - 1))
    found.add_pair(i, j, gaps.mean, gaps.mean - reach, gaps.mean + reach, p)
    return t, p


def mean_gap(found: Comparison, first: Sample, second: Floats | float) -> None:
    """Test whether the gaps average 0. `second` is a value for each row, or one for all."""
    (gaps, digits), paired = _gaps(first, second), np.ndim(second) > 0
    name = ("Paired t-test" if paired else "One-sample t-test") + ROBUST * gaps.sampled
    code = "mean_fit(gaps).t_test([1])" if gaps.sampled else "stats.ttest_1samp(gaps, 0)"
    main, rank = Test(name, *_add_gap(found, 0, 1, gaps), [gaps.n - 1], code, "t"), None
    if not gaps.sampled:
        code = f"stats.wilcoxon(gaps.round({digits}))"
        rank = Test("Wilcoxon signed-rank test", *wilcoxon(gaps), (), code, "W")
    if gaps.sd:
        d = gaps.mean / gaps.sd
        reach = Z * np.sqrt((gaps.error / gaps.sd) ** 2 + d**2 / (2 * gaps.effective_n))
        name = "Cohen's d of the pairs" if paired else "Cohen's d"
        found.effects = [Estimate(name, d, d - reach, d + reach)]
    _settle(found, main, rank, usable=gaps.sd > 0)


def paired_means(found: Comparison, wide: Sample) -> None:
    """`wide` has a row for each subject and a column for each group."""
    values, (n, k) = wide.values, wide.values.shape
    samples = [wide.of(np.ascontiguousarray(own)) for own in values.T]
    found.groups = [mean_of(name, own) for name, own in zip(found.names, samples, strict=True)]
    if k == 2:
        mean_gap(found, samples[0], samples[1].values)
        return
    for i, j in combinations(range(k), 2):
        _add_gap(found, i, j, _gaps(samples[i], samples[j].values)[0])
    f, p, df = repeated_anova(values)
    name, code = "Repeated-measures ANOVA (Greenhouse-Geisser)", "repeated_anova(wide.to_numpy())"
    main = Test(name, f, p, [df, df * (n - 1)], code, "F")
    q, code = stats.friedmanchisquare(*values.T), "stats.friedmanchisquare(*samples)"
    rank = Test("Friedman test", q.statistic, q.pvalue, [k - 1], code, "χ²")
    found.effects = [Estimate("Partial η²", 1 / (1 + (n - 1) / f))]
    _settle(found, main, rank, usable=any(np.isfinite(pair.low) for pair in found.pairs))


def _settle(found: Comparison, main: Test, rank: Test | None, usable: bool) -> None:
    found.tests = [test for test in (main if usable else None, rank) if test]
    if not usable:
        words = f"{main.name} needs values that vary in each group, so only the rank test is given."
        found.warn(words, "constant")
    elif rank and min(main.p, rank.p) < 0.05 and max(main.p, rank.p) > 0.1:
        found.warn(
            "The test of means and the rank test disagree. Look at the points for outliers or a "
            "long tail before you trust either.",
            "disagree",
        )
